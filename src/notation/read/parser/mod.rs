//! Walks the text, and decides which form each part of it has.
//!
//! Each step takes one line, one bracket or one statement. A plain list of rows is tried first, and
//! costs one pass. Forms that span lines gather in `Pending` until something else begins.

mod brackets;
mod comments;
mod header;
mod line;
mod long;
mod objects;
mod opening;
mod pending;
mod skim;
mod statements;

use memchr::memchr;

use super::ReadOptions;
use super::bytes::Text;
use super::fault::{Fault, Halt, Parsed};
use super::forms::plain::{self, Scanner};
use super::forms::table::Table;
use super::forms::{cell, list};
use super::found::Found;
use crate::board::{EMPTY, Preset};
use crate::notation::limits::{MAX_IDLE_REMARKS, MAX_IDLE_STEPS, MAX_TEXT};
use long::Piece;
use pending::Pending;

/// How much of a line shows whether it opens a bracket or a statement.
const HEAD: usize = 256;

pub(super) struct Parser<'a> {
    text: Text<'a>,
    pub found: Found,
    pending: Pending,
    table: Option<Table>,
    brackets: brackets::Open,
    /// Reads the boards within an object, before this parser goes on.
    inner: Option<Box<Parser<'a>>>,
    /// How many objects lie around this parser's text.
    object_depth: usize,
    /// The line on which a bracket or statement ended. Words after that are a remark.
    tail_line: u64,
    /// The steps since the latest board, and the offset of its end.
    idle: (u32, u64),
    ended: bool,
    /// Why the text ended early, to be told after the boards that came before.
    halt: Option<Halt>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: Text<'a>, options: ReadOptions) -> Self {
        Self {
            text,
            found: Found::new(options),
            pending: Pending::default(),
            table: None,
            brackets: brackets::Open::default(),
            inner: None,
            object_depth: 0,
            tail_line: 0,
            idle: (0, 0),
            ended: false,
            halt: None,
        }
    }

    pub(super) fn line(&self) -> u64 {
        self.text.line()
    }

    /// The next board with its first line. Nothing follows a halt.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(u64, Parsed<Preset>)>, Halt> {
        loop {
            if let Some(board) = self.found.ready.pop_front() {
                self.idle = (0, self.text.offset());
                return Ok(Some(board));
            }
            if self.ended {
                return self.halt.take().map_or(Ok(None), Err);
            }
            if let Err(halt) = self.step() {
                self.found.end_couples();
                (self.halt, self.ended) = (Some(halt), true);
            }
        }
    }

    fn step(&mut self) -> Result<(), Halt> {
        if let Some(inner) = self.inner.take() {
            return self.step_within(inner);
        }
        self.idle.0 += 1;
        if self.idle.0 > MAX_IDLE_STEPS || self.text.offset() - self.idle.1 > MAX_TEXT as u64 {
            return Err(self.too_idle());
        }
        if self.brackets.is_open() {
            return self.step_in_brackets();
        }
        let short = self.text.find_line_end(HEAD)?;
        if self.text.window().is_empty() {
            self.ended = true;
            self.pending.finish(&mut self.found);
            return Ok(());
        }
        if short.is_some_and(|length| self.take_plain_line(length)) {
            return Ok(());
        }
        let head = short.unwrap_or(HEAD);
        if self.take_block_comment(head)? || self.take_statement(head)? || self.take_opening(head) {
            return Ok(());
        }
        self.take_line()
    }

    /// Takes a line of `length` bytes if it is a plain list, and can be nothing else.
    #[inline]
    fn take_plain_line(&mut self, length: usize) -> bool {
        let (window, line) = (self.text.window(), self.text.line());
        if length == 0 {
            self.take_gap();
            self.text.advance_line(0);
            return true;
        }
        let guess = self.found.latest_size.unwrap_or(0).min(length);
        let mut scanner = Scanner::with_capacity(guess);
        let scanned = scanner.scan(window, plain::numbering(&window[..length])..length);
        let is_regular = scanned.is_ok() && !scanner.after_comma && scanner.is_even();
        let rows = scanner.rows;
        let is_plain = is_regular
            && is_surely_a_list(&rows)
            && cell::printed_index(&window[..length]).is_none()
            && !(list::counts_up(&rows) && header::is_padded(&window[..length]))
            && self.table.as_ref().is_none_or(|table| table.is_all_board(rows.len()));
        if is_plain {
            self.pending.push_list(line, rows, &mut self.found);
            self.text.advance_line(length);
        }
        is_plain
    }

    fn take_line(&mut self) -> Result<(), Halt> {
        let line = self.text.line();
        match self.piece(|bytes| memchr(b'\n', bytes))? {
            Piece::Short(length) if length >= HEAD && self.take_plain_line(length) => {}
            Piece::Short(length) => {
                let bytes = self.text.window()[..length].to_vec();
                if memchr(0, &bytes).is_some() {
                    let fault =
                        Fault::new("text", "binary data", "check that the file holds boards");
                    return Err(self.halt_for(fault));
                }
                self.text.advance_line(length);
                let text = super::forms::prose::clean(&bytes);
                if !self.take_header(&text)? {
                    self.classify(&text, line);
                }
            }
            Piece::Streamed(list) => self.push_parsed_list(line, list),
            Piece::Unended => self.text.advance(self.text.window().len()),
        }
        Ok(())
    }

    /// An empty line also ends a table that only spaces lay out.
    fn take_gap(&mut self) {
        self.table.take_if(|table| table.is_spaced());
        self.pending.push_gap(&mut self.found);
    }

    fn push_parsed_list(&mut self, line: u64, list: Parsed<Vec<u32>>) {
        match list {
            Ok(rows) => self.pending.push_list(line, rows, &mut self.found),
            Err(fault) => self.push(line, Err(fault)),
        }
    }

    fn push(&mut self, line: u64, board: Parsed<Preset>) {
        self.pending.make_way(&mut self.found);
        self.found.push(line, board);
    }

    #[cold]
    fn too_idle(&self) -> Halt {
        let expected = format!(
            "a board within {} MB, {MAX_IDLE_STEPS} lines or brackets, and {MAX_IDLE_REMARKS} lines of words",
            MAX_TEXT / 1_000_000
        );
        self.halt_for(Fault::new(expected, "none", "check that the file holds boards"))
    }

    fn halt_for(&self, fault: Fault) -> Halt {
        let has_begun = self.found.has_boards || self.pending.has_content();
        if has_begun { Halt::Refused(fault) } else { Halt::Barren(fault) }
    }
}

/// Whether the list could not also be a row of a matrix, or an empty row of a grid with its number.
#[inline]
fn is_surely_a_list(rows: &[u32]) -> bool {
    let [_, inner @ .., _] = rows else { return false };
    inner.iter().any(|&row| row != EMPTY) && rows.iter().any(|&row| row > 1)
}
