//! `queenside preset`.

use std::io::{self, Write};

use queenside::{Form, PresetSampler};
use serde::Serialize;

use crate::options::{Running, Seed, stdout};
use crate::outcome::{Outcome, Status};
use crate::output::Output;

/// Draw random presets whose queens do not attack each other
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(after_help = "Example:\n  queenside preset 12 --queens 4 --boards 3 --solvable --seed 1")]
pub struct Args {
    /// The size of the board
    #[arg(value_name = "N")]
    size: u32,
    /// The queens on each board [default: N/2]
    #[arg(long, value_name = "K")]
    queens: Option<u32>,
    /// The number of boards
    #[arg(long, value_name = "C", default_value_t = 1)]
    boards: u64,
    /// Take the queens from a random solution, so that every preset has a completion
    #[arg(long)]
    solvable: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Outcome {
    let sampler =
        PresetSampler::new(args.size, args.queens.unwrap_or(args.size / 2), args.solvable)?;
    let control = args.running.control()?;
    if args.running.json {
        let mut out = stdout();
        sampler.for_each(args.boards, args.seed.get(), &control, |preset| -> Outcome<()> {
            serde_json::to_writer(&mut out, &Record { preset: preset.to_rows() })
                .map_err(io::Error::from)?;
            Ok(writeln!(out)?)
        })?;
        out.flush()?;
    } else {
        let mut printer = args.output.printer(Form::Rows)?;
        sampler.for_each(args.boards, args.seed.get(), &control, |at| printer.preset(at))?;
        printer.finish()?;
    }
    Ok(Status::Done)
}

/// One line of `--json`.
#[derive(Serialize)]
struct Record {
    preset: Vec<Option<u32>>,
}
