//! `--estimate`, which `count` and `complete` share.

use std::time::{Duration, Instant};

use queenside::{Estimate, EstimateOptions, Preset};
use serde::Serialize;

use crate::options::{Running, print_line, seconds};
use crate::outcome::{Outcome, Status};

/// Whether to estimate, and how closely.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Estimating {
    /// Sample, and print an estimate of the count and the ends of its 95% interval
    #[arg(long)]
    pub estimate: bool,
    /// Sample until both ends are within this share of the estimate
    #[arg(long, value_name = "SHARE", default_value_t = 0.05, requires = "estimate")]
    #[arg(value_parser = share)]
    error: f64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|&share| share > 0.0 && share < 1.0);
    share.ok_or("expected a share above 0 and below 1, such as 0.05")
}

impl Estimating {
    pub fn options(&self, seed: u64, timeout: Option<Duration>) -> EstimateOptions {
        let options = EstimateOptions::new().with_error(self.error).with_seed(seed);
        timeout.map_or(options, |timeout| options.with_timeout(timeout))
    }
}

/// The fields that an estimate adds to `--json`. The counts are text, as they may not fit a float.
#[derive(Default, Serialize)]
pub struct EstimateFields {
    estimate: Option<String>,
    low: Option<String>,
    high: Option<String>,
    log10: Option<f64>,
    runs: Option<u64>,
}

impl EstimateFields {
    pub fn of(found: Option<&Estimate>) -> Self {
        let Some(found) = found else { return Self::default() };
        let [estimate, low, high] = found.decimals().map(Some);
        Self { estimate, low, high, log10: Some(found.log10), runs: Some(found.runs) }
    }
}

/// Why there is no estimate, after this much time.
pub fn doubt(took: Duration, timeout: Option<Duration>) -> &'static str {
    match timeout {
        Some(timeout) if took >= timeout => "time ran out before the samples gave an interval",
        _ => "no sample reached a completion, which does not prove that there is none",
    }
}

/// What to say of an estimate that is rougher than was asked.
pub fn shortfall(found: &Estimate) -> Option<String> {
    (!found.is_precise).then(|| format!("time ran out at an error of {:.2e}", found.error()))
}

/// The options of `count --estimate`.
#[derive(clap::Args)]
#[command(next_help_heading = "Estimating", about = None, long_about = None)]
pub struct CountEstimate {
    #[command(flatten)]
    pub estimating: Estimating,
    /// Stop sampling after this long, with the interval reached
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "estimate")]
    timeout: Option<Duration>,
    /// Seed of the samples: the same seed gives the same estimate
    #[arg(long, value_name = "S", default_value_t = 0, requires = "estimate")]
    seed: u64,
}

impl CountEstimate {
    /// Estimates the solutions of an empty board.
    pub fn run(&self, size: u32, running: &Running) -> Outcome {
        #[derive(Serialize)]
        struct EstimateLine {
            n: u32,
            #[serde(flatten)]
            fields: EstimateFields,
        }
        let (options, began) = (self.estimating.options(self.seed, self.timeout), Instant::now());
        let found = queenside::estimate(&Preset::empty(size)?, &options, &running.control()?)?;
        match found {
            _ if running.json => {
                let line = EstimateLine { n: size, fields: EstimateFields::of(found.as_ref()) };
                print_line(serde_json::json!(line))?;
            }
            Some(found) => print_line(found)?,
            None => print_line("unknown")?,
        }
        let Some(found) = found else {
            running.remark(format_args!("unknown: {}", doubt(began.elapsed(), self.timeout)));
            return Ok(Status::Undecided);
        };
        shortfall(&found).into_iter().for_each(|remark| running.remark(remark));
        running.remark(format_args!("took {:.3} s", began.elapsed().as_secs_f64()));
        Ok(Status::Done)
    }
}
