//! `queenside convert`.

use std::path::PathBuf;

use queenside::Store;

use crate::enumerate::{Destination, write_and_report};
use crate::options::Running;
use crate::outcome::Outcome;

/// Write the store that enumerate would, from another store; run again, it resumes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside enumerate 10 -o p10 --format packed\n  \
                        queenside convert p10 -o t10")]
pub struct Args {
    /// The folder of the store to read, which is left as it is
    #[arg(value_name = "DIR")]
    source: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    running: Running,
}

pub fn run(Args { source, destination: to, running }: Args) -> Outcome {
    let source = Store::open(source)?;
    write_and_report(&running, |control| {
        queenside::convert(&source, &to.output, to.format, to.unique, to.existing(), control)
    })
}
