//! Follows brackets, strings and comments, to find the end of a value and the members of an object.
//!
//! This takes Python's quotes, bare keys and trailing commas, which a JSON parser refuses, and it
//! builds no tree, so its memory does not grow with the number of values.

use super::Field;
use crate::notation::read::syntax::words::unquoted;
use Within::*;

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Code,
    Quote(u8),
    Escape(u8),
    /// The first byte of a comment.
    Mark(u8),
    Line,
    /// A comment's first byte, how many are open, as those of ASP nest, and the latest byte.
    Block(u8, usize, u8),
}

#[derive(Default)]
pub struct Balance {
    depth: usize,
    within: Within,
}

impl Balance {
    /// Takes one byte, and says whether it leaves the text outside strings and comments.
    #[inline]
    pub fn step(&mut self, byte: u8) -> bool {
        self.within = match (self.within, byte) {
            (Code, b'"' | b'\'') => Quote(byte),
            (Code, b'%' | b'$' | b'#' | b'/') => Mark(byte),
            (Code, _) => {
                self.depth =
                    (self.depth + usize::from(is_open(byte))).saturating_sub(is_close(byte).into());
                Code
            }
            (Quote(_) | Escape(_) | Mark(_) | Line, b'\n') => Code,
            (Quote(quote), _) if byte == quote => Code,
            (Quote(quote), b'\\') => Escape(quote),
            (Quote(quote) | Escape(quote), _) => Quote(quote),
            (Mark(mark @ (b'%' | b'/')), b'*') => Block(mark, 1, 0),
            (Mark(_) | Line, _) => Line,
            (Block(mark, 1, b'*'), _) if byte == mark => Code,
            (Block(mark, depth, b'*'), _) if byte == mark => Block(mark, depth - 1, 0),
            (Block(b'%', depth, b'%'), b'*') => Block(b'%', depth + 1, 0),
            (Block(mark, depth, _), _) => Block(mark, depth, byte),
        };
        self.within == Code
    }

    /// Takes one byte, and says whether it closes the first bracket.
    pub fn closes(&mut self, byte: u8) -> bool {
        self.step(byte) && self.depth == 0 && is_close(byte)
    }
}

pub fn is_open(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

pub fn is_close(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

/// The text with spaces in place of its comments.
pub fn without_comments(text: &[u8]) -> String {
    let mut balance = Balance::default();
    let shown = |&byte: &u8| {
        let (before, _, after) = (balance.within, balance.step(byte), balance.within);
        let is_hidden = matches!(before, Block(..)) || matches!(after, Mark(_) | Line | Block(..));
        if is_hidden && byte != b'\n' { b' ' } else { byte }
    };
    String::from_utf8_lossy(&Vec::from_iter(text.iter().map(shown))).into_owned()
}

/// The members of an object that has no comments, and begins on `line`.
pub fn fields(object: &str, mut line: u64) -> impl Iterator<Item = Field> {
    let (mut balance, mut start, mut colon) = (Balance::default(), 1, None);
    object.bytes().enumerate().filter_map(move |(at, byte)| {
        line += u64::from(byte == b'\n');
        match (balance.step(byte).then_some(byte)?, balance.depth) {
            (b':', 1) => colon = colon.or(Some(at)),
            (b',', 1) | (b'}', 0) => {
                let (start, colon) = (std::mem::replace(&mut start, at + 1), colon.take()?);
                let (name, value) =
                    (unquoted(&object[start..colon]), object[colon + 1..at].trim_start());
                let line = line - value.matches('\n').count() as u64;
                let (is_string, value) = (value.starts_with(['"', '\'']), value.trim_end());
                let text = if is_string { unescaped(value) } else { value.into() };
                return Some(Field { name: name.to_lowercase(), text, is_string, line });
            }
            _ => {}
        }
        None
    })
}

/// The text of a string in JSON's quotes or Python's.
pub fn unescaped(string: &str) -> String {
    let inside = string.get(1..string.len() - 1).unwrap_or(string);
    let parsed = inside.contains('\\').then(|| serde_json::from_str(&format!("\"{inside}\"")));
    parsed.and_then(Result::ok).unwrap_or_else(|| inside.into())
}
