//! Tells a bracket that opens data from one in a sentence, a log's tag or a drawn grid.

use std::ops::Range;

use super::brackets::bracket;
use super::{Parser, is_surely_a_list};
use crate::notation::read::forms::grid_row::{self, Row};
use crate::notation::read::forms::object::{is_close, is_open};
use crate::notation::read::forms::plain::Scanner;
use crate::notation::read::forms::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::forms::{label, list, numpy, prose};

impl Parser<'_> {
    /// Moves to the bracket or past the tag with which the first `head` bytes begin, if they do.
    pub(super) fn take_opening(&mut self, head: usize) -> bool {
        let bytes = &self.text.window()[..head];
        if let Some(length) = matrix_label(bytes) {
            self.text.advance(length);
            return true;
        }
        if is_plain_json(bytes) {
            self.brackets.is_starting = true;
            return true;
        }
        let is_colour = |at: usize| bytes[..at].ends_with(b"\x1b");
        let Some(at) = (0..head).find(|&at| is_open(bytes[at]) && !is_colour(at)) else {
            return false;
        };
        let (label, rest) = (prose::clean(&bytes[..at]), prose::clean(&bytes[at..]));
        let label = label.trim();
        if let (Some(length), "") = (tag(&bytes[at..]), label) {
            if !self.take_vector(at..at + length, head) {
                self.text.advance(at + length);
            }
            return true;
        }
        // MiniZinc puts the range of the indices first: `array1d(1..4, [2, 4, 1, 3])`.
        let is_array = label.ends_with("array1d") && !prose::is_comment(label);
        if let Some(list) = memchr::memchr(b'[', bytes).filter(|_| is_array) {
            self.text.advance(list);
            self.brackets.is_starting = true;
            return true;
        }
        let is_cells = rest.contains("][") || rest.contains("] [");
        if is_cells
            && Row::parse(rest.rsplit_once(']').map_or("", |cut| &rest[..=cut.0.len()]), 0)
                .is_some()
        {
            return false;
        }
        self.brackets.is_starting = opens_data(label, &rest);
        if self.brackets.is_starting {
            self.text.advance(at);
        }
        self.brackets.is_starting
    }

    /// Takes a line of a vector as R wraps it, where `tag` is the place of the line's first row.
    fn take_vector(&mut self, tag: Range<usize>, head: usize) -> bool {
        let (window, mut scanner) = (self.text.window(), Scanner::with_capacity(0));
        if window.get(head) != Some(&b'\n') || scanner.scan(window, tag.end..head).is_err() {
            return false;
        }
        let is_at = |place: usize| window[tag.clone()] == *format!("[{place}]").as_bytes();
        match &mut self.pending.vector {
            Some((_, rows)) if is_at(rows.len() + 1) => rows.extend(scanner.rows),
            _ if is_at(1) && is_surely_a_list(&scanner.rows) => {
                self.pending.make_way(&mut self.found);
                self.pending.vector = Some((self.text.line(), scanner.rows));
            }
            _ => return false,
        }
        self.text.advance_line(head);
        true
    }
}

/// The length of the header `[,1] [,2]` or the label `[3,]` with which R prints a matrix.
#[inline]
fn matrix_label(line: &[u8]) -> Option<usize> {
    let rest = line.trim_ascii_start().strip_prefix(b"[")?;
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &rest[digits..] {
        [b',', b']', b' ', row @ ..] if digits > 0 => Some(line.len() - row.len()),
        after if digits == 0 && after.starts_with(b",1] ") && after.ends_with(b"]") => {
            Some(line.len())
        }
        _ => None,
    }
}

/// Whether the line begins as `[12,` or `{"` does, which needs no closer look.
fn is_plain_json(line: &[u8]) -> bool {
    match line {
        [b'[', rest @ ..] => rest.iter().find(|byte| !byte.is_ascii_digit()) == Some(&b','),
        _ => line.starts_with(b"{\""),
    }
}

/// The length of a tag such as `[INFO]`, `[12:00:01]` or `(1)` that has more after it.
fn tag(bytes: &[u8]) -> Option<usize> {
    let close = 1 + bracket(&bytes[1..]).filter(|&at| is_close(bytes[1 + at]))?;
    let (inside, after) = (&bytes[1..close], bytes[close + 1..].trim_ascii_start());
    let is_brief = !inside.iter().any(|byte| b",\"'".contains(byte))
        && inside.split(|&byte| byte == b' ').count() <= 2;
    (is_brief && after.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'))
        .then_some(close + 1)
}

/// Whether the bracket that begins `rest` opens data, and not an aside in a sentence.
fn opens_data(label: &str, rest: &str) -> bool {
    let inside = rest.trim_start_matches(['[', '(', '{', ' ', '\t']);
    let first_list = inside.split([']', ')', '}']).next().unwrap_or(inside);
    let stem = label.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '.');
    let is_call = ["array", "tensor", "list", "vec!"].iter().any(|name| label.ends_with(name));
    let is_label = label.is_empty()
        || label.ends_with([':', '=', '>'])
        || (list::is_number(label) && list::begins_with_rows(first_list, LEAST_LIKELY_SIZE))
        || (label.ends_with(['.', ')']) && list::is_number(&label[..label.len() - 1]))
        || (is_call && (stem.is_empty() || stem.ends_with([' ', '='])))
        || (rest.starts_with('[')
            && label::names_a_board(label)
            && !label.contains([',', '"', '\t', ';']));
    let words = list::words(first_list).count();
    let is_data = words == 0
        || inside.starts_with(['"', '\''])
        || rest.starts_with('{')
        || inside.starts_with("array(")
        || numpy::has_scalars(rest)
        || grid_row::joined(first_list, 0).is_some()
        || prose::is_mostly_rows(first_list)
        || first_list.contains(',')
            && !first_list.contains(|letter: char| letter.is_ascii_alphabetic())
        || (words > 1 && list::words(first_list).all(|word| word.len() <= 5));
    let is_likely = label::names_a_board(label)
        || numpy::has_scalars(rest)
        || is_call
        || (words == 0 && first_list == inside)
        || words >= LEAST_LIKELY_SIZE;
    is_label && is_data && is_likely && !prose::is_comment(label) && !label::hides_a_board(label)
}
