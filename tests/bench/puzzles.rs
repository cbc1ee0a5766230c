//! Making puzzles, and grading answers to them.

use crate::measure::{Bench, median, table};

pub fn run(bench: &Bench) {
    table("Puzzles and grading, on one thread");
    let kinds = [
        ("10,000 minimal puzzles of N=12", "12 --minimal", 10_000, Some(0.25)),
        ("1,000 minimal puzzles of N=100", "100 --minimal", 1000, Some(5.0)),
        ("10,000 distinct proper puzzles of N=12", "12 --completions 1 --distinct", 10_000, None),
    ];
    for (work, kind, boards, floor) in kinds {
        let words = format!("preset {kind} --boards {boards} --seed 1 --json --threads 1");
        let cost = median(3, || bench.ok(&words));
        assert_eq!(bench.stdout().lines().count(), boards);
        bench.time(work, cost.cpu, floor, None);
    }
}
