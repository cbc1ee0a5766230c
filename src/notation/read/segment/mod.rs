//! Cuts text into segments: lines, lists in brackets, objects and statements.
//!
//! Only this stage moves through the text. It decides where a segment ends, and not what it means.

mod brackets;
pub mod comment;
mod lines;
mod long;
pub mod object;
mod opening;
pub mod statement;

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

pub use lines::Segmenter;

use super::fault::{Halt, SyntaxError};
use super::syntax::marks::Drawn;
use super::syntax::{plain, words};
use crate::board::EMPTY;
use statement::Statement;

pub struct Segment {
    pub line: u64,
    pub last_line: u64,
    pub place: Place,
    pub body: Body,
    /// The id of the record whose cells these are.
    pub id: Option<Arc<Value>>,
    drawn: OnceLock<Drawn>,
}

/// Where a segment stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// It is a whole line.
    Alone,
    /// It is the text before or after brackets or a statement, on their line.
    Beside,
    /// It is what one pair of brackets holds.
    Bracketed,
    /// The same, where the brackets are round.
    Tuple,
    /// It is a list or a string within a list.
    Nested,
    /// It is the cells of a record that hold a board.
    Picked,
}

pub enum Body {
    /// A blank line.
    Gap,
    /// The end of a list of lists, past which no board goes on.
    End,
    /// Outer brackets, and comments that may span lines.
    Layout,
    Text(String),
    /// A list of numbers that needs no parsing.
    Rows(Vec<u32>),
    /// A row of a sheet.
    Cells(Vec<String>),
    /// A JSON object, or a row of a table that has whole boards in its cells.
    Record(Vec<Field>),
    Statement(Statement),
    Broken(SyntaxError),
}

/// A named value of a record.
pub struct Field {
    /// In lower case.
    pub name: String,
    /// The value as it was written, but without the quotes and escapes of a string.
    pub text: String,
    pub is_string: bool,
    pub line: u64,
}

impl Segment {
    pub fn new(line: u64, body: Body) -> Self {
        Self { line, last_line: line, place: Place::Alone, body, id: None, drawn: OnceLock::new() }
    }

    /// Another body for the same lines.
    pub fn with(&self, place: Place, body: Body) -> Self {
        Self { last_line: self.last_line, place, ..Self::new(self.line, body) }
    }

    /// The text, without spaces around it. A tab there parts an empty cell, and stays.
    pub fn text(&self) -> Option<&str> {
        let Body::Text(text) = &self.body else { return None };
        Some(text.trim_matches(' '))
    }

    /// The segment as a row of a grid. Several forms ask, and a grid asks again for each line.
    pub fn drawn(&self) -> &Drawn {
        self.drawn.get_or_init(|| match &self.body {
            Body::Text(text) => Drawn::of_text(text),
            Body::Rows(rows) => Drawn::of_rows(rows),
            _ => Drawn::default(),
        })
    }

    /// The number or the empty mark, if that is all there is.
    pub fn value(&self) -> Option<u32> {
        match &self.body {
            Body::Rows(rows) => rows.first().copied().filter(|_| rows.len() == 1),
            // CSV writes a lone empty cell so.
            _ if self.text()? == "\"\"" => Some(EMPTY),
            _ if self.text()?.matches('\t').nth(1).is_some() => None,
            _ => plain::row(words::unquoted(self.text()?).as_bytes()),
        }
    }

    pub fn placed(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// The spaces before the text.
    pub fn indent(&self) -> usize {
        let Body::Text(text) = &self.body else { return 0 };
        text.len() - text.trim_start_matches(' ').len()
    }

    /// Whether the text has two spaces side by side.
    pub fn is_padded(&self) -> bool {
        matches!(&self.body, Body::Text(text) if text.contains("  "))
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.body, Body::Gap)
    }

    /// Whether brackets or a header show that this is data, and so never a remark.
    pub fn is_enclosed(&self) -> bool {
        !matches!(self.place, Place::Alone | Place::Beside)
    }
}

/// What messages quote of a segment.
impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.body {
            Body::Text(text) => f.write_str(text.trim()),
            Body::Statement(statement) => statement.fmt(f),
            Body::Record(_) => f.write_str("a record without a board"),
            _ => self.value().map_or(Ok(()), |number| number.fmt(f)),
        }
    }
}

/// The segments of one source.
pub enum Segments<'a> {
    Text(Segmenter<'a>),
    Typed(Box<dyn Iterator<Item = Result<Segment, Halt>> + Send + 'a>),
}

impl Segments<'_> {
    pub fn of(segments: Vec<Segment>) -> Self {
        Self::Typed(Box::new(segments.into_iter().map(Ok)))
    }

    pub fn next(&mut self) -> Result<Option<Segment>, Halt> {
        match self {
            Self::Text(segmenter) => segmenter.next(),
            Self::Typed(segments) => segments.next().transpose(),
        }
    }
}
