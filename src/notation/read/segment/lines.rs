//! The segmenter, and the text outside brackets: lines, comments and statements.

use std::collections::VecDeque;

use memchr::{memchr, memchr_iter};

use super::brackets::Open;
use super::comment::{self, Comment};
use super::long::Piece;
use super::object::{Balance, is_open};
use super::statement::{Start, Statement, Syntax};
use super::{Body, Place, Segment, opening};
use crate::notation::read::fault::{Halt, SyntaxError};
use crate::notation::read::source::Text;
use crate::notation::read::syntax::prose;

/// How much of a line shows whether it opens a bracket or a statement.
pub(super) const HEAD: usize = 512;
/// How far a quoted cell may go on past the end of its line.
const MAX_QUOTED: usize = 1 << 22;

pub struct Segmenter<'a> {
    pub text: Text<'a>,
    /// The delimiter of the table that is being read. Its rows stay whole.
    pub delimiter: Option<u8>,
    ready: VecDeque<Segment>,
    pub(super) open: Vec<Open>,
    /// Whether the text goes on in a line that has had a bracket or a statement.
    is_mid_line: bool,
    /// Whether statements have begun an instance, so that `q = [...]` belongs to it.
    is_in_instance: bool,
}

impl<'a> Segmenter<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let (ready, open) = (VecDeque::new(), Vec::new());
        Self { text, delimiter: None, ready, open, is_mid_line: false, is_in_instance: false }
    }

    /// Whether the window begins a line, and all before it has been handed out.
    #[inline]
    pub fn is_between_lines(&self) -> bool {
        self.ready.is_empty() && self.open.is_empty() && !self.is_mid_line
    }

    pub fn next(&mut self) -> Result<Option<Segment>, Halt> {
        while self.ready.is_empty() {
            if !self.open.is_empty() {
                self.step_in_list()?;
                continue;
            }
            let head = self.text.find_line_end(HEAD)?.unwrap_or(HEAD);
            if self.text.window().is_empty() {
                break;
            }
            self.step(head)?;
        }
        Ok(self.ready.pop_front())
    }

    /// Adds a segment from `line` to the line where the window begins.
    pub(super) fn emit(&mut self, line: u64, place: Place, body: Body) {
        let last_line = self.text.line();
        self.ready.push_back(Segment { last_line, place, ..Segment::new(line, body) });
    }

    /// Takes what begins in the first `head` bytes of the line.
    fn step(&mut self, head: usize) -> Result<(), Halt> {
        let (line, bytes) = (self.text.line(), &self.text.window()[..head]);
        if memchr(0, bytes).is_some() {
            let advice = "check that the file holds boards";
            return Err(Halt::Foreign(SyntaxError::new("text", "binary data", advice)));
        }
        let is_row = self.delimiter.is_some_and(|delimiter| bytes.contains(&delimiter));
        if comment::is_block(bytes.trim_ascii_start()) {
            self.take_comment(head - bytes.trim_ascii_start().len())?;
            return self.end_statement(b"").map(drop);
        }
        if is_row && !bytes.starts_with(b"{\"") {
            return self.take_line();
        }
        if let Some(start) = Start::of_statement(bytes, self.is_in_instance) {
            return self.take_statement(start);
        }
        let Some(at) = opening::find(bytes, self.is_mid_line) else { return self.take_line() };
        let label = prose::clean(&bytes[..at]).into_owned();
        if !label.trim().is_empty() {
            self.emit(line, Place::Beside, Body::Text(label));
        }
        self.text.advance(at);
        self.is_in_instance = false;
        self.take_bracket()
    }

    fn take_line(&mut self) -> Result<(), Halt> {
        let line = self.text.line();
        let place = if self.is_mid_line { Place::Beside } else { Place::Alone };
        let body = match self.piece(|bytes| memchr(b'\n', bytes))? {
            Piece::Short(length) => {
                let length = self.with_quoted_lines(length)?;
                let bytes = &self.text.window()[..length];
                let body = match prose::clean(bytes) {
                    text if !text.trim().is_empty() => Body::Text(text.into_owned()),
                    _ if String::from_utf8_lossy(bytes).contains('<') => Body::Layout,
                    _ => Body::Gap,
                };
                self.text.advance(length);
                body
            }
            Piece::Streamed(list) => list.map_or_else(Body::Broken, Body::Rows),
            Piece::Unended => Body::Gap,
        };
        self.emit(line, place, body);
        self.text.advance(self.text.window().len().min(1));
        self.is_mid_line = false;
        Ok(())
    }

    /// The length of a table's row, which goes on to later lines while a quoted cell is open.
    fn with_quoted_lines(&mut self, length: usize) -> Result<usize, Halt> {
        let Some(delimiter) = self.delimiter else { return Ok(length) };
        let line = &self.text.window()[..length];
        let opens_cell = |at: usize| at == 0 || line[at - 1] == delimiter;
        if memchr_iter(b'"', line).count().is_multiple_of(2)
            || !memchr_iter(b'"', line).any(opens_cell)
        {
            return Ok(length);
        }
        let mut is_quoted = false;
        let end = self.text.find(MAX_QUOTED, |bytes| {
            bytes.iter().position(|&byte| {
                is_quoted ^= byte == b'"';
                byte == b'\n' && !is_quoted
            })
        })?;
        Ok(end.unwrap_or(length))
    }

    /// Takes the comment that begins `at` bytes ahead, if one does.
    pub(super) fn take_comment(&mut self, at: usize) -> Result<bool, Halt> {
        let mark = self.text.window()[at];
        let Some(mut comment) = Comment::begun_by(mark) else { return Ok(false) };
        self.text.advance(at + 1);
        let line = self.text.line();
        let last = self
            .text
            .find_within_limit(|bytes| bytes.iter().position(|&byte| comment.ends_with(byte)))?;
        let unclosed = || {
            let expected = format!("*{} to close the comment", char::from(mark));
            let advice = "close it, or put a space before the * if it is a comment of one line";
            SyntaxError::new(expected, "the end of the text", advice)
        };
        self.text.advance(last.ok_or_else(unclosed)?);
        self.emit(line, Place::Beside, Body::Layout);
        self.text.advance(1);
        Ok(true)
    }

    fn take_statement(&mut self, start: Start) -> Result<(), Halt> {
        let line = self.text.line();
        self.text.advance(start.length);
        let length = self.find_value()?;
        let value = length.map(|length| self.text.window()[..length].to_vec());
        let value_line = self.text.line();
        self.text.advance(length.unwrap_or(self.text.window().len().saturating_sub(1)));
        let last_line = self.text.line();
        let ending =
            self.end_statement(if start.syntax == Syntax::Fact { b";.," } else { b";." })?;
        let statement = Statement { start, value, value_line, ending };
        self.is_in_instance = statement
            .start
            .key()
            .is_some_and(|key| self.is_in_instance || key.is_list() || statement.is_formal());
        self.ready
            .push_back(Segment { last_line, ..Segment::new(line, Body::Statement(statement)) });
        Ok(())
    }

    /// Moves to the next value, and finds its length: one word, or up to its closing bracket.
    fn find_value(&mut self) -> Result<Option<usize>, Halt> {
        let text = &mut self.text;
        let is_more = |byte: &u8| !byte.is_ascii_whitespace();
        let Some(gap) = text.find_within_limit(|bytes| bytes.iter().position(is_more))? else {
            return Ok(None);
        };
        text.advance(gap);
        let ends_word = |byte: &u8| is_open(*byte) || b" \t\n;,%$/".contains(byte);
        let Some(word) = text.find_within_limit(|bytes| bytes.iter().position(ends_word))? else {
            return Ok(None);
        };
        if !is_open(text.window()[word]) {
            return Ok(Some(word - usize::from(text.window()[..word].ends_with(b"."))));
        }
        let mut balance = Balance::default();
        Ok(text.find_within_limit(|bytes| balance.find_close(bytes))?.map(|close| close + 1))
    }

    /// Moves past spaces, any of `marks`, and the end of the line. Gives the first mark.
    pub(super) fn end_statement(&mut self, marks: &[u8]) -> Result<Option<u8>, Halt> {
        let is_more = |byte: &u8| !marks.contains(byte) && !b" \t".contains(byte);
        let length = self.text.find(HEAD, |bytes| bytes.iter().position(is_more))?.unwrap_or(0);
        let window = self.text.window();
        let mark = window[..length].trim_ascii().first().copied();
        self.is_mid_line = window.get(length) != Some(&b'\n');
        self.text.advance(length + usize::from(!self.is_mid_line));
        Ok(mark)
    }
}
