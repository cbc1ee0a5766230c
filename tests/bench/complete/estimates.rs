//! Estimates of Q(N), each checked against the asymptotic formula.

use std::fs;

use super::COMPLETE;
use crate::measure::Bench;

pub fn run(bench: &Bench) {
    let cases = [(100, 0.05, Some(2.0), 0.3), (1000, 0.1, None, 30.0)];
    for (size, error, floor, aim) in cases.into_iter().take(if bench.long { 2 } else { 1 }) {
        fs::write(bench.path("board"), "_ ".repeat(size)).unwrap();
        let cost = bench.ok(&format!("{COMPLETE} --estimate --error {error} board"));
        let printed = bench.stdout();
        let estimate = printed.split(' ').next().unwrap();
        let (mantissa, power) = estimate.split_once('e').unwrap();
        let found =
            mantissa.parse::<f64>().unwrap().ln() + power.parse::<f64>().unwrap() * 10f64.ln();
        let factorial: f64 = (1..=size).map(|factor| (factor as f64).ln()).sum();
        let expected = factorial - 0.944_001 * size as f64 + 0.940_14;
        assert!((found - expected).abs() < 3.0 * error, "{printed}");
        let work = format!("Q({size}) = {estimate}, within {:.0}%", 100.0 * error);
        bench.time(&work, cost.cpu, floor, Some(aim));
    }
}
