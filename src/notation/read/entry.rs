//! A board together with the place where it was read.

use std::fmt;
use std::sync::Arc;

use crate::board::Preset;
use crate::error::Result;

/// One board of a batch, or why it could not be read. An error names its own place.
#[derive(Debug)]
pub struct Entry {
    /// Where it begins.
    pub origin: Origin,
    /// The board.
    pub preset: Result<Preset>,
}

/// The source and the line where a board begins.
#[derive(Clone, Debug)]
pub struct Origin {
    name: Arc<str>,
    /// Counted from 1. Line 0 is the source as a whole.
    pub line: u64,
    id: Option<Arc<serde_json::Value>>,
}

impl Origin {
    pub(crate) fn new(name: Arc<str>, line: u64) -> Self {
        Self { name, line, id: None }
    }

    /// The `id` of the record that holds the board, as it was given.
    pub fn id(&self) -> Option<&serde_json::Value> {
        self.id.as_deref()
    }

    /// The path, `standard input` or `argument`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name that all the boards of one source share, which tells two sources of one name apart.
    pub(crate) fn shared_name(&self) -> &Arc<str> {
        &self.name
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.name),
            line => write!(f, "{}:{line}", self.name),
        }
    }
}
