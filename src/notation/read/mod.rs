//! The reader.

mod entry;
mod options;
mod source;

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

pub(crate) use entry::{Entry, Origin};
pub use options::ReadOptions;
pub(crate) use source::Source;

use crate::board::{EMPTY, Preset};
use crate::error::{Error, Result};

/// The boards of a file or a stream, one at a time.
pub struct Reader<'a> {
    name: Arc<str>,
    lines: std::io::Lines<BufReader<Box<dyn Read + Send + 'a>>>,
    line: u64,
}

impl<'a> Reader<'a> {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let file = std::fs::File::open(path).map_err(Error::io("read", path))?;
        Ok(Self::named(&path.display().to_string(), file, options))
    }

    fn named(name: &str, input: impl Read + Send + 'a, _: ReadOptions) -> Self {
        let input: Box<dyn Read + Send> = Box::new(input);
        Self { name: name.into(), lines: BufReader::new(input).lines(), line: 0 }
    }

    pub(crate) fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let text = self.lines.next()?.ok()?;
            self.line += 1;
            if !text.trim().is_empty() {
                let origin = Origin::new(self.name.clone(), self.line);
                return Some(Entry { origin, preset: text.parse() });
            }
        }
    }
}

impl std::str::FromStr for Preset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let row = |token: &str| match token {
            "_" | "-1" => Ok(EMPTY),
            _ => token.parse().map_err(|_| Error::invalid(format!("{token} is not a row"))),
        };
        Self::from_rows(text.split_whitespace().map(row).collect::<Result<_>>()?)
    }
}
