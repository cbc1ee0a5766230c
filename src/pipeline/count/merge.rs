//! Adds up the count files of the parts of one run.

use std::path::Path;

use super::Count;
use super::state::{self, CountJob, State};
use crate::error::{Error, Result};
use crate::pipeline::parts::{PartLabel, gather_parts};
use crate::runtime::Part;

/// Whether `path` is meant as a count file. It may still be damaged or unfinished.
pub fn is_count_file(path: impl AsRef<Path>) -> bool {
    state::read(path.as_ref()).is_ok_and(|bytes| State::is_claimed_by(&bytes))
}

/// The count of the whole run, or [`Error::Parts`] unless `paths` are its finished parts, each once.
pub fn merge_counts(paths: &[impl AsRef<Path>]) -> Result<Count> {
    let parts =
        gather_parts(paths.iter().map(AsRef::as_ref).map(|path| (path.to_owned(), label(path))))?;
    let job = CountJob { part: Part::WHOLE, ..parts[0].job };
    let whole = State { job, weight: parts.iter().map(|part| part.weight).sum(), ..parts[0] };
    Ok(Count { job, number: whole.number()? })
}

fn label(path: &Path) -> Result<(PartLabel, State)> {
    let bytes = state::read(path)?;
    if !State::is_claimed_by(&bytes) {
        let what = if bytes.is_empty() { "empty" } else { "not a count file" };
        return Err(Error::invalid(format!("{} is {what}", path.display())));
    }
    let state = State::decode(&bytes, path)?;
    Ok((
        PartLabel { part: state.job.part, run: state.run().to_string(), finished: state.left == 0 },
        state,
    ))
}
