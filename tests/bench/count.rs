//! Benchmarks.

#[derive(clap::Args)]
#[group(id = "count")]
pub struct Options {}

pub fn run(_: &crate::measure::Bench, _: &Options) {}
