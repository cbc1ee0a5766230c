//! Benchmarks.

#[derive(clap::Args)]
#[group(id = "complete")]
pub struct Options {}

pub fn run(_: &crate::measure::Bench, _: &Options) {}
