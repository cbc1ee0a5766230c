//! What verifying a store or its shards found.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::board::published;
use crate::error::{Error, Result};
use crate::store::{BoardCounts, StoreSpec};
use crate::words::counted;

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
    pub(crate) valid: BoardCounts,
    faults: Vec<Fault>,
    pub(super) fault_count: u64,
    /// For a file that is no shard: its distinct solutions, and whether those are all there are.
    file: Option<(u128, bool)>,
}

impl Verification {
    /// The findings on a file of solutions.
    pub(crate) fn of_file(faults: Vec<Fault>, count: u64, distinct: u128, has_all: bool) -> Self {
        Self { faults, fault_count: count, file: Some((distinct, has_all)), ..Self::default() }
    }

    /// Whether nothing is wrong: the store holds all that it claims, and nothing else.
    pub fn is_sound(&self) -> bool {
        self.fault_count == 0
    }

    /// Whether it is also proved that no solution is missing.
    ///
    /// Boards that are valid and strictly ascending are distinct, so as many as the published
    /// count are all there are. There is no such proof for one part, or past N = 27.
    pub fn is_complete(&self) -> bool {
        let has_all = self.file.map_or(self.expected() == Some(self.valid), |(_, all)| all);
        self.is_sound() && has_all
    }

    /// What is wrong, in the order of the store, up to the first hundred faults.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// How many faults there are, listed or not.
    pub fn fault_count(&self) -> u64 {
        self.fault_count
    }

    /// The store that the shards claim to be of, if any could be read.
    pub fn spec(&self) -> Option<StoreSpec> {
        self.spec
    }

    /// How many shards were checked.
    pub fn shard_count(&self) -> usize {
        self.shards
    }

    /// How many solutions the boards that passed every check stand for.
    pub fn solutions(&self) -> u128 {
        self.file.map_or(self.valid.solutions, |(distinct, _)| distinct)
    }

    /// How many classes those are, where the store holds one solution for each.
    pub fn classes(&self) -> Option<u128> {
        self.spec?.kind.stores_classes().then_some(self.valid.stored)
    }

    /// How many solutions a whole store has, if that is published.
    pub fn published(&self) -> Option<u128> {
        self.expected().map(|all| all.solutions)
    }

    /// The tally of a whole store, by the published counts.
    pub(crate) fn expected(&self) -> Option<BoardCounts> {
        let spec = self.spec?;
        let counts = published::counts(spec.size())?;
        let stored = if spec.kind.stores_classes() { counts.unique } else { counts.all };
        Some(BoardCounts { stored, solutions: counts.all })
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

/// What passed, such as `N=8, text: 92 solutions valid and in order, 8 shards`.
impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(spec) = self.spec else {
            return write!(f, "{} valid", counted(self.solutions(), "solution", "solutions"));
        };
        let shards = counted(self.shards as u128, "shard", "shards");
        write!(f, "{spec}: {} valid and in order, {shards}", spec.kind.describe(self.valid))
    }
}
