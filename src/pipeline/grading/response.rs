//! What was given as the answer to a puzzle.

use crate::board::Preset;
use crate::error::{Error, Result};
use crate::notation::{Content, Event, Misfit, ReadOptions, Reader, Take};

/// What was given as the answer to a puzzle.
#[derive(Debug)]
#[non_exhaustive]
pub enum Response {
    /// A board, which may have any size and any queens.
    Board(Preset),
    /// The claim that the puzzle has no completion.
    Impossible,
    /// A list of numbers that are not all rows of its board.
    OffBoard {
        /// The length of the list.
        size: u32,
        /// What does not fit.
        cause: String,
    },
    /// Anything else.
    Unreadable(Error),
}

impl Response {
    /// The one answer that `text` holds, in any notation. Anything more or less is unreadable.
    pub fn read(text: &str, options: ReadOptions) -> Self {
        let reader = Reader::new(text.as_bytes(), options.taking(Take::Answers));
        let mut found = reader.events().filter(is_content);
        let Some(first) = found.next() else {
            return Self::Unreadable(Error::invalid("there is no answer"));
        };
        match (Self::try_from(first), found.next()) {
            (Err(error) | Ok(Self::Unreadable(error)), _) => Self::Unreadable(error),
            (Ok(response), None) => response,
            (Ok(_), Some(more)) => Self::Unreadable(Error::invalid(format!(
                "expected one answer, found more on line {}",
                more.origin.line
            ))),
        }
    }

    /// The answer in an event's content. It is an error if the source itself failed.
    pub(super) fn of(content: Content, misfit: Option<Misfit>) -> Result<Self> {
        Ok(match (content, misfit) {
            (Content::Board(board), _) => Self::Board(board),
            (Content::Impossible, _) => Self::Impossible,
            (Content::Fault(_), Some(Misfit { size, cause })) => Self::OffBoard { size, cause },
            (Content::Fault(error), None) => Self::Unreadable(error),
            (Content::Skipped(_), _) => Self::Unreadable(Error::invalid("there is no answer")),
            (Content::Halted(error), _) => return Err(error),
        })
    }
}

/// Takes an event that was read with [`Take::Answers`]. It fails if the source itself did.
impl TryFrom<Event> for Response {
    type Error = Error;

    fn try_from(event: Event) -> Result<Self> {
        Self::of(event.content, event.misfit)
    }
}

/// Whether an event is more than a comment or a header.
pub(super) fn is_content(event: &Event) -> bool {
    !matches!(event.content, Content::Skipped(_))
}
