//! Streams a plain list that is too long to hold, straight into its rows.

use super::lines::{HEAD, Segmenter};
use crate::board::MAX_SIZE;
use crate::notation::read::fault::{Halt, Parsed, SyntaxError};
use crate::notation::read::rows;
use crate::notation::read::syntax::plain::{self, Scanner};
use crate::notation::read::syntax::{label, prose};

/// Text is streamed in slices of this many bytes, once it is longer than one.
const SLICE: usize = 1 << 16;

/// The text up to a line end or a bracket.
pub(super) enum Piece {
    /// So many bytes, at the start of the window.
    Short(usize),
    /// A plain list. The window now begins just after it.
    Streamed(Parsed<Vec<u32>>),
    /// The text ended first.
    Unended,
}

impl Segmenter<'_> {
    /// The text up to the first place that `end` finds.
    pub(super) fn piece(&mut self, end: fn(&[u8]) -> Option<usize>) -> Result<Piece, Halt> {
        if let Some(length) = self.text.find(SLICE, end)? {
            return Ok(Piece::Short(length));
        }
        if let Some(label) = self.text.window().get(..SLICE).and_then(plain_start) {
            self.text.advance(label);
            return self.stream(end);
        }
        Ok(self.text.find_within_limit(end)?.map_or(Piece::Unended, Piece::Short))
    }

    fn stream(&mut self, end: fn(&[u8]) -> Option<usize>) -> Result<Piece, Halt> {
        let (start, mut scanner) = (self.text.offset(), Scanner::with_capacity(0));
        loop {
            let last = self.text.find(SLICE, end)?;
            let window = self.text.window();
            let Some(slice) = last.map(|length| &window[..length]).or(window.get(..SLICE)) else {
                return Ok(Piece::Unended);
            };
            let length = last.unwrap_or_else(|| whole_tokens(slice));
            let before = scanner.rows.len();
            let token = match scanner.scan(window, 0..length) {
                Err(token) => Some(token),
                Ok(()) => (last.is_none() && scanner.rows.len() == before).then_some(slice),
            };
            if let Some(token) = token {
                let fault =
                    SyntaxError::not_a_row(&String::from_utf8_lossy(token), scanner.rows.len());
                return self.skip_rest(start, end).map(|()| Piece::Streamed(Err(fault)));
            }
            self.text.advance(length);
            self.text.admit_list(self.text.offset() - start)?;
            if scanner.rows.len() > MAX_SIZE as usize {
                return Err(rows::bad_size("more columns").into());
            }
            if last.is_some() {
                let list = scanner.is_even().then_some(scanner.rows);
                return Ok(Piece::Streamed(list.ok_or_else(SyntaxError::uneven)));
            }
        }
    }

    /// Passes over what is left of a spoiled list that began at `start`.
    fn skip_rest(&mut self, start: u64, end: fn(&[u8]) -> Option<usize>) -> Result<(), Halt> {
        loop {
            let last = self.text.find(SLICE, end)?;
            let length = last.unwrap_or(self.text.window().len().min(SLICE));
            self.text.advance(length);
            self.text.admit_list(self.text.offset() - start)?;
            if last.is_some() || length == 0 {
                return Ok(());
            }
        }
    }
}

/// The length of the label, if the slice begins a plain list.
fn plain_start(slice: &[u8]) -> Option<usize> {
    let label = str::from_utf8(&slice[..HEAD]).ok().map(|head| label::split(head).0)?;
    let mut scanner = Scanner::with_capacity(0);
    let is_plain =
        scanner.scan(slice, label.len()..whole_tokens(slice)).is_ok() && scanner.is_even();
    (is_plain && !scanner.rows.is_empty() && !prose::is_comment(label)).then_some(label.len())
}

/// The length of the slice without a token that its end may cut.
fn whole_tokens(slice: &[u8]) -> usize {
    slice.iter().rposition(|&byte| plain::is_separator(byte)).map_or(0, |last| last + 1)
}
