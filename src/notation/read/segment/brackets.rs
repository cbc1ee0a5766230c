//! Lists in brackets, as JSON, Python, NumPy and C print them, on one line or many.
//!
//! Each innermost list is a segment, and so is each object, and each string in a list of strings.
//! Outer lists only group them, so a list of any number of boards streams.

use memchr::{memchr, memchr2};

use super::lines::{HEAD, Segmenter};
use super::long::Piece;
use super::object::{self, Balance, has_key, is_close, is_open};
use super::statement::Statement;
use super::{Body, Field, Place};
use crate::notation::limits::{MAX_DEPTH, MAX_MEMBERS};
use crate::notation::read::fault::{Halt, SyntaxError, quoted};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, is_surely_a_list};
use crate::notation::read::syntax::{chess, list, marks, plain, prose, words};

/// An outer list that is open.
pub struct Open {
    line: u64,
    has_strings: bool,
}

fn next_bracket(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| is_open(byte) || is_close(byte))
}

impl Segmenter<'_> {
    /// Takes the bracket with which the window begins: all that it holds, unless that is lists.
    pub(super) fn take_bracket(&mut self) -> Result<(), Halt> {
        let (line, bracket) = (self.text.line(), self.text.window()[0]);
        let place = match bracket {
            _ if !self.open.is_empty() => Place::Nested,
            b'(' => Place::Tuple,
            _ => Place::Bracketed,
        };
        if bracket == b'{' && has_key(&self.first_item()?[1..]) {
            return self.take_object(place);
        }
        self.text.advance(1);
        while self.take_comment_in_list(true)? {}
        if is_board_string(self.first_item()?) {
            return self.begin_list(line, true);
        }
        let mut length = match self.piece(next_bracket)? {
            Piece::Short(length) => length,
            Piece::Streamed(list) => {
                self.emit(line, place, list.map_or_else(Body::Broken, Body::Rows));
                let is_closed = self.text.window().first().is_some_and(|&byte| is_close(byte));
                return self.close(usize::from(is_closed));
            }
            Piece::Unended => return self.give_up(line, usize::MAX, "the end of the text"),
        };
        if is_open(self.text.window()[length]) {
            let before = prose::clean(&self.text.window()[..=length]);
            if list::without_types(&before) == before {
                let start = before.trim_start().lines().next().unwrap_or("");
                let is_cut = prose::is_mostly_rows(start) && words::split(start).count() > 2;
                return match is_cut {
                    true => self.give_up(line, length, "another list"),
                    false => self.begin_list(line, false),
                };
            }
            let mut balance = Balance::default();
            balance.find_close(b"[");
            match self.text.find_within_limit(|bytes| balance.find_close(bytes))? {
                Some(close) => length = close,
                None => return self.give_up(line, usize::MAX, "the end of the text"),
            }
        }
        let bodies = innermost(self.text.window(), length);
        self.text.advance(length);
        bodies.into_iter().for_each(|body| self.emit(line, place, body));
        self.close(1)
    }

    /// Takes the next thing in an outer list.
    pub(super) fn step_in_list(&mut self) -> Result<(), Halt> {
        let Some(&Open { line: opened, has_strings }) = self.open.last() else { return Ok(()) };
        if self.take_comment_in_list(false)? {
            return Ok(());
        }
        let is_next = |&byte: &u8| {
            is_open(byte) || is_close(byte) || (has_strings && matches!(byte, b'"' | b'\''))
        };
        let Some(length) = self.text.find_within_limit(|bytes| bytes.iter().position(is_next))?
        else {
            self.open.clear();
            return self.give_up(opened, usize::MAX, "the end of the text");
        };
        let (line, between) = (self.text.line(), between(&self.text.window()[..length]));
        self.text.advance(length);
        between.into_iter().for_each(|body| self.emit(line, Place::Nested, body));
        match self.text.window()[0] {
            byte if is_open(byte) => self.take_bracket(),
            byte if is_close(byte) => {
                self.open.pop();
                self.emit(self.text.line(), Place::Nested, Body::End);
                self.close(1)
            }
            quote => self.take_string(quote),
        }
    }

    fn begin_list(&mut self, line: u64, has_strings: bool) -> Result<(), Halt> {
        if self.open.len() == MAX_DEPTH {
            let expected = format!("at most {MAX_DEPTH} brackets within each other");
            return Err(
                SyntaxError::new(expected, "more", "check that the file holds boards").into()
            );
        }
        self.open.push(Open { line, has_strings });
        self.emit(line, Place::Nested, Body::Layout);
        Ok(())
    }

    /// Moves past a closing bracket of `length`, and the punctuation after the outermost one.
    fn close(&mut self, length: usize) -> Result<(), Halt> {
        self.text.advance(length);
        if self.open.is_empty() {
            self.end_statement(b",;.?)")?;
        }
        Ok(())
    }

    /// Makes a fault of a bracket that is not closed, and of its line, up to `most` bytes.
    fn give_up(&mut self, line: u64, most: usize, found: &str) -> Result<(), Halt> {
        self.text.advance(memchr(b'\n', self.text.window()).unwrap_or(0).min(most));
        self.emit(line, Place::Bracketed, Body::Broken(SyntaxError::unclosed(found)));
        self.close(0)
    }

    /// The text ahead, as far as it takes to see how a list begins.
    fn first_item(&mut self) -> Result<&[u8], Halt> {
        let ends = |&byte: &u8| byte == b',' || is_close(byte);
        let length = self.text.find(HEAD, |bytes| bytes.iter().position(ends))?;
        let window = self.text.window();
        Ok(&window[..length.map_or(window.len().min(HEAD), |length| length + 1)])
    }

    /// Takes a comment that only commas part from the latest bracket. It may hold whole lists.
    fn take_comment_in_list(&mut self, is_first: bool) -> Result<bool, Halt> {
        let is_more = |byte: &u8| !byte.is_ascii_whitespace() && *byte != b',';
        let Some(gap) = self.text.find(HEAD, |bytes| bytes.iter().position(is_more))? else {
            return Ok(false);
        };
        // In `[#, ., .]` it is a blocked square.
        if is_first && self.text.window()[gap] == b'#' {
            let item = prose::clean(self.first_item()?);
            if words::split(item.trim_end_matches([']', ')', '}'])).all(marks::are_marks) {
                return Ok(false);
            }
        }
        self.take_comment(gap)
    }

    fn take_object(&mut self, place: Place) -> Result<(), Halt> {
        let (line, mut balance) = (self.text.line(), Balance::default());
        // An object that begins a line at the top ends the one before it, so that one cut short in
        // a file of JSON lines spoils no other.
        let first = self.text.find_line_end(HEAD * HEAD)?.filter(|_| self.open.is_empty());
        let seen = first.map_or(0, |length| length + 3);
        let mut close = self.text.find(seen, |bytes| balance.find_close(bytes))?;
        if close.is_none() {
            let head = self.text.window().get(..seen).unwrap_or_default();
            if head.strip_suffix(b"\n{\"").is_some_and(|cut| !cut.trim_ascii_end().ends_with(b"["))
            {
                return self.give_up(line, usize::MAX, "another object");
            }
            balance = Balance::default();
            close = self.text.find_within_limit(|bytes| balance.find_close(bytes))?;
        }
        let Some(close) = close else {
            self.text.advance(self.text.window().len().saturating_sub(1));
            self.open.clear();
            return self.give_up(line, 0, "the end of the text");
        };
        let fields = object::fields(&self.text.window()[..=close], line);
        let fields: Vec<_> = fields.take(MAX_MEMBERS + 1).collect();
        if fields.len() > MAX_MEMBERS {
            let expected = format!("at most {MAX_MEMBERS} members in an object");
            return Err(SyntaxError::new(expected, "more", "write one board to a line").into());
        }
        self.text.advance(close);
        self.emit(line, place, Body::Record(fields));
        self.close(1)
    }

    fn take_string(&mut self, quote: u8) -> Result<(), Halt> {
        self.text.advance(1);
        let length =
            self.text.find_within_limit(|bytes| memchr2(quote, b'\n', bytes))?.unwrap_or(0);
        let (line, text) = (self.text.line(), object::unescaped(&self.text.window()[..length]));
        let body = match Statement::of_string(text.as_bytes(), line) {
            Some(fact) => Body::Statement(fact),
            None if text.contains(['\n', '[', '(']) => {
                Body::Record(vec![Field { name: "board".into(), text, is_string: true, line }])
            }
            None => Body::Text(prose::clean(text.as_bytes()).into_owned()),
        };
        self.emit(line, Place::Nested, body);
        self.text.advance((length + 1).min(self.text.window().len()));
        Ok(())
    }
}

/// Whether a list begins with a string that is a board or a row of a grid, and not one token.
fn is_board_string(head: &[u8]) -> bool {
    let [quote @ (b'"' | b'\''), rest @ ..] = head.trim_ascii_start() else { return false };
    let first = prose::clean(rest.split(|byte| byte == quote).next().unwrap_or(rest));
    let is_token = words::is_row(&first) && first.len() < LEAST_LIKELY_SIZE;
    // The head ends at a comma, which may be within the string.
    let is_whole = rest.contains(quote);
    !is_whole || (first.chars().nth(1).is_some() && !is_token && chess::square(&first).is_none())
}

/// What the first `length` bytes hold, which stand in brackets.
fn innermost(window: &[u8], length: usize) -> Vec<Body> {
    if let Some(rows) = plain::list(window, length, 32).filter(|rows| is_surely_a_list(rows)) {
        return vec![Body::Rows(rows)];
    }
    let text = prose::clean(&window[..length]);
    let lines: Vec<_> = text.split('\n').map(|line| prose::without_comment(line).trim()).collect();
    let text = list::without_types(&lines.join(" ")).into_owned();
    let body = |text: &str| {
        let text = text.trim();
        Body::Text(
            text.strip_suffix(',').filter(|rest| !rest.ends_with(',')).unwrap_or(text).into(),
        )
    };
    // MiniZinc parts the rows of a matrix with bars.
    match text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        Some(matrix) if matrix.contains(',') => {
            matrix.split('|').map(body).chain([Body::End]).collect()
        }
        _ => vec![body(&text)],
    }
}

/// What stands between lists: commas, a score, `array` or `dtype=int8`, or else a fault.
fn between(bytes: &[u8]) -> Option<Body> {
    if matches!(bytes.trim_ascii(), b"" | b",") && !bytes.trim_ascii_end().contains(&b'\n') {
        return None;
    }
    let text = prose::clean(bytes);
    let is_rows = words::split(&text).count() >= LEAST_LIKELY_SIZE && prose::is_mostly_rows(&text);
    Some(match is_rows || text.contains("...") {
        true => Body::Broken(SyntaxError::new(
            "a list",
            quoted(text.trim()),
            "print every board in full",
        )),
        false => Body::Layout,
    })
}
