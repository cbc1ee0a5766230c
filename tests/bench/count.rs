//! `count` beside a peer, by each method, on large boards, on each kernel, and in parts.

use std::process::Command;

use queenside::Kernel;

use crate::measure::{Bench, Cost, judged, median, row, table};

/// For each size, how many times faster than the peer `count` has to be.
const FLOORS: [(u32, f64); 5] = [(16, 2.0), (17, 5.0), (18, 1.5), (19, 2.0), (20, 1.0)];
const AIM: f64 = 5.0;

/// Boards that are timed by their first part, of so many. Each takes from 5 s to a few minutes.
pub const SAMPLES: [(u32, u32); 8] = [
    (21, 32),
    (22, 100),
    (23, 400),
    (24, 2000),
    (25, 8000),
    (26, 40_000),
    (27, 200_000),
    (28, 250_000),
];
/// For a size, the floor and the aim of the whole count, in B.
const TARGETS: [(u32, f64, f64); 3] =
    [(22, 300.0, 150.0), (23, 3000.0, 1200.0), (24, 9000.0, 4500.0)];
/// The aim at N = 20, in B.
const AIM_20: f64 = 5.0;
/// The floor and the aim at N = 28, in core-hours.
const TARGETS_28: [f64; 2] = [12_000.0, 5000.0];

/// The size at which kernels, threads and parts are compared.
const SIZE: u32 = 18;
/// The most that the slowest part may take, as a multiple of the mean.
const IMBALANCE: f64 = 1.25;

#[derive(clap::Args)]
#[group(id = "count")]
pub struct Options {
    /// A shell command that counts on one thread and prints the number, with {n} for the size
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// The sizes to count [default: 16 to 18, or to 20 with --long]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    count_sizes: Vec<u32>,
}

pub fn run(bench: &Bench, options: &Options) {
    table("Counting");
    let usual: Vec<u32> = (16..=if bench.long { 20 } else { 18 }).collect();
    for &size in if options.count_sizes.is_empty() { &usual } else { &options.count_sizes } {
        one_thread(bench, size, options.peer.as_deref());
    }
    methods(bench);
    large_boards(bench);
    variants(bench);
    parts(bench, SIZE, 8);
    if bench.long {
        parts(bench, 22, 64);
    }
}

/// Short runs are repeated more often.
fn runs(size: u32) -> usize {
    match size {
        ..=16 => 9,
        17..=18 => 3,
        _ => 1,
    }
}

fn count(bench: &Bench, size: u32, options: &str) -> Cost {
    median(runs(size), || bench.ok(&format!("count {size} {options}")))
}

fn one_thread(bench: &Bench, size: u32, peer: Option<&str>) {
    // The two take turns, so that a slow spell of the machine falls on both.
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..runs(size) {
        ours.push(bench.ok(&format!("count {size} --threads 1")));
        let number = bench.stdout();
        if let Some(line) = peer.map(|peer| peer.replace("{n}", &size.to_string())) {
            theirs.push(bench.run(Command::new("sh").args(["-c", &line])));
            assert!(bench.stdout().contains(number.trim()), "`{line}` did not print {number}");
        }
    }
    let typical = |mut costs: Vec<Cost>| median(costs.len(), || costs.remove(0));
    let describe = |cost: &Cost| format!("{:.3} s, {:.0} MB", cost.cpu, cost.megabytes);
    let ours = typical(ours);
    row(&format!("count {size}, one thread"), &describe(&ours), "", "");
    if theirs.is_empty() {
        return;
    }
    let theirs = typical(theirs);
    let ratio = theirs.cpu / ours.cpu;
    let target =
        |least: f64| format!("{least}x, {}", if ratio >= least { "met" } else { "missed" });
    let (floor, aim) = match FLOORS.iter().find(|(its_size, _)| *its_size == size) {
        Some(&(_, floor)) => (target(floor), target(AIM)),
        None => Default::default(),
    };
    let measured = format!("{}; {ratio:.1}x ours", describe(&theirs));
    row(&format!("the peer at N = {size}, one thread"), &measured, &floor, &aim);
}

/// The CPU seconds of a whole count on one thread, from the first of so many parts.
pub fn sampled(bench: &Bench, size: u32, of: u32, options: &str) -> f64 {
    bench.ok(&format!("count {size} --part 1/{of} --threads 1 {options}")).cpu * f64::from(of)
}

/// The methods on both sides of the size at which `auto` changes over. The released one is
/// `halves`.
fn methods(bench: &Bench) {
    for (size, of) in [(17, 1), (18, 1), (19, 4), (20, 16), (21, 128)] {
        let [halves, colours] =
            ["--method halves", "--method colours"].map(|method| sampled(bench, size, of, method));
        let sample = if of > 1 { format!(", from part 1/{of}") } else { String::new() };
        let measured = format!("{halves:.2} s by halves, {colours:.2} s by colours");
        row(&format!("count {size}, one thread{sample}"), &measured, "", "");
        if size == 20 {
            bench.time(&format!("count 20{sample}"), colours, None, Some(AIM_20));
        }
    }
}

fn large_boards(bench: &Bench) {
    for (size, of) in SAMPLES {
        let work = format!("count {size}, one thread, from part 1/{of}");
        if let Some(&(_, floor, aim)) = TARGETS.iter().find(|target| target.0 == size) {
            bench.time(&work, sampled(bench, size, of, ""), Some(floor), Some(aim));
        } else if size == 28 && bench.long {
            let hours = sampled(bench, size, of, "") / 3600.0;
            let [floor, aim] = TARGETS_28.map(|limit| judged(hours, limit, "core-hours"));
            row(&work, &format!("{hours:.0} core-hours"), &floor, &aim);
        }
    }
}

fn variants(bench: &Bench) {
    let kernels = [Kernel::Scalar, Kernel::Avx2, Kernel::Avx512, Kernel::Neon];
    for kernel in kernels.into_iter().filter(|kernel| kernel.is_available()) {
        for method in ["halves", "colours"] {
            let cpu = sampled(bench, SIZE, 1, &format!("--kernel {kernel} --method {method}"));
            bench.time(&format!("count {SIZE} by {method}, one thread, {kernel}"), cpu, None, None);
        }
    }
    let unique = count(bench, SIZE, "--unique --threads 1");
    bench.time(&format!("count {SIZE} --unique, one thread"), unique.cpu, None, None);
    let [one, two] = [1, 2].map(|threads| count(bench, SIZE, &format!("--threads {threads}")).wall);
    let measured = format!("{two:.3} s, {:.2}x as fast as one", one / two);
    row(&format!("count {SIZE}, wall on two threads"), &measured, "", "");
}

fn parts(bench: &Bench, size: u32, of: u32) {
    let part = |index| count(bench, size, &format!("--threads 1 --part {index}/{of}")).cpu;
    let times: Vec<f64> = (1..=of).map(part).collect();
    let mean = times.iter().sum::<f64>() / f64::from(of);
    let ratio = times.into_iter().fold(0.0, f64::max) / mean;
    let measured = format!("{ratio:.2} times the mean of {mean:.3} s");
    let work = format!("count {size}, slowest of {of} parts");
    row(&work, &measured, &judged(ratio, IMBALANCE, "times"), "");
}
