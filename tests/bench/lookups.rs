//! Batches of presets, looked up in a store and completed by search.

use std::fs;

use crate::measure::{Bench, median, row, table};

const RUNS: usize = 3;

pub fn run(bench: &Bench) {
    table("100,000 presets of N=16, one thread");
    for format in ["text", "packed"] {
        bench.ok(&format!("enumerate 16 -o lookups-{format} --format {format}"));
    }
    for queens in [2, 3, 5, 8] {
        bench.ok(&format!("preset 16 --queens {queens} --boards 100000 --seed 1"));
        let presets = bench.stdout();
        fs::write(bench.path("presets"), &presets).unwrap();
        for (what, option, floor, aim) in [("count", "--count", 1.0, 0.3), ("first", "", 0.5, 0.2)]
        {
            for format in ["text", "packed"] {
                let cpu = cpu(bench, &format!("lookup lookups-{format} presets {option}"));
                let work = format!("lookup, {what}, {queens} queens, {format}");
                bench.time(&work, cpu, Some(floor), Some(aim));
            }
        }
        let first = cpu(bench, "complete presets");
        bench.time(&format!("complete, first, {queens} queens"), first, None, None);
        // Counting by search takes long with few queens, so only the first presets are timed.
        let timed = if queens < 5 { 500 } else { 100_000 };
        let some: String = presets.split_inclusive('\n').take(timed).collect();
        fs::write(bench.path("presets"), some).unwrap();
        let seconds = cpu(bench, "complete presets --count") * 100_000.0 / timed as f64;
        let measured = format!("{seconds:.3} s, from {timed} presets");
        row(&format!("complete, count, {queens} queens"), &measured, "", "");
    }
}

/// The CPU time of a command that answers every preset, though some may be impossible.
fn cpu(bench: &Bench, words: &str) -> f64 {
    let cost = median(RUNS, || bench.run(&mut bench.queenside(&format!("{words} --threads 1 -q"))));
    assert!(cost.code <= 1, "{words}");
    cost.cpu
}
