//! What is wrong with some text, before the name of its source is attached.

use std::fmt::{Display, Write};
use std::io;

use crate::error::Error;
use crate::words::Bytes;

/// A board, or why its text is not one.
pub(super) type Parsed<T> = Result<T, Fault>;

/// Spoils one board. Boxed, so that results stay small on the hot path.
#[derive(Clone, Debug)]
pub(super) struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    line: Option<u64>,
    token: Option<usize>,
    expected: String,
    found: String,
    advice: String,
    misfit: Option<Misfit>,
}

/// A well-formed list of numbers that does not fit its board: from a solver, a wrong answer.
#[derive(Clone, Debug)]
pub(crate) struct Misfit {
    /// The size that was given, or else the length of the list.
    pub size: u32,
    pub cause: String,
}

impl Fault {
    pub(super) fn new(expected: impl Display, found: impl Display, advice: impl Display) -> Self {
        let [expected, found, advice] =
            [&expected as &dyn Display, &found, &advice].map(ToString::to_string);
        Self(Box::new(Details { line: None, token: None, expected, found, advice, misfit: None }))
    }

    pub(super) fn too_long(what: &str, limit: usize, advice: &str) -> Self {
        Self::new(format!("{what} of at most {}", Bytes(limit as u128)), "more", advice)
    }

    pub(super) fn unclosed(found: &str) -> Self {
        Self::new("a closing bracket", found, "check whether the text was cut short")
    }

    pub(super) fn lone_number(number: impl Display) -> Self {
        let advice = "check whether a board was cut short, or begin the line with # if it is none";
        Self::new("a board or a count of the boards", format!("the lone number {number}"), advice)
    }

    pub(super) fn empty_list() -> Self {
        Self::new("a board", "an empty list", "write _ for each empty column, or remove the list")
    }

    pub(super) fn blank_cells() -> Self {
        let advice = "write _ in each if this is an empty board, or else remove the line";
        Self::new("a board", "only empty cells", advice)
    }

    pub(super) fn uneven() -> Self {
        let advice = "part all rows alike, and put the board in quotes if the line has other cells";
        Self::new("one kind of separator between rows", "several", advice)
    }

    pub(super) fn with_misfit(mut self, misfit: Option<Misfit>) -> Self {
        self.0.misfit = misfit;
        self
    }

    pub(super) fn take_misfit(&mut self) -> Option<Misfit> {
        self.0.misfit.take()
    }

    /// Names the token, counted from 0.
    pub(super) fn at_token(mut self, index: usize) -> Self {
        self.0.token = Some(index + 1);
        self
    }

    /// Names a line other than the first of the board.
    pub(super) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(super) fn into_error(self, name: &str, first_line: u64) -> Error {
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
impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new("a board", format!("that {error}"), "check the numbers")
    }
}

/// Ends the reading of a source.
#[derive(Debug)]
pub(super) enum Halt {
    Io(io::Error),
    /// The text is past a limit.
    Refused(Fault),
    /// There are no boards here at all.
    Barren(Fault),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault)
    }
}

/// How many characters of users' text a message shows.
pub(super) const SHOWN: usize = 40;

/// Users' text for a message: quoted, cut short, and with control characters escaped.
pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
