//! Grading answers to puzzles.
//!
//! A board is graded by the checker alone, so any completion is right. Only the answer `impossible`
//! needs a search.

mod mistake;
mod papers;
mod response;
#[cfg(test)]
mod tests;

use serde_json::Value;

pub use mistake::Mistake;
pub use papers::Paper;
pub use response::Response;

use super::completion::{CompleteOptions, Completer, Question};
use crate::board::Preset;
use crate::complete::Verdict;
use crate::error::{Error, Result};
use crate::notation::Origin;
use crate::runtime::Control;

/// The grade of one answer.
#[derive(Debug)]
pub enum Grade {
    /// It is a completion, or it is `impossible` and a search has proved that.
    Right,
    /// It is not.
    Wrong(Mistake),
    /// The answer, or the puzzle in its record, could not be read.
    Unreadable(Error),
    /// It is `impossible`, and time ran out before a search could tell.
    Unknown,
}

impl Grade {
    /// `right`, `wrong`, `unreadable` or `unknown`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong(_) => "wrong",
            Self::Unreadable(_) => "unreadable",
            Self::Unknown => "unknown",
        }
    }

    /// Why it is not right.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::Right => None,
            Self::Wrong(mistake) => Some(mistake.to_string()),
            Self::Unreadable(error) => Some(error.to_string()),
            Self::Unknown => Some("time ran out in the search for a completion".to_owned()),
        }
    }

    /// The mistake, if it is wrong.
    pub fn mistake(&self) -> Option<&Mistake> {
        if let Self::Wrong(mistake) = self { Some(mistake) } else { None }
    }
}

/// The grade of one [`Paper`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Graded {
    /// The id of the puzzle's record, or else of the answer's.
    pub id: Option<Value>,
    /// Where the answer was read, if it was.
    pub origin: Option<Origin>,
    /// The grade.
    pub grade: Grade,
}

/// Grades one answer. The options are those of the search that checks `impossible`.
///
/// ```
/// use queenside::{CompleteOptions, Control, Grade, ReadOptions, Response};
///
/// let (puzzle, control) = ("1 _ _ _".parse()?, Control::new());
/// let grade = |text| {
///     let response = Response::read(text, ReadOptions::new());
///     queenside::grade(&puzzle, response, &CompleteOptions::new(), &control)
/// };
/// assert!(matches!(grade("[1, 3, 0, 2]")?, Grade::Right));
/// assert_eq!(grade("2 0 3 1")?.reason().unwrap(), "the given queen at (column 0, row 1) was moved");
/// assert_eq!(grade("impossible")?.reason().unwrap(), "it is not impossible: 1 3 0 2 completes it");
/// assert_eq!(grade("I give up")?.word(), "unreadable");
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn grade(
    puzzle: &Preset,
    response: Response,
    options: &CompleteOptions,
    control: &Control,
) -> Result<Grade> {
    grade_with(&Completer::new(*options, control), puzzle, response)
}

/// Grades `papers` on all threads, and hands `sink` the grades in order. An `Err` among them ends
/// the call, once those before it are graded.
///
/// ```
/// use queenside::{CompleteOptions, Control, Paper, ReadOptions, Reader, Take};
///
/// let records = r#"{"id": "a", "puzzle": "0 _ _ _", "answer": "impossible"}"#;
/// let reader = Reader::new(records.as_bytes(), ReadOptions::new().taking(Take::Answers));
/// let papers = Paper::of_records(reader.events());
/// queenside::grade_papers(papers, &CompleteOptions::new(), &Control::new(), |graded| {
///     assert_eq!((graded.id, graded.grade.word()), (Some("a".into()), "right"));
///     Ok::<_, queenside::Error>(())
/// })?;
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn grade_papers<E: From<Error>>(
    papers: impl IntoIterator<Item = Result<Paper>>,
    options: &CompleteOptions,
    control: &Control,
    mut sink: impl FnMut(Graded) -> Result<(), E>,
) -> Result<(), E> {
    let mark = |completer: &mut Completer, paper: Result<Paper>| {
        let Paper { id, origin, work } = paper?;
        let grade = match work {
            Ok((puzzle, response)) => grade_with(completer, &puzzle, response)?,
            Err(error) => Grade::Unreadable(error),
        };
        Ok::<_, Error>(Graded { id, origin, grade })
    };
    Completer::new(*options, control).each(
        papers,
        Question::First,
        |paper| Some(&paper.as_ref().ok()?.work.as_ref().ok()?.0),
        mark,
        |done| done.into_iter().try_for_each(|graded| sink(graded?)),
    )
}

fn grade_with(completer: &Completer, puzzle: &Preset, response: Response) -> Result<Grade> {
    Ok(match response {
        Response::Board(board) => Mistake::find(puzzle, &board).map_or(Grade::Right, Grade::Wrong),
        Response::Impossible => match completer.first(puzzle)?.verdict {
            Verdict::Solved(completion) => Grade::Wrong(Mistake::FalseImpossible(completion)),
            Verdict::Impossible(_) => Grade::Right,
            Verdict::Unknown => Grade::Unknown,
        },
        Response::OffBoard { size, .. } if size != puzzle.size() => {
            Grade::Wrong(Mistake::Size { expected: puzzle.size(), found: size })
        }
        Response::OffBoard { cause, .. } => Grade::Wrong(Mistake::OffBoard(cause)),
        Response::Unreadable(error) => Grade::Unreadable(error),
    })
}
