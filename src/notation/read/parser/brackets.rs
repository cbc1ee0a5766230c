//! Lists in brackets, as JSON, Python, NumPy and C print them, on one line or many.
//!
//! Each innermost list is read as if it were a line, and so is each string in a list of strings.
//! Outer lists only group them, so a list of any number of boards streams.

use super::long::Piece;
use super::{HEAD, Parser, is_surely_a_list};
use crate::board::EMPTY;
use crate::notation::limits::MAX_DEPTH;
use crate::notation::read::fault::{Fault, Halt, quoted};
use crate::notation::read::forms::grid_row::{self, Row};
use crate::notation::read::forms::object::{Balance, has_key, is_close, is_open, unescaped};
use crate::notation::read::forms::plain::{self, Scanner};
use crate::notation::read::forms::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::forms::{chess, list, numpy, prose};

/// The brackets that are open.
#[derive(Default)]
pub(super) struct Open {
    /// The line of each.
    lines: Vec<u64>,
    /// Whether the latest bracket opened a list, which may so be an innermost one.
    is_fresh: bool,
    /// Whether the window begins at the first bracket.
    pub is_starting: bool,
    /// Whether the window is within an innermost list of strings.
    has_strings: bool,
}

impl Open {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.is_starting || !self.lines.is_empty()
    }
}

pub(super) fn bracket(bytes: &[u8]) -> Option<usize> {
    let open = memchr::memchr3(b'[', b'(', b'{', bytes);
    memchr::memchr3(b']', b')', b'}', &bytes[..open.unwrap_or(bytes.len())]).or(open)
}

/// Looks at a few bytes first, so that short lists never pay for a search through a long window.
fn next_bracket(bytes: &[u8]) -> Option<usize> {
    let mut chunks = bytes.chunks(HEAD).enumerate();
    chunks.find_map(|(index, chunk)| Some(index * HEAD + bracket(chunk)?))
}

impl Parser<'_> {
    pub(super) fn step_in_brackets(&mut self) -> Result<(), Halt> {
        if self.brackets.has_strings {
            return self.take_string();
        }
        if self.take_comment_between()? {
            return Ok(());
        }
        let is_fresh = std::mem::take(&mut self.brackets.is_fresh);
        let line = self.brackets.lines.last().copied().unwrap_or(0);
        if is_fresh && self.begins_with_strings()? {
            self.brackets.has_strings = true;
            return Ok(());
        }
        self.brackets.is_starting = false;
        match self.piece(next_bracket)? {
            Piece::Short(length) => {
                match (is_fresh, is_close(self.text.window()[length])) {
                    (true, true) => self.take_innermost(length, line),
                    (true, false) if numpy::opens_scalar(&self.text.window()[..=length]) => {
                        return self.unwrap_scalars();
                    }
                    (_, closes) => self.take_between(length, is_fresh, closes),
                }
                self.text.advance(length);
            }
            Piece::Streamed(list) => self.push_parsed_list(line, list),
            Piece::Unended => self.text.advance(self.text.window().len()),
        }
        self.take_bracket(line)
    }

    fn take_bracket(&mut self, line: u64) -> Result<(), Halt> {
        match self.text.window().first().copied() {
            None => {
                self.brackets = Open::default();
                self.push(line, Err(Fault::unclosed("the end of the text")));
                return Ok(());
            }
            Some(b'{') if self.begins_with_key()? => self.take_object()?,
            Some(byte) if is_open(byte) => {
                if self.brackets.lines.len() == MAX_DEPTH {
                    let expected = format!("at most {MAX_DEPTH} brackets within each other");
                    return Err(
                        Fault::new(expected, "more", "check that the file holds boards").into()
                    );
                }
                self.brackets.lines.push(self.text.line());
                self.brackets.is_fresh = true;
                self.text.advance(1);
            }
            Some(_) => {
                self.brackets.lines.pop();
                self.text.advance(1);
            }
        }
        if self.brackets.lines.is_empty() {
            self.end_statement(b",;.?)")?;
        }
        Ok(())
    }

    /// Rewrites the innermost list without its `np.int64(...)`, for the next step to read.
    fn unwrap_scalars(&mut self) -> Result<(), Halt> {
        let mut balance = Balance::default();
        balance.find_close(b"[");
        let close = self.find_within_limit(|bytes| balance.find_close(bytes))?;
        let length = close.unwrap_or(self.text.window().len());
        self.brackets.is_fresh = numpy::blank_scalars(&mut self.text.window_mut()[..length]);
        Ok(())
    }

    fn begins_with_key(&mut self) -> Result<bool, Halt> {
        self.text.find(HEAD, |bytes| bytes.iter().position(|byte| b":,}".contains(byte)))?;
        let window = self.text.window();
        Ok(has_key(&window[1..window.len().min(HEAD)]))
    }

    /// Whether the list holds strings that are each a board or a row of a grid, and not one token.
    fn begins_with_strings(&mut self) -> Result<bool, Halt> {
        self.text
            .find(HEAD, |bytes| bytes.iter().position(|&byte| byte == b',' || is_close(byte)))?;
        let window = self.text.window();
        let [quote @ (b'"' | b'\''), rest @ ..] =
            window[..window.len().min(HEAD)].trim_ascii_start()
        else {
            return Ok(false);
        };
        let first = prose::clean(rest.split(|byte| byte == quote).next().unwrap_or(rest));
        let is_token = plain::row(first.as_bytes()).is_some() && first.len() < LEAST_LIKELY_SIZE;
        let is_square = chess::square(&first).is_some();
        Ok(first.chars().nth(1).is_some() && !is_token && !is_square)
    }

    fn take_string(&mut self) -> Result<(), Halt> {
        let next = |byte: &u8| matches!(byte, b'"' | b'\'') || is_open(*byte) || is_close(*byte);
        let gap = self.find_within_limit(|bytes| bytes.iter().position(next))?;
        self.text.advance(gap.unwrap_or(self.text.window().len()));
        let Some(&quote @ (b'"' | b'\'')) = self.text.window().first() else {
            self.brackets.has_strings = false;
            self.pending.end_lines(&mut self.found);
            return self.take_bracket(self.brackets.lines.last().copied().unwrap_or(0));
        };
        self.text.advance(1);
        let length = self.find_within_limit(|bytes| memchr::memchr2(quote, b'\n', bytes))?;
        let (length, line) = (length.unwrap_or(0), self.text.line());
        let string = unescaped(&self.text.window()[..length]);
        self.text.advance((length + 1).min(self.text.window().len()));
        if string.is_empty() {
            self.push(line, Err(Fault::empty_list()));
        }
        self.classify_content(&prose::clean(&string), line);
        Ok(())
    }

    fn take_innermost(&mut self, length: usize, line: u64) {
        let window = self.text.window();
        let mut scanner = Scanner::with_capacity(self.found.latest_size.unwrap_or(0).min(length));
        let is_plain = scanner.scan(window, 0..length).is_ok();
        let is_nested = self.brackets.lines.len() > 1;
        let may_be_pair = is_plain && (is_nested || window[length] == b')');
        match scanner.rows[..] {
            [first, second] if may_be_pair && first.max(second) != EMPTY => {
                self.pending.push_pair(line, [first, second], is_nested, &mut self.found);
            }
            ref rows if is_plain && (is_surely_a_list(rows) || rows.len() == 1) => {
                self.pending.push_list(line, scanner.rows, &mut self.found);
            }
            _ => {
                let lines = window[..length].split(|&byte| byte == b'\n').map(prose::clean);
                let mut text = String::new();
                for part in lines {
                    text.push_str(prose::without_comment(&part).trim());
                    text.push(' ');
                }
                let text = text.trim();
                self.take_punctuated(
                    text.strip_suffix(',').filter(|rest| !rest.ends_with(',')).unwrap_or(text),
                    line,
                );
            }
        }
    }

    /// Takes an innermost list that is not plain. Within brackets, nothing is a remark.
    fn take_punctuated(&mut self, text: &str, line: u64) {
        if text.is_empty() {
            return self.push(line, Err(Fault::empty_list()));
        }
        // MiniZinc parts the rows of a matrix with bars.
        let framed = text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        if let Some(matrix) = framed.filter(|inside| inside.contains(',')) {
            matrix.split('|').for_each(|row| self.take_punctuated(row.trim(), line));
            return self.pending.end_lines(&mut self.found);
        }
        if let Some(pairs) = list::joined_pairs(text) {
            self.pending.make_way(&mut self.found);
            return self.found.push_pairs(line, &pairs);
        }
        let text = &text
            .replace("True", "1")
            .replace("true", "1")
            .replace("False", "0")
            .replace("false", "0");
        if let Some(row) = Row::parse(text, line) {
            self.pending.push_row(row, &mut self.found);
        } else if let Some(rows) = grid_row::joined(text, line) {
            rows.into_iter().for_each(|row| self.pending.push_row(row, &mut self.found));
            self.pending.end_lines(&mut self.found);
        } else if let Some(board) = chess::squares(text, &self.found.options) {
            self.push(line, board);
        } else {
            self.push_parsed_list(line, list::parse(text, None));
        }
    }

    /// Checks what stands between lists: commas, but also such as `array` or `dtype=int8`.
    fn take_between(&mut self, length: usize, is_fresh: bool, closes: bool) {
        let (text, line) = (prose::clean(&self.text.window()[..length]), self.text.line());
        let is_rows = list::words(&text).nth(1).is_some() && prose::is_mostly_rows(&text);
        if is_rows && is_fresh {
            self.brackets.lines.pop();
            self.push(line, Err(Fault::unclosed("another list")));
        } else if is_rows || text.contains("...") {
            let fault = Fault::new("a list", quoted(text.trim()), "print every board in full");
            self.push(line, Err(fault));
        }
        if closes {
            self.pending.end_lines(&mut self.found);
        }
    }
}
