//! What a check of files found.

mod json;
mod text;

use std::path::Path;

use super::MAX_LISTED;
use crate::board::{Flaw, Solution};
use crate::notation::{Notes, Origin};
use crate::pipeline::verify::{Fault, Verification};
pub(super) use text::counted;

/// The answer of a check of files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileVerdict {
    /// Distinct solutions of one size, and all of them if that was demanded.
    Sound,
    /// Something is invalid, repeated, of another size, or demanded and missing.
    Faulty,
    /// Sound, but every solution was demanded, and their number is not published.
    Unproved,
    /// Some of the input could not be read.
    Unreadable,
}

/// What [`verify_files`](crate::verify_files) found.
#[derive(Debug, Default)]
pub struct FileReport {
    pub(super) demands_all: bool,
    pub(super) files: u64,
    /// Ascending.
    pub(super) sizes: Vec<Size>,
    pub(super) unreadable: Faults,
    pub(super) invalid: Faults,
    pub(super) repeated: Faults,
    /// The files in folders that hold no boards.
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
    pub listed: Vec<FileFault>,
}

#[derive(Debug)]
pub(super) enum FileFault {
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

impl FileReport {
    /// The answer.
    pub fn verdict(&self) -> FileVerdict {
        let is_faulty = self.invalid.count + self.repeated.count > 0 || self.sizes.len() > 1;
        let lacks_some =
            self.sizes.iter().any(|size| size.missing().is_some_and(|count| count > 0));
        if self.unreadable.count > 0 {
            FileVerdict::Unreadable
        } else if is_faulty || (self.demands_all && lacks_some) {
            FileVerdict::Faulty
        } else if self.demands_all && !self.is_complete() {
            FileVerdict::Unproved
        } else {
            FileVerdict::Sound
        }
    }

    /// Whether there was no board to check, and no error.
    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty() && self.unreadable.count == 0
    }

    /// Whether every solution of every size is proved to be there.
    fn is_complete(&self) -> bool {
        !self.sizes.is_empty() && self.sizes.iter().all(|size| size.missing() == Some(0))
    }

    /// The findings on the one file at `path`, as [`verify`](crate::verify) gives them.
    pub(in crate::pipeline::verify) fn to_verification(&self, path: &Path) -> Verification {
        let fault = |line, cause| Fault { path: path.to_owned(), line, cause };
        let listed = self.faults().into_iter().flat_map(|(_, faults)| &faults.listed);
        let mut faults: Vec<_> = listed
            .map(|listed| {
                let (FileFault::Unreadable(at, _)
                | FileFault::Invalid(at, _)
                | FileFault::Misfit(at, _)
                | FileFault::Repeat { again: at, .. }) = listed;
                let text = listed.to_string();
                let cause = text.strip_prefix(&format!("{at}: ")).unwrap_or(&text);
                fault((at.line > 0).then_some(at.line), cause.to_owned())
            })
            .collect();
        let mut count = self.faults().iter().map(|(_, faults)| faults.count).sum();
        if self.sizes.len() > 1 {
            faults.push(fault(None, "it has boards of several sizes".to_owned()));
            count += 1;
        }
        faults.sort_by_key(|fault| fault.line);
        faults.truncate(MAX_LISTED);
        let distinct = self.sizes.iter().map(|size| u128::from(size.distinct)).sum();
        Verification::of_file(faults, count, distinct, self.is_complete())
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
    pub(super) fn add(&mut self, describe: impl FnOnce() -> FileFault) {
        self.count += 1;
        if self.listed.len() < MAX_LISTED {
            self.listed.push(describe());
        }
    }
}
