//! What an audit found.

mod json;
mod text;

use super::MAX_LISTED;
use crate::board::{Flaw, Solution};
use crate::notation::{Notes, Origin};
pub(super) use text::counted;

/// The answer of an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Distinct solutions of one size, and all of them if that was demanded.
    Sound,
    /// Something is invalid, repeated, of another size, or demanded and missing.
    Faulty,
    /// Sound, but every solution was demanded, and their number is not published.
    Unproved,
    /// Some of the input could not be read.
    Unreadable,
}

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(super) demands_all: bool,
    pub(super) files: u64,
    /// Ascending.
    pub(super) sizes: Vec<Size>,
    pub(super) unreadable: Faults,
    pub(super) invalid: Faults,
    pub(super) repeated: Faults,
    pub skipped_files: Vec<String>,
    pub(super) notes: Notes,
    /// The first remark on invalid boards that may be a header or have an index.
    pub(super) lookalike: Option<String>,
}

/// The boards of one size.
#[derive(Debug)]
pub(super) struct Size {
    pub size: u32,
    pub first: Origin,
    pub boards: u64,
    pub distinct: u64,
    pub published: Option<u128>,
    /// The least of the missing solutions.
    pub examples: Vec<Solution>,
}

/// The faults of one kind: how many, and the first of them.
#[derive(Debug, Default)]
pub(super) struct Faults {
    pub count: u64,
    pub listed: Vec<Fault>,
}

#[derive(Debug)]
pub(super) enum Fault {
    /// The message names its own place.
    Unreadable(Origin, String),
    Invalid(Origin, Vec<Flaw>),
    /// A list with a row off the board, or of the wrong length.
    Misfit(Origin, String),
    Repeat {
        again: Origin,
        first: Origin,
    },
}

impl Report {
    pub(crate) fn verdict(&self) -> Verdict {
        let is_faulty = self.invalid.count + self.repeated.count > 0 || self.sizes.len() > 1;
        let lacks_some =
            self.sizes.iter().any(|size| size.missing().is_some_and(|count| count > 0));
        if self.unreadable.count > 0 {
            Verdict::Unreadable
        } else if is_faulty || (self.demands_all && lacks_some) {
            Verdict::Faulty
        } else if self.demands_all && !self.is_complete() {
            Verdict::Unproved
        } else {
            Verdict::Sound
        }
    }

    /// Whether there was no board to check, and no error.
    pub(crate) fn is_empty(&self) -> bool {
        self.sizes.is_empty() && self.unreadable.count == 0
    }

    /// Whether every solution of every size is proved to be there.
    fn is_complete(&self) -> bool {
        !self.sizes.is_empty() && self.sizes.iter().all(|size| size.missing() == Some(0))
    }

    /// What may explain a fault or hide one, and leaves the verdict as it is.
    fn remarks(&self) -> impl Iterator<Item = String> {
        self.lookalike.iter().cloned().chain(self.notes.mixed_bases.iter().map(|firsts| {
            let base = usize::from(firsts[0].line <= firsts[1].line);
            let (later, earlier) = (&firsts[base], firsts[1 - base].line);
            format!("{later}: rows count from {base} here, but from {} on line {earlier}; pass --base to hold every board to one", 1 - base)
        }))
    }

    fn boards(&self) -> u64 {
        self.sizes.iter().map(|size| size.boards).sum()
    }

    fn faults(&self) -> [(&'static str, &Faults); 3] {
        [("unreadable", &self.unreadable), ("invalid", &self.invalid), ("repeated", &self.repeated)]
    }
}

impl Size {
    pub(super) fn new(size: u32, first: Origin) -> Self {
        Self { size, first, boards: 0, distinct: 0, published: None, examples: Vec::new() }
    }

    /// How many solutions are not there, if their number is published.
    pub(super) fn missing(&self) -> Option<u128> {
        self.published?.checked_sub(self.distinct.into())
    }
}

impl Faults {
    pub(super) fn add(&mut self, describe: impl FnOnce() -> Fault) {
        self.count += 1;
        if self.listed.len() < MAX_LISTED {
            self.listed.push(describe());
        }
    }
}
