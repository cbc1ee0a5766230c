//! The public face of the reader: the items of each source, as events.

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::block::Block;
use super::fault::{Halt, Parsed, SyntaxError, quoted};
use super::reading::{Item, Meaning};
use super::resolve::Resolver;
use super::source::{Opened, Source};
use super::{Content, Entry, Event, Origin, ReadOptions, Setting, Skip};
use crate::board::Preset;
use crate::error::{Error, Result};

/// The boards of files, folders, archives or a stream, one at a time.
///
/// It reads lists of rows, grids, chess squares, FEN, CSV, JSON, NumPy arrays, workbooks, and
/// CSPLib, MiniZinc and ASP instances, plain or compressed. A bad board is one `Err`, and reading
/// goes on after it. Input that has no board at all is an `Err` too.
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
    options: ReadOptions,
    waiting: VecDeque<Source<'a>>,
    pub(super) current: Option<Current<'a>>,
    /// Whether no event has been a board or an error, and the first file that was skipped.
    is_barren: bool,
    first_skipped: Option<Origin>,
}

/// The source that is being read.
pub(super) struct Current<'a> {
    pub resolver: Resolver<'a>,
    pub source: Origin,
    is_member: bool,
    has_boards: bool,
    first_text: Option<(u64, String)>,
    /// The line of the first list that was seen to count from 0, and from 1.
    pub first_of_base: [Option<u64>; 2],
}

impl<'a> Reader<'a> {
    /// Reads `input`, which needs no buffer around it.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self::of([Source::stream("input", input)], options)
    }

    /// Reads the file or the folder at `path`.
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        if path.is_dir() {
            return Ok(Self::of([Source::path(path)], options));
        }
        let file = File::open(path).map_err(Error::io("read", path))?;
        Ok(Self::of([Source::stream(&path.display().to_string(), file)], options))
    }

    /// Reads one source after another. One that cannot be read is an error, and reading goes on.
    pub fn of(sources: impl IntoIterator<Item = Source<'a>>, options: ReadOptions) -> Self {
        let waiting = sources.into_iter().collect();
        Self { options, waiting, current: None, is_barren: true, first_skipped: None }
    }

    /// Each board or error, with its place.
    pub fn entries(self) -> impl Iterator<Item = Entry> + use<'a> {
        self.events().filter_map(Event::into_entry)
    }

    /// All that the input holds, skipped lines too.
    ///
    /// ```
    /// use queenside::{Content, ReadOptions, Reader};
    ///
    /// let text = r#"{"id": 7, "puzzle": "1 _ _ _", "answer": "1 3 0 2"}"#;
    /// let event = Reader::new(text.as_bytes(), ReadOptions::new()).events().next().unwrap();
    /// assert!(matches!(event.content, Content::Board(board) if board.to_string() == "1 3 0 2"));
    /// assert_eq!(event.puzzle.unwrap()?.to_string(), "1 _ _ _");
    /// assert_eq!(event.origin.id().unwrap(), 7);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn events(mut self) -> impl Iterator<Item = Event> + use<'a> {
        std::iter::from_fn(move || self.next_event())
    }

    /// The next of the [`events`](Self::events).
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            if let Some(current) = &mut self.current
                && let Some(item) = current.resolver.next()
            {
                return Some(current.event(item));
            }
            if let Some(event) = self.next_source()? {
                return Some(event);
            }
        }
    }

    /// Ends the current source or opens the next, either of which may be an event.
    #[cold]
    fn next_source(&mut self) -> Option<Option<Event>> {
        if let Some(current) = self.current.take() {
            let event = current.end();
            match &event {
                Some(Event { origin, content: Content::Skipped(_), .. }) => {
                    self.first_skipped.get_or_insert_with(|| origin.clone());
                }
                _ => self.is_barren = false,
            }
            return Some(event);
        }
        let Some(source) = self.waiting.pop_front() else {
            let origin = self.first_skipped.take().filter(|_| self.is_barren)?;
            let error =
                Error::invalid(format!("found no boards in {origin} or any file beside it"));
            return Some(Some(Event::new(origin, Content::Halted(error))));
        };
        let (origin, is_member) = (Origin::new(source.name.as_str().into(), 0), source.is_member);
        self.is_barren &= !source.leaves_out_folders();
        match source.open(&self.options) {
            Ok(Opened::Members(all)) => {
                all.into_iter().rev().for_each(|one| self.waiting.push_front(one))
            }
            Ok(Opened::File(segments)) => {
                self.current = Some(Current {
                    resolver: Resolver::new(Block::new(segments, self.options, 0)),
                    source: origin,
                    is_member,
                    has_boards: false,
                    first_text: None,
                    first_of_base: [None; 2],
                });
            }
            Err(error) => {
                self.is_barren = false;
                return Some(Some(Event::new(origin, Content::Halted(error))));
            }
        }
        Some(None)
    }
}

impl Current<'_> {
    #[inline]
    fn event(&mut self, item: Item) -> Event {
        let Item { lines: [line, last_line], meaning, id, puzzle, mut note, base, .. } = item;
        let mut origin = self.source.at(line);
        origin.id = id;
        let placed = |board: Parsed<Preset>| {
            board.map_err(|fault| fault.into_error(self.source.name(), line))
        };
        let puzzle = puzzle.map(|puzzle| placed(Arc::unwrap_or_clone(puzzle)));
        self.has_boards |= !matches!(meaning, Meaning::Skipped(_));
        let mut misfit = None;
        let content = match meaning {
            Meaning::Board(Ok(board)) => {
                note = base.and_then(|base| self.note_base(base as usize, line)).or(note);
                Content::Board(board)
            }
            Meaning::Board(Err(mut fault)) => {
                misfit = fault.take_misfit();
                Content::Fault(fault.into_error(self.source.name(), line))
            }
            Meaning::Impossible => Content::Impossible,
            Meaning::Skipped(skip) => {
                if let (Skip::Text(text), None) = (&skip, &self.first_text) {
                    self.first_text = Some((line, text.clone()));
                }
                Content::Skipped(skip)
            }
        };
        Event { origin, last_line, content, puzzle, misfit, note }
    }

    /// Remarks on the first list that counts from another base than an earlier one.
    #[inline]
    fn note_base(&mut self, base: usize, line: u64) -> Option<String> {
        if self.first_of_base[base].is_some() {
            return None;
        }
        self.first_of_base[base] = Some(line);
        let (other, earlier) = (1 - base, self.first_of_base[1 - base]?);
        let setting = [Setting::ZeroBased, Setting::OneBased][other];
        Some(format!(
            "rows count from {base} here, but from {other} on line {earlier}; use {setting} to hold every board to that"
        ))
    }

    /// The event with which the source ends, if it ends early or has no boards.
    fn end(self) -> Option<Event> {
        let (block, name) = (self.resolver.block, self.source.name());
        let has_begun = self.has_boards || block.kept.count > 0;
        let advice = "write each column's row, as in \"_ 4 _ 3 _ _ _ _\"";
        let (line, error) = match (block.halt, self.first_text) {
            (None, _) if has_begun => return None,
            (Some(Halt::Io(error)), _) => {
                (block.end_line, Error::io("read", Path::new(name))(error))
            }
            (Some(Halt::Foreign(_)) | None, _) if self.is_member && !has_begun => {
                return Some(Event::new(self.source, Content::Skipped(Skip::File)));
            }
            (Some(Halt::Refused(fault) | Halt::Foreign(fault)), _) => {
                (block.end_line, fault.into_error(name, block.end_line))
            }
            (None, Some((line, text))) => {
                let found = format!("no boards, only {}", quoted(&text));
                (0, SyntaxError::new("a board", found, advice).into_error(name, line))
            }
            (None, None) => {
                (0, SyntaxError::new("a board", "no boards", advice).into_error(name, 0))
            }
        };
        Some(Event::new(self.source.at(line), Content::Halted(error)))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Preset>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_event())
            .find_map(Event::into_entry)
            .map(|entry| entry.preset)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.current.as_ref().map(|current| current.source.name());
        f.debug_struct("Reader").field("source", &source).finish_non_exhaustive()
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
        let source = Source::stream("text", text.as_bytes());
        let mut entries = Reader::of([source], ReadOptions::new()).entries();
        let first = entries.next().map(|entry| entry.preset).transpose()?;
        match (first, entries.next()) {
            (Some(preset), None) => Ok(preset),
            (_, second) => {
                let line = second.map_or(0, |entry| entry.origin.line);
                Err(SyntaxError::new("one board", "more", "use a Reader").into_error("text", line))
            }
        }
    }
}
