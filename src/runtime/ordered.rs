//! A parallel map that keeps order in bounded memory.
//!
//! Each job gets a one-slot channel, and the receivers queue up in job order. The calling thread
//! feeds the pool and drains the queue, so only a few results ever wait, however many jobs there are.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::bounded;

use super::Control;
use crate::error::Error;

/// Jobs under way for each thread: enough to hide one slow job among quick ones.
const JOBS_PER_THREAD: usize = 4;

/// Runs `work` on each job in the pool, and hands the results to `sink` in the order of the jobs.
///
/// `jobs` and `sink` run on the calling thread. An error from `sink` drops the jobs not yet begun.
/// Called from inside a pool, where waiting could starve the jobs, it runs them one by one.
pub(crate) fn ordered_map<Job: Send, Done: Send, E: From<Error>>(
    control: &Control,
    jobs: impl IntoIterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
    mut sink: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let mut jobs = jobs.into_iter().fuse();
    if control.threads() == 1 || rayon::current_thread_index().is_some() {
        return jobs.try_for_each(|job| {
            control.proceed()?;
            sink(work(job))
        });
    }
    let (work, abandoned) = (&work, &AtomicBool::new(false));
    control.pool()?.in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::new();
        let mut drive = || loop {
            control.proceed()?;
            let room = JOBS_PER_THREAD * control.threads() - waiting.len();
            for job in jobs.by_ref().take(room) {
                let (sender, receiver) = bounded(1);
                waiting.push_back(receiver);
                scope.spawn_fifo(move |_| {
                    if !abandoned.load(Ordering::Relaxed) {
                        // The send fails only when nobody waits for the result any more.
                        let _ = sender.send(work(job));
                    }
                });
            }
            // A job that panicked sends nothing, and the scope passes its panic on.
            match waiting.pop_front().and_then(|receiver| receiver.recv().ok()) {
                Some(done) => sink(done)?,
                None => return Ok(()),
            }
        };
        let outcome = drive();
        abandoned.store(true, Ordering::Relaxed);
        outcome
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_order_and_stops_an_endless_stream_on_error() {
        for threads in [1, 3] {
            let mut seen = Vec::new();
            let outcome = ordered_map(
                &Control::new().with_threads(threads),
                0u64..,
                |job| job * job,
                |square| {
                    seen.push(square);
                    if seen.len() < 100 { Ok(()) } else { Err(Error::Cancelled) }
                },
            );
            assert!(matches!(outcome, Err(Error::Cancelled)));
            assert_eq!(seen, (0..100).map(|job| job * job).collect::<Vec<_>>());
        }
    }
}
