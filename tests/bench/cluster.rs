//! What splitting a run costs, and what large runs would take, from samples of their parts.

use std::fs;

use serde_json::Value;

use crate::count::{SAMPLES, sampled};
use crate::measure::Bench;

/// OEIS A002562, for N = 20 to 24.
const CLASSES: [f64; 5] = [4.878e9, 3.933e10, 3.364e11, 3.029e12, 2.844e13];

pub fn run(bench: &Bench) {
    if bench.long {
        scaling(bench);
        count_costs(bench);
        store_costs(bench);
    }
}

/// The CPU seconds of one part, on one thread.
fn part(bench: &Bench, command: &str, index: u32, of: u32) -> f64 {
    let _ = fs::remove_dir_all(bench.path("part"));
    let output = if command.starts_with("enumerate") { "-o part" } else { "" };
    bench.ok(&format!("{command} {output} --part {index}/{of} --threads 1 --json")).cpu
}

fn scaling(bench: &Bench) {
    println!(
        "\n### Parts\n\n| command | parts | mean CPU of a part | slowest / mean | all parts / one run |\n|---|---|---|---|---|"
    );
    for command in ["count 19", "enumerate 18 --format packed"] {
        let whole = part(bench, command, 1, 1);
        for of in [8, 64] {
            let times: Vec<_> = (1..=of).map(|index| part(bench, command, index, of)).collect();
            let total: f64 = times.iter().sum();
            let mean = total / f64::from(of);
            let slowest = times.into_iter().fold(0.0, f64::max) / mean;
            println!("| `{command}` | {of} | {mean:.2} s | {slowest:.2} | {:.2} |", total / whole);
        }
    }
}

fn count_costs(bench: &Bench) {
    println!("\n### Counts\n\n| N | core-hours | from |\n|---|---|---|");
    let mut hours = Vec::new();
    for (size, of) in [(20, 1)].into_iter().chain(SAMPLES) {
        let cost = sampled(bench, size, of, "") / 3600.0;
        println!("| {size} | {} | part 1/{of} |", two_digits(cost));
        hours.push(cost);
    }
    // Odd and even boards differ, so each grows from the last of its own kind, at the mean rate of
    // the four latest double steps.
    let [.., n23, n24, _, _, n27, n28] = hours[..] else { unreachable!("the samples end at 28") };
    let growth = (n27 / n23 * n28 / n24).powf(0.25);
    for (size, before) in [(29, n27), (30, n28)] {
        println!("| {size} | {} | {growth:.0} times N={} |", two_digits(before * growth), size - 2);
    }
}

fn store_costs(bench: &Bench) {
    // The seconds and bytes for each class, in a sample of a packed store.
    let rates = |size, of| {
        let cpu = part(bench, &format!("enumerate {size} --format packed"), 1, of);
        let summary: Value = serde_json::from_str(&bench.stdout()).unwrap();
        let number = |field: &str| summary[field].as_str().unwrap().parse::<f64>().unwrap();
        [cpu, number("bytes")].map(|total| total / number("classes"))
    };
    let (smaller, larger) = (rates(18, 5), rates(20, 67));
    println!(
        "\n### Stores\n\n| N | `enumerate --format packed`, core-hours | packed store |\n|---|---|---|"
    );
    for (size, classes) in (20..).zip(CLASSES) {
        let grown =
            |at: usize| larger[at] * (larger[at] / smaller[at]).powf(f64::from(size - 20) / 2.0);
        let [seconds, bytes] = [0, 1].map(|at| classes * grown(at));
        println!("| {size} | {} | {} GB |", two_digits(seconds / 3600.0), two_digits(bytes / 1e9));
    }
}

fn two_digits(number: f64) -> f64 {
    format!("{number:.1e}").parse().unwrap()
}
