//! How statements look in Essence, MiniZinc and ASP.

use std::fmt;

use super::object::is_open;
use crate::notation::read::instance::Key;
use crate::notation::read::rows::LEAST_LIKELY_SIZE;

/// `letting n = 8`, `row = [1, 2];` or `block(1,1).`
pub struct Statement {
    pub start: Start,
    /// None if the text ended first.
    pub value: Option<Vec<u8>>,
    pub value_line: u64,
    /// The mark after the value.
    pub ending: Option<u8>,
}

/// How a statement begins.
pub struct Start {
    /// In lower case.
    pub name: String,
    /// All that stands before the value.
    text: String,
    /// The bytes of that text.
    pub length: usize,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Letting,
    Assignment,
    Fact,
}

impl Statement {
    /// The fact that a string such as `queen(1,3)` holds.
    pub fn of_string(text: &[u8], line: u64) -> Option<Self> {
        let start =
            Start::of_statement(text, false).filter(|start| start.syntax == Syntax::Fact)?;
        let value = Some(text[start.length..].to_vec());
        Some(Self { start, value, value_line: line, ending: Some(b',') })
    }

    /// Whether the syntax shows that this is data. A bare `N = 8` may be only a title.
    pub fn is_formal(&self) -> bool {
        self.ending.is_some() || self.start.syntax != Syntax::Assignment
    }
}

impl Start {
    pub fn parse(head: &[u8]) -> Option<Self> {
        let text = head.trim_ascii_start();
        let keyword = text.strip_prefix(b"letting ").or(text.strip_prefix(b"#const "));
        let text = keyword.unwrap_or(text).trim_ascii_start();
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        let (name, rest) = text.split_at(text.iter().take_while(is_name).count());
        let (rest, syntax) = match rest.trim_ascii_start() {
            _ if !name.first()?.is_ascii_alphabetic() => return None,
            [b'=', rest @ ..] | [b'b', b'e', rest @ ..] if keyword.is_some() => {
                (rest, Syntax::Letting)
            }
            [b'=', rest @ ..] => (rest, Syntax::Assignment),
            _ if rest.starts_with(b"(") => (rest, Syntax::Fact),
            _ => return None,
        };
        let name = String::from_utf8_lossy(name).to_lowercase();
        let length = head.len() - rest.trim_ascii_start().len();
        Some(Self {
            name,
            text: String::from_utf8_lossy(&head[..length]).into_owned(),
            length,
            syntax,
        })
    }

    /// The start of the statement with which a line begins. A labelled board, such as
    /// `q = [2, 4, 1, 3]`, is a statement only within an instance.
    pub fn of_statement(head: &[u8], is_in_instance: bool) -> Option<Self> {
        let start = Self::parse(head)?;
        let value = head[start.length..].trim_ascii_start();
        let is_list = value.first().is_none_or(|&byte| is_open(byte) || byte == b'a');
        let digits = value.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let after = value[digits..].trim_ascii_start();
        let is_statement = match (start.syntax, start.key()) {
            (Syntax::Letting, _) => true,
            (Syntax::Fact, key) => is_fact(value, key.is_some()),
            (_, Some(key)) if key.is_list() => is_list,
            // In `n=4 1 3 0 2` the size is part of a label.
            (_, Some(_)) => {
                let is_next = |next: Self| next.key().is_some();
                let is_ended = after.first().is_none_or(|byte| b";.%$/#".contains(byte));
                digits > 0 && (is_ended || Self::parse(after).is_some_and(is_next))
            }
            // More digits may be a board.
            _ if (1..LEAST_LIKELY_SIZE).contains(&digits) => {
                after.strip_prefix(b";").is_some_and(|rest| {
                    !rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
                })
            }
            _ => {
                is_list && (is_in_instance || (value.starts_with(b"[[") && value.ends_with(b"];")))
            }
        };
        is_statement.then_some(start)
    }

    pub fn key(&self) -> Option<Key> {
        match (self.syntax, self.name.as_str()) {
            (Syntax::Fact, "board" | "size" | "n" | "row" | "col" | "column" | "num") => {
                Some(Key::Size)
            }
            (Syntax::Fact, "block" | "blocked") => Some(Key::Blocks),
            (Syntax::Fact, "queen" | "q") => Some(Key::QueenFacts),
            (Syntax::Fact, _) => None,
            (_, name) => Key::named(name),
        }
    }

    /// Whether a second statement like this one belongs to the same instance.
    pub fn may_repeat(&self) -> bool {
        self.syntax == Syntax::Fact && !matches!(self.name.as_str(), "board" | "size" | "n")
    }
}

/// Whether the arguments are a few numbers, and so neither a board nor a string. Those of a known
/// fact may be wrong in any other way, which its instance then reports.
fn is_fact(arguments: &[u8], is_known: bool) -> bool {
    let is_brief = |byte: &&u8| byte.is_ascii_digit() || b",.; ".contains(byte);
    let (brief, rest) = arguments[1..].split_at(arguments[1..].iter().take_while(is_brief).count());
    let is_few = brief.split(|&byte| byte == b',').count() < LEAST_LIKELY_SIZE;
    let is_wrong = is_known && !rest.first().is_some_and(|byte| b"'\"[".contains(byte));
    is_few && (rest.starts_with(b")") || is_wrong)
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_deref().unwrap_or_default();
        write!(f, "{}{}", self.start.text, String::from_utf8_lossy(value))
    }
}
