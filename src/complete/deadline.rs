//! When a search must stop, and which threads it may borrow.
//!
//! The clock only ever ends a search. It never steers one, so answers do not depend on it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::board::Flaw;
use crate::error::Error;
use crate::runtime::{Control, Kernel, Pace};

/// Why a search ended without an answer.
#[derive(Debug)]
pub(crate) enum Interrupt<E = Error> {
    Timeout,
    Failed(E),
}

impl Interrupt {
    /// The same interrupt, for a caller with errors of its own.
    pub(crate) fn widen<E: From<Error>>(self) -> Interrupt<E> {
        match self {
            Self::Timeout => Interrupt::Timeout,
            Self::Failed(error) => error.into(),
        }
    }
}

impl<E: From<Error>> From<Error> for Interrupt<E> {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<Flaw> for Interrupt {
    fn from(flaw: Flaw) -> Self {
        Self::Failed(flaw.into())
    }
}

/// How many threads are at work on the presets of one batch.
#[derive(Default)]
pub(crate) struct ThreadBudget(AtomicUsize);

/// Threads that count as busy until this is dropped.
pub(crate) struct Lease<'a> {
    budget: &'a ThreadBudget,
    pub threads: usize,
}

impl ThreadBudget {
    /// Counts the calling thread.
    pub(crate) fn enter(&self) -> Lease<'_> {
        self.0.fetch_add(1, Relaxed);
        Lease { budget: self, threads: 1 }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.0.fetch_sub(self.threads, Relaxed);
    }
}

/// The limits on the work for one preset.
pub(crate) struct Deadline<'a> {
    pub control: &'a Control,
    threads: &'a ThreadBudget,
    end: Option<Instant>,
}

impl<'a> Deadline<'a> {
    /// Starts the clock. The calling thread must have entered `threads`.
    pub(crate) fn new(
        control: &'a Control,
        threads: &'a ThreadBudget,
        timeout: Option<Duration>,
    ) -> Self {
        let end = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { control, threads, end }
    }

    /// Fails once time has run out, or the caller has cancelled.
    pub(crate) fn proceed<E: From<Error>>(&self) -> Result<(), Interrupt<E>> {
        self.control.proceed()?;
        match self.end {
            Some(end) if Instant::now() >= end => Err(Interrupt::Timeout),
            _ => Ok(()),
        }
    }

    /// Whether `proceed` would fail. Once it does, it always will.
    pub(super) fn has_passed(&self) -> bool {
        self.proceed::<Error>().is_err()
    }

    pub(super) fn kernel(&self) -> Result<Kernel, Interrupt> {
        Ok(self.control.kernel()?)
    }

    /// Leases up to `wanted` of the threads that no other preset is using.
    pub(crate) fn borrow(&self, wanted: usize) -> Lease<'a> {
        let spare = |busy| self.control.threads().saturating_sub(busy).min(wanted);
        let before = self.threads.0.fetch_update(Relaxed, Relaxed, |busy| Some(busy + spare(busy)));
        Lease { budget: self.threads, threads: before.map_or(0, spare) }
    }
}

impl Pace for Deadline<'_> {
    type Stop = Interrupt;

    fn ask(&self) -> Result<(), Interrupt> {
        self.proceed()
    }
}
