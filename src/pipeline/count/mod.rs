//! Counting: a whole board or one part of it, with a file to resume from and to merge.

mod checkpoint;
mod merge;
pub(crate) mod parts;
mod state;

use std::path::Path;
use std::time::{Duration, Instant};

use crate::board::MAX_SEARCH_SIZE;
use crate::error::{Result, ensure_within};
use crate::runtime::{Control, Part};
use crate::search::count::{Counter, SCHEME};
use checkpoint::Checkpoint;
pub(crate) use merge::{is_count_file, merge};
pub(crate) use state::Job;
use state::State;

/// How much work a crash may cost, besides the steps under way.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// A finished job.
pub(crate) struct Count {
    pub job: Job,
    pub number: u128,
}

/// Counts the solutions of a board of `size`, from 1 to 32, by search.
///
/// Each further column takes six to ten times as long, and N = 18 takes about a second.
///
/// ```
/// assert_eq!(queenside::count(12, &queenside::Control::new())?, 14_200);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn count(size: u32, control: &Control) -> Result<u128> {
    Ok(run(Job { size, unique: false, part: Part::WHOLE }, None, control)?.number)
}

/// Counts the classes of solutions under rotation and reflection, in the same time as [`count`].
///
/// ```
/// assert_eq!(queenside::count_unique(8, &queenside::Control::new())?, 12);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn count_unique(size: u32, control: &Control) -> Result<u128> {
    Ok(run(Job { size, unique: true, part: Part::WHOLE }, None, control)?.number)
}

/// Does `job`, going on from `file` and saving to it.
pub(crate) fn run(job: Job, file: Option<&Path>, control: &Control) -> Result<Count> {
    ensure_within("the size of a board to count", job.size, 1..=MAX_SEARCH_SIZE)?;
    let counter = Counter::new(job.size, job.unique);
    let positions = counter.positions(job.part);
    let start = State { job, scheme: SCHEME, left: positions.end - positions.start, weight: 0 };
    let end = match file {
        Some(path) => resume(&counter, start, path, control)?,
        None => finish(&counter, start, control, |_| Ok(()))?,
    };
    Ok(Count { job, number: end.number()? })
}

fn resume(counter: &Counter, start: State, path: &Path, control: &Control) -> Result<State> {
    // A file that is finished, or not ours, is not even opened for writing.
    if path.exists() {
        let found = checkpoint::recognise(&state::read(path)?, path, &start)?;
        if let Some(finished) = found.filter(|state| state.left == 0) {
            return Ok(finished);
        }
    }
    let (mut checkpoint, mut latest) = Checkpoint::take(path, start)?;
    checkpoint.save(latest)?;
    let mut saved = Instant::now();
    let outcome = finish(counter, latest, control, |state| {
        latest = state;
        if saved.elapsed() >= SAVE_INTERVAL {
            checkpoint.save(state)?;
            saved = Instant::now();
        }
        Ok(())
    });
    checkpoint.save(latest)?;
    outcome
}

/// Counts what `state` has left, and shows `advanced` each state on the way.
fn finish(
    counter: &Counter,
    mut state: State,
    control: &Control,
    mut advanced: impl FnMut(State) -> Result<()>,
) -> Result<State> {
    let part = counter.positions(state.job.part);
    let report = |next| control.report(next - part.start, Some(part.end - part.start), "steps");
    let first = part.end - state.left;
    report(first);
    counter.run(first..part.end, control, |next, weight| {
        state = State { left: part.end - next, weight: state.weight + u128::from(weight), ..state };
        report(next);
        advanced(state)
    })?;
    Ok(state)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::error::Error;

    #[test]
    fn a_count_cancelled_at_every_turn_repeats_no_work() {
        let folder = tempfile::tempdir().unwrap();
        let (path, job) =
            (folder.path().join("file"), Job { size: 13, unique: true, part: Part::WHOLE });
        let (mut reached, mut runs) = (0, 0);
        let count = loop {
            let (cancel, reports) =
                (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(vec![])));
            let (flag, log) = (cancel.clone(), reports.clone());
            let control = Control::new().with_threads(1 + runs % 2).with_cancel_flag(cancel);
            let control = control.with_progress(move |progress| {
                log.lock().unwrap().push(progress.done);
                flag.store(progress.done > reached, Ordering::Relaxed);
            });
            let outcome = run(job, Some(&path), &control);
            let reports = reports.lock().unwrap();
            assert!(reports.first().is_none_or(|&first| first == reached));
            (reached, runs) = (reports.last().copied().unwrap_or(reached), runs + 1);
            match outcome {
                Err(Error::Cancelled) => {}
                outcome => break outcome.unwrap(),
            }
        };
        assert!(runs > 10);
        assert_eq!(count.number, 9233);

        let idle = Control::new().with_progress(|_| panic!("a finished file needs no work"));
        assert_eq!(run(job, Some(&path), &idle).unwrap().number, 9233);
    }
}
