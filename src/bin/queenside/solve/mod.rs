//! `queenside solve`.

mod method;
mod report;
mod trace;

use std::path::PathBuf;
use std::time::Duration;

use queenside::{Answer, Solver, construct};

use crate::options::{Running, Seed, seconds};
use crate::outcome::Outcome;
use crate::output::Output;
use method::{Name, Tuning};
use report::SolveReport;
use trace::Trace;

/// Find one solution of an empty board, by one of five methods
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(after_help = "Examples:
  queenside solve 30 --seed 1
  queenside solve 8 --method backtrack --to grid
  queenside solve 8 --method genetic --restarts 0 --runs 100 --seed 1
  queenside solve 50 --method memetic --max-depth 2 --plot scores.svg --seed 1")]
pub struct Args {
    /// The size of the board
    #[arg(value_name = "N")]
    size: u32,
    /// How to find it
    #[arg(long, value_enum, default_value_t)]
    method: Name,
    /// Give up after this long, in each run
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Try R seeds from S upward, and report the success rate and the median effort
    #[arg(long, value_name = "R", conflicts_with_all = ["trace", "plot", "to", "to_base"])]
    runs: Option<u32>,
    /// Write the best and mean score of each generation
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Draw the best and mean score of each generation
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(args: Args) -> Outcome {
    let (method, control) = (method::chosen(&args)?, args.running.control()?);
    // These two sizes have no solution, which every method leaves to an exhaustive search to prove.
    let is_solvable = !matches!(args.size, 2 | 3);
    if args.method == Name::Construct && is_solvable {
        return SolveReport::new(&args, None).constructed(&construct(args.size)?);
    }
    let solver = Solver::new(args.size, &method, args.timeout, &control)?;
    let seed = Name::SEEDED.contains(&args.method).then(|| args.seed.get());
    let (report, seed) = (SolveReport::new(&args, seed), seed.unwrap_or_default());
    if let Some(count) = args.runs.filter(|_| is_solvable) {
        return report.runs(count, &solver.runs(seed, count)?);
    }

    let mut trace = Trace::create(args.trace.as_deref(), args.plot.as_deref())?;
    let attempt = solver.attempt(seed, &mut |generation| trace.record(generation))?;
    let ending = if matches!(attempt.answer, Answer::Solved(_)) { "solved" } else { "not solved" };
    let title = format!("N = {}, {} method, seed {seed}: {ending}", args.size, args.method);
    // Neither a closed pipe nor a full disk may cost the other its output.
    let traced = trace.finish(&title);
    let status = report.attempt(&attempt);
    traced?;
    status
}
