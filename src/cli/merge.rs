//! `queenside merge`.

use std::path::PathBuf;

use super::info::{fields, summary};
use super::options::{Running, print_line};
use super::outcome::{Outcome, Status};
use crate::Error;
use crate::pipeline::{count, merge::merge};
use crate::store::names;

/// Join the parts of a store, or add up the parts of a count
///
/// The inputs are left as they are. Parts that are missing, unfinished or damaged are listed as
/// sbatch --array takes them.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside enumerate 12 --part 1/2 -o first\n  \
                        queenside enumerate 12 --part 2/2 -o second\n  \
                        queenside merge first second -o q12")]
pub(super) struct Args {
    /// The folders of part stores, or count files, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// The folder of the joined store
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(Args { parts, output, running }: Args) -> Outcome {
    let stores = parts.iter().any(|path| names::has_store(path));
    let counts = !stores && parts.iter().any(|path| count::is_count_file(path));
    match output {
        None if stores => Err(Error::invalid("parts of a store need -o DIR, to be joined in"))?,
        Some(_) if counts => Err(Error::invalid("count files add up to a number; drop -o"))?,
        None => super::count::print(&count::merge(&parts)?, running.json)?,
        Some(output) => {
            let store = merge(&parts, &output, &running.interruptible_control()?)?;
            if running.json { print_line(fields(&store)) } else { print_line(summary(&store)) }?;
        }
    }
    Ok(Status::Done)
}
