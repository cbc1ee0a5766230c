//! The methods of `solve`: the targets, and the comparison that docs/methods.md shows.

use std::time::Duration;

use serde_json::Value;

use crate::measure::{Bench, median, row, table};

const SIZES: [u32; 10] = [8, 16, 24, 30, 50, 200, 1_000, 10_000, 100_000, 1_000_000];

/// The seconds that backtracking is given.
const BACKTRACK_TIMEOUT: u32 = 5;

/// Measures a method at one size: the cell of the table, and whether anything was solved.
type Measure = fn(&Bench, u32) -> (String, bool);

/// Each method's heading, largest size and measure.
const METHODS: [(&str, u32, Measure); 6] = [
    ("genetic, plain", 200, |bench, size| seeded(bench, size, "genetic --restarts 0", 1000)),
    ("genetic", 200, |bench, size| {
        seeded(bench, size, "genetic", if size > 24 { 20 } else { 100 })
    }),
    ("memetic", 100_000, |bench, size| seeded(bench, size, "memetic", seeds(size))),
    ("backtrack", 50, backtrack),
    ("repair", u32::MAX, |bench, size| seeded(bench, size, "repair", seeds(size))),
    ("construct", u32::MAX, construct),
];

pub fn run(bench: &Bench) {
    targets(bench);
    comparison(bench);
}

fn targets(bench: &Bench) {
    table("Methods");
    for size in [8, 50, 200] {
        let solved = count(&runs(bench, size, "memetic", 100)["solved"]);
        let floor = if solved == 100 { "100, met" } else { "100, missed" };
        row(&format!("memetic, N={size}, seeds solved"), &format!("{solved} of 100"), floor, "");
    }
    for (size, floor, aim) in [(1_000, Some(1.0), None), (10_000, None, Some(1.0))] {
        let cpu = |seed| bench.ok(&format!("solve {size} --method memetic --seed {seed}")).cpu;
        let slowest = (1..=20).map(cpu).fold(0.0, f64::max);
        bench.time(&format!("memetic, N={size}, slowest of 20 seeds"), slowest, floor, aim);
    }
    let built = bench.ok("solve 20000000 --method construct");
    let cost = format!("{:.3} s, {:.0} MB", built.cpu, built.megabytes);
    row("construct, N=2×10^7, printed", &cost, "", "");
    let swept = bench.ok("sweep 14 1 --all --no-print");
    bench.time("sweep 14 1 --all", swept.cpu, None, None);
}

fn comparison(bench: &Bench) {
    let headings = METHODS.map(|(heading, ..)| heading).join(" | ");
    println!("\n### Methods compared\n\n| N | {headings} |\n|--:|{}", "---|".repeat(METHODS.len()));
    // A method that has solved nothing at one size is not tried on larger ones.
    let mut hopeful = [true; METHODS.len()];
    for size in SIZES {
        print!("| {size} |");
        for ((_, largest, measure), hopeful) in METHODS.iter().zip(&mut hopeful) {
            let mut cell = String::new();
            if *hopeful && size <= *largest {
                (cell, *hopeful) = measure(bench, size);
            }
            print!(" {cell} |");
        }
        println!();
    }
}

fn seeds(size: u32) -> u32 {
    (500_000 / size).clamp(5, 100)
}

fn seeded(bench: &Bench, size: u32, method: &str, seeds: u32) -> (String, bool) {
    let report = runs(bench, size, method, seeds);
    let solved = count(&report["solved"]);
    (format!("{solved}/{seeds}, {}", time(report["median_seconds"].as_f64().unwrap())), solved > 0)
}

fn backtrack(bench: &Bench, size: u32) -> (String, bool) {
    let words = format!("solve {size} --method backtrack --timeout {BACKTRACK_TIMEOUT} --json");
    if bench.run(&mut bench.queenside(&words)).code != 0 {
        assert_eq!(printed(bench)["verdict"], "unknown");
        return (format!("over {BACKTRACK_TIMEOUT} s"), false);
    }
    (time(printed(bench)["seconds"].as_f64().unwrap()), true)
}

/// The formula does its work while it prints, so this times the whole command.
fn construct(bench: &Bench, size: u32) -> (String, bool) {
    (time(median(5, || bench.ok(&format!("solve {size} --method construct"))).cpu), true)
}

fn runs(bench: &Bench, size: u32, method: &str, seeds: u32) -> Value {
    bench.ok(&format!("solve {size} --method {method} --runs {seeds} --seed 1 --threads 1 --json"));
    printed(bench)
}

fn printed(bench: &Bench) -> Value {
    serde_json::from_str(&bench.stdout()).unwrap()
}

fn count(value: &Value) -> u32 {
    value.as_str().unwrap().parse().unwrap()
}

fn time(seconds: f64) -> String {
    let text = format!("{:.1?}", Duration::from_secs_f64(seconds));
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap());
    format!("{number} {unit}")
}
