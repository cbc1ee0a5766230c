//! `queenside info`.

use super::outcome::Outcome;

/// Not built yet
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Outcome {
    Err(crate::Error::invalid("info is not built yet").into())
}
