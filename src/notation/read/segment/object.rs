//! Finds the ends of bracketed values, and the members of an object, without building a tree.
//!
//! This takes Python's quotes, bare keys and trailing commas, which a JSON parser refuses, and its
//! memory does not grow with the number of values.

use std::ops::Range;

use super::Field;
use super::comment::{self, Comment};
use crate::notation::read::syntax::words::unquoted;

/// Follows brackets and quotes, one byte at a time.
#[derive(Default)]
pub struct Balance {
    depth: usize,
    quote: Option<u8>,
    escaped: bool,
    comment: Option<Comment>,
}

impl Balance {
    /// The place of the bracket that closes the first one seen, here or in an earlier call.
    pub fn find_close(&mut self, bytes: &[u8]) -> Option<usize> {
        bytes.iter().position(|&byte| self.step(byte) && self.depth == 0 && is_close(byte))
    }

    /// Takes one byte, and says whether it is syntax: in no string and no comment.
    #[inline]
    fn step(&mut self, byte: u8) -> bool {
        if self.comment.is_some() {
            self.comment.take_if(|comment| comment.ends_with(byte));
            return false;
        }
        if self.quote.is_some() {
            if byte == b'\n' || (self.quote == Some(byte) && !self.escaped) {
                self.quote = None;
            }
            self.escaped = byte == b'\\' && !self.escaped;
            return false;
        }
        match byte {
            b'"' | b'\'' => self.quote = Some(byte),
            _ if is_open(byte) => self.depth += 1,
            _ if is_close(byte) => self.depth = self.depth.saturating_sub(1),
            _ => self.comment = Comment::begun_by(byte),
        }
        self.comment.is_none()
    }
}

pub fn is_open(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

pub fn is_close(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

/// Whether what follows a `{` is a key, and not the first row of a list in braces.
pub fn has_key(inside: &[u8]) -> bool {
    let end =
        inside.iter().find(|&&byte| matches!(byte, b':' | b',') || is_open(byte) || is_close(byte));
    end == Some(&b':')
}

/// The members of an object that begins on `line`.
pub fn fields(object: &[u8], mut line: u64) -> impl Iterator<Item = Field> {
    let mut counted = 0;
    members(object).map(move |(name, value)| {
        line += memchr::memchr_iter(b'\n', &object[counted..value.start]).count() as u64;
        counted = value.start;
        let (text, is_string) = match &object[value] {
            [b'"' | b'\'', inside @ .., _] => (unescaped(inside), true),
            other => (String::from_utf8_lossy(other).into_owned(), false),
        };
        Field { name, text, is_string, line }
    })
}

/// Each key of an object, in lower case, and where its value lies.
fn members(object: &[u8]) -> impl Iterator<Item = (String, Range<usize>)> {
    let (mut balance, mut start, mut colon) = (Balance::default(), 1, None);
    object.iter().enumerate().filter_map(move |(at, &byte)| {
        let is_syntax = balance.step(byte);
        match (byte, balance.depth) {
            (b':', 1) if is_syntax => colon = colon.or(Some(at)),
            (b',', 1) | (b'}', 0) if is_syntax => {
                let (start, colon) = (std::mem::replace(&mut start, at + 1), colon.take()?);
                let key = String::from_utf8_lossy(comment::after(&object[start..colon]));
                let key = unquoted(&key).to_lowercase();
                let value = comment::after(&object[colon + 1..at]);
                let first = at - value.len();
                return Some((key, first..first + value.trim_ascii_end().len()));
            }
            _ => {}
        }
        None
    })
}

/// The text of a JSON string, given without its quotes.
pub fn unescaped(inside: &[u8]) -> String {
    let parse = || serde_json::from_slice(&[b"\"", inside, b"\""].concat()).ok();
    let parsed = inside.contains(&b'\\').then(parse).flatten();
    parsed.unwrap_or_else(|| String::from_utf8_lossy(inside).into_owned())
}
