//! Counted work, so that a search gives up at the same point on every machine.

use crate::error::{Error, Result};

/// Work between two calls that ask whether to go on: about a millisecond.
const WORK_BETWEEN_CHECKS: u64 = 1 << 18;

/// Why a search ended without an answer.
#[derive(Debug)]
pub(crate) enum Unfinished {
    /// The budget is spent, or the board has more empty columns than the solver holds.
    TooHard,
    Failed(Error),
}

impl Unfinished {
    /// The error, for a search that had no limit on its work.
    pub(crate) fn into_error(self) -> Error {
        match self {
            Self::TooHard => Error::invalid("the board is too large for the plain solver"),
            Self::Failed(error) => error,
        }
    }
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Work that a search may do. One unit is a look at one column, which takes a few nanoseconds.
pub(crate) struct Budget<'a> {
    spent: u64,
    limit: u64,
    next_check: u64,
    proceed: &'a dyn Fn() -> Result<()>,
}

impl<'a> Budget<'a> {
    /// A budget of `limit` units. A search also ends soon after `proceed` starts to fail.
    pub(crate) fn new(limit: u64, proceed: &'a dyn Fn() -> Result<()>) -> Self {
        Self { spent: 0, limit, next_check: WORK_BETWEEN_CHECKS.min(limit), proceed }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Unfinished> {
        self.spent += work as u64;
        if self.spent > self.next_check { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Unfinished> {
        if self.spent > self.limit {
            return Err(Unfinished::TooHard);
        }
        self.next_check = (self.spent + WORK_BETWEEN_CHECKS).min(self.limit);
        Ok((self.proceed)()?)
    }
}
