//! What is wrong with some text, before the name of its source is attached.

use std::fmt::{Display, Write};
use std::io;

use super::Misfit;
use crate::error::Error;
use crate::words::Bytes;

/// A board, or why its text is not one.
pub type Parsed<T> = Result<T, SyntaxError>;

const CORRECT_IT: &str = "correct it, or begin the line with # if it is not a board";

/// Spoils one board. Boxed, so that results stay small on the hot path.
#[derive(Clone, Debug)]
pub struct SyntaxError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    line: Option<u64>,
    token: Option<usize>,
    expected: String,
    found: String,
    advice: String,
    misfit: Option<Misfit>,
}

impl SyntaxError {
    pub fn new(expected: impl Display, found: impl Display, advice: impl Display) -> Self {
        let [expected, found, advice] =
            [&expected as &dyn Display, &found, &advice].map(ToString::to_string);
        Self(Box::new(Details { line: None, token: None, expected, found, advice, misfit: None }))
    }

    pub fn too_long(what: &str, limit: usize, advice: &str) -> Self {
        Self::new(format!("{what} of at most {}", Bytes(limit as u128)), "more", advice)
    }

    pub fn unclosed(found: &str) -> Self {
        Self::new("a closing bracket", found, "check whether the text was cut short")
    }

    pub fn not_a_board(text: &str) -> Self {
        Self::new("a board", quoted(text.trim()), CORRECT_IT)
    }

    pub fn not_a_row(token: &str, index: usize) -> Self {
        Self::new("a row number or _", quoted(token), CORRECT_IT).at_token(index)
    }

    pub fn empty_list() -> Self {
        Self::new("a board", "an empty list", "write _ for each empty column, or remove the list")
    }

    pub fn uneven() -> Self {
        let advice = "part all rows alike, and put the board in quotes if the line has other cells";
        Self::new("one kind of separator between rows", "several", advice)
    }

    pub fn with_misfit(mut self, misfit: Option<Misfit>) -> Self {
        self.0.misfit = misfit;
        self
    }

    pub fn take_misfit(&mut self) -> Option<Misfit> {
        self.0.misfit.take()
    }

    /// Names the token, counted from 0.
    pub fn at_token(mut self, index: usize) -> Self {
        self.0.token = Some(index + 1);
        self
    }

    /// Names a line other than the first of the board.
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub fn into_error(self, name: &str, first_line: u64) -> Error {
        let Details { line, token, expected, found, advice, .. } = *self.0;
        let mut place = name.to_owned();
        if let line @ 1.. = line.unwrap_or(first_line) {
            let _ = write!(place, ":{line}");
        }
        if let Some(token) = token {
            let _ = write!(place, ", token {token}");
        }
        Error::Syntax { place, expected, found, advice }
    }
}

/// The reader checks each square before it builds a board, so this is a second line of defence.
impl From<Error> for SyntaxError {
    fn from(error: Error) -> Self {
        Self::new("a board", format!("that {error}"), "check the numbers")
    }
}

/// Ends the reading of a source.
#[derive(Debug)]
pub enum Halt {
    Io(io::Error),
    /// The text is past a limit.
    Refused(SyntaxError),
    /// The text is of a kind that holds no boards, which is no error for a file in a folder.
    Foreign(SyntaxError),
}

impl Halt {
    pub fn into_fault(self) -> Option<SyntaxError> {
        let (Self::Refused(fault) | Self::Foreign(fault)) = self else { return None };
        Some(fault)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<SyntaxError> for Halt {
    fn from(fault: SyntaxError) -> Self {
        Self::Refused(fault)
    }
}

/// How many characters of users' text a message shows.
const SHOWN: usize = 40;

/// The start of users' text, with dots if there is more.
pub fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars();
    letters.by_ref().take(SHOWN).collect::<String>() + letters.next().map_or("", |_| "...")
}

/// Users' text for a message: quoted, cut short, and with control characters escaped.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
