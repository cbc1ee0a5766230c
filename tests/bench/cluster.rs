//! What splitting a run costs, and what large runs would take, from samples of their parts.

use std::fs;

use serde_json::Value;

use crate::measure::Bench;

/// OEIS A002562, for N = 20 to 24.
const CLASSES: [f64; 5] = [4.878e9, 3.933e10, 3.364e11, 3.029e12, 2.844e13];

/// For the same sizes, the share of a count that takes some seconds.
const COUNT_PARTS: [u32; 5] = [20, 150, 1000, 5000, 20_000];

pub fn run(bench: &Bench) {
    if bench.long {
        scaling(bench);
        estimates(bench);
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

fn estimates(bench: &Bench) {
    // The seconds and bytes for each class, in a sample of a packed store.
    let rates = |size, of| {
        let cpu = part(bench, &format!("enumerate {size} --format packed"), 1, of);
        let summary: Value = serde_json::from_str(&bench.stdout()).unwrap();
        let number = |field: &str| summary[field].as_str().unwrap().parse::<f64>().unwrap();
        [cpu, number("bytes")].map(|total| total / number("classes"))
    };
    let (smaller, sampled) = (rates(18, 5), rates(20, 67));
    println!(
        "\n### Estimates\n\n| N | `count`, core-hours | `enumerate --format packed`, core-hours | packed store |\n|---|---|---|---|"
    );
    for ((size, classes), of) in (20..).zip(CLASSES).zip(COUNT_PARTS) {
        let counting = part(bench, &format!("count {size}"), 1, of) * f64::from(of);
        let grown =
            |at: usize| sampled[at] * (sampled[at] / smaller[at]).powf(f64::from(size - 20) / 2.0);
        let [seconds, bytes] = [0, 1].map(|at| classes * grown(at));
        println!(
            "| {size} | {} | {} | {} GB |",
            two_digits(counting / 3600.0),
            two_digits(seconds / 3600.0),
            two_digits(bytes / 1e9)
        );
    }
}

fn two_digits(number: f64) -> f64 {
    format!("{number:.1e}").parse().unwrap()
}
