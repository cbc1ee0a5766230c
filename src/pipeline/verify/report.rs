//! What verifying a store or its shards found.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::board::published;
use crate::error::{Error, Result};
use crate::runtime::Part;
use crate::store::{StoreSpec, Tally};

/// Faults past this many are counted and not kept.
const MAX_FAULTS: usize = 100;

/// One thing that is wrong with a store.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The shard, manifest or folder.
    pub path: PathBuf,
    /// The line of the shard, from 1. In a packed shard each stored board counts as a line.
    pub line: Option<u64>,
    /// What was expected there, and what was found.
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

/// What [`verify`](crate::verify) found.
#[derive(Clone, Debug, Default)]
pub struct Verification {
    /// What the boards claim to be, if that could be read.
    pub(crate) spec: Option<StoreSpec>,
    pub(crate) shards: usize,
    /// The boards that passed every check.
    pub(crate) valid: Tally,
    faults: Vec<Fault>,
    pub(super) fault_count: u64,
}

impl Verification {
    /// Whether nothing is wrong: the store holds all that it claims, and nothing else.
    pub fn is_sound(&self) -> bool {
        self.fault_count == 0
    }

    /// Whether it is also proved that no solution is missing.
    ///
    /// Boards that are valid and strictly ascending are distinct, so as many as the published
    /// count are all there are. There is no such proof for one part, or past N = 27.
    pub fn is_complete(&self) -> bool {
        self.is_sound() && self.expected() == Some(self.valid)
    }

    /// What is wrong, in the order of the store, up to the first hundred faults.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// How many faults there are, listed or not.
    pub fn fault_count(&self) -> u64 {
        self.fault_count
    }

    /// The tally of a whole store, by the published counts.
    pub(crate) fn expected(&self) -> Option<Tally> {
        let spec = self.spec?;
        let counts = published::counts(spec.size())?;
        let stored = if spec.kind.stores_classes() { counts.unique } else { counts.all };
        Some(Tally { stored, solutions: counts.all })
    }

    /// Whether the boards claim to be one part of several.
    pub(crate) fn is_of_a_part(&self) -> bool {
        self.spec.is_some_and(|spec| spec.part() != Part::WHOLE)
    }

    pub(super) fn fault(&mut self, path: &Path, line: Option<u64>, cause: impl FnOnce() -> String) {
        self.fault_count += 1;
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(Fault { path: path.to_owned(), line, cause: cause() });
        }
    }

    /// Records an error that is about the data. Any other, such as a failed read, is passed on.
    pub(super) fn absorb(&mut self, error: Error) -> Result<()> {
        match error {
            Error::Damaged { path, reason } => self.fault(&path, None, || reason),
            Error::Unfinished { path } => self.fault(&path, None, || {
                "the store is unfinished; run the command that began it again".to_owned()
            }),
            other => return Err(other),
        }
        Ok(())
    }

    pub(super) fn join(&mut self, later: Self) {
        self.valid = [self.valid, later.valid].into_iter().sum();
        self.fault_count += later.fault_count;
        self.faults.extend(later.faults.into_iter().take(MAX_FAULTS - self.faults.len()));
    }
}
