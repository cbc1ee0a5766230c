//! When a search must stop, and which threads it may borrow.
//!
//! The clock only ever ends a search. It never steers one, so answers do not depend on it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::runtime::Control;

/// Why a search ended without an answer.
#[derive(Debug)]
pub(crate) enum Halt<E = Error> {
    Timeout,
    Failed(E),
}

impl Halt {
    /// The same halt, for a caller with errors of its own.
    pub(crate) fn widen<E: From<Error>>(self) -> Halt<E> {
        match self {
            Self::Timeout => Halt::Timeout,
            Self::Failed(error) => error.into(),
        }
    }
}

impl<E: From<Error>> From<Error> for Halt<E> {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

/// How many threads are at work on the presets of one batch.
#[derive(Default)]
pub(crate) struct Busy(AtomicUsize);

/// Threads that count as busy until this is dropped.
pub(crate) struct Claim<'a> {
    busy: &'a Busy,
    pub threads: usize,
}

impl Busy {
    /// Counts the calling thread.
    pub(crate) fn enter(&self) -> Claim<'_> {
        self.0.fetch_add(1, Relaxed);
        Claim { busy: self, threads: 1 }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.busy.0.fetch_sub(self.threads, Relaxed);
    }
}

/// The limits on the work for one preset.
pub(crate) struct Watch<'a> {
    pub control: &'a Control,
    busy: &'a Busy,
    deadline: Option<Instant>,
}

impl<'a> Watch<'a> {
    /// Starts the clock. The calling thread must have entered `busy`.
    pub(crate) fn new(control: &'a Control, busy: &'a Busy, timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { control, busy, deadline }
    }

    /// Fails once time has run out, or the caller has cancelled.
    pub(crate) fn proceed<E: From<Error>>(&self) -> Result<(), Halt<E>> {
        self.control.proceed()?;
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Halt::Timeout),
            _ => Ok(()),
        }
    }

    /// Claims up to `wanted` of the threads that no other preset is using.
    pub(crate) fn borrow(&self, wanted: usize) -> Claim<'a> {
        let spare = |busy| self.control.threads().saturating_sub(busy).min(wanted);
        let before = self.busy.0.fetch_update(Relaxed, Relaxed, |busy| Some(busy + spare(busy)));
        Claim { busy: self.busy, threads: before.map_or(0, spare) }
    }
}
