//! Adds up the count files of the parts of one run.

use std::path::{Path, PathBuf};

use super::Count;
use super::parts::{Claim, roll_call};
use super::state::{self, Job, State};
use crate::error::{Error, Result};
use crate::runtime::Part;

/// Whether `path` is meant as a count file. It may still be damaged or unfinished.
pub(crate) fn is_count_file(path: &Path) -> bool {
    state::read(path).is_ok_and(|bytes| State::is_claimed_by(&bytes))
}

/// The count of the whole run, or `Error::Parts` unless `paths` are its finished parts, each once.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Count> {
    let parts = roll_call(paths.iter().map(|path| (path.clone(), claim(path))))?;
    let job = Job { part: Part::WHOLE, ..parts[0].job };
    let whole = State { job, weight: parts.iter().map(|part| part.weight).sum(), ..parts[0] };
    Ok(Count { job, number: whole.number()? })
}

fn claim(path: &Path) -> Result<(Claim, State)> {
    let bytes = state::read(path)?;
    if !State::is_claimed_by(&bytes) {
        let what = if bytes.is_empty() { "empty" } else { "not a count file" };
        return Err(Error::invalid(format!("{} is {what}", path.display())));
    }
    let state = State::decode(&bytes, path)?;
    Ok((
        Claim { part: state.job.part, run: state.run().to_string(), finished: state.left == 0 },
        state,
    ))
}
