//! The public face of the reader.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::bytes::Text;
use super::fault::{Fault, Halt, Misfit, quoted};
use super::parser::Parser;
use super::{Entry, Origin, ReadOptions};
use crate::board::Preset;
use crate::error::{Error, Result};

/// The boards of a file or a stream, one at a time.
///
/// It reads lists of rows, grids, chess squares, FEN, CSV, JSON, NumPy arrays, and CSPLib, MiniZinc
/// and ASP instances, plain or compressed with zstd. A bad board is one `Err`, and reading goes on
/// after it. Input that has no board at all is an `Err` too.
///
/// ```
/// use queenside::{ReadOptions, Reader};
///
/// let text = "Solution 1: [2, 4, 1, 3]\nSolution 2: [3, 1, 4, 2]\n";
/// let boards = Reader::new(text.as_bytes(), ReadOptions::new()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(boards[1].to_string(), "2 0 3 1");
/// # Ok::<(), queenside::Error>(())
/// ```
pub struct Reader<'a> {
    pub(super) name: Arc<str>,
    pub(super) parser: Parser<'a>,
    /// The latest error, if it was a list that does not fit its board.
    pub(super) misfit: Option<Misfit>,
    ended: bool,
    is_barren: bool,
}

impl<'a> Reader<'a> {
    /// Reads `input`, which needs no buffer around it.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self::named("input", input, options)
    }

    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Error::io("read", path))?;
        Ok(Self::named(&path.display().to_string(), file, options))
    }

    pub(super) fn named(name: &str, input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        let parser = Parser::new(Text::new(Box::new(input)), options);
        Self { name: name.into(), parser, misfit: None, ended: false, is_barren: false }
    }

    /// Whether the input has turned out to hold no boards at all.
    pub(super) fn is_barren(&self) -> bool {
        self.is_barren
    }

    #[inline]
    pub(super) fn next_entry(&mut self) -> Option<Entry> {
        if self.ended {
            return None;
        }
        let (line, preset) = match self.parser.next() {
            Ok(Some((line, Ok(board)))) => (line, Ok(board)),
            Ok(Some((line, Err(mut fault)))) => {
                self.misfit = fault.take_misfit();
                (line, Err(fault.into_error(&self.name, line)))
            }
            Ok(None) if self.parser.found.has_boards => return None,
            Ok(None) => self.end(self.no_boards()),
            Err(halt) => self.end(halt),
        };
        Some(Entry { origin: Origin::new(self.name.clone(), line), preset })
    }

    fn no_boards(&self) -> Halt {
        let advice = "write each column's row, as in \"_ 4 _ 3 _ _ _ _\"";
        Halt::Barren(match self.parser.found.first_remarks.first() {
            Some((line, text)) => {
                Fault::new("a board", format!("no boards, only {}", quoted(text)), advice)
                    .at_line(*line)
            }
            None => Fault::new("a board", "no boards", advice).at_line(0),
        })
    }

    fn end(&mut self, halt: Halt) -> (u64, Result<Preset>) {
        (self.ended, self.is_barren) = (true, matches!(halt, Halt::Barren(_)));
        let line = if self.is_barren { 0 } else { self.parser.line() };
        let error = match halt {
            Halt::Io(error) => Error::io("read", Path::new(&*self.name))(error),
            Halt::Refused(fault) | Halt::Barren(fault) => fault.into_error(&self.name, line),
        };
        (line, Err(error))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Preset>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().map(|entry| entry.preset)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Reads text that holds exactly one board, in any form that a [`Reader`] takes.
///
/// ```
/// let preset: queenside::Preset = "8/8/8/3Q4/1Q6/8/8/8".parse()?;
/// assert_eq!(preset, "_ 4 _ 3 _ _ _ _".parse()?);
/// # Ok::<(), queenside::Error>(())
/// ```
impl FromStr for Preset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader::named("text", text.as_bytes(), ReadOptions::new());
        let first = reader.next().transpose()?;
        match (first, reader.next_entry()) {
            (Some(preset), None) => Ok(preset),
            (_, second) => {
                let line = second.map_or(0, |entry| entry.origin.line);
                Err(Fault::new("one board", "more", "use a Reader").into_error("text", line))
            }
        }
    }
}
