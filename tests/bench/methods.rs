//! Benchmarks.

pub fn run(_: &crate::measure::Bench) {}
