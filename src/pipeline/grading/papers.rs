//! Puts each puzzle together with its answer.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

use super::Response;
use super::response::is_content;
use crate::board::Preset;
use crate::error::{Error, Result};
use crate::notation::{Content, Event, Origin};
use crate::words::counted;

/// A puzzle and the answer to it, for [`grade_papers`](crate::grade_papers).
#[derive(Debug)]
pub struct Paper {
    pub(super) id: Option<Value>,
    pub(super) origin: Option<Origin>,
    /// The puzzle and its answer, or why there is no puzzle.
    pub(super) work: Result<(Preset, Response)>,
}

impl Paper {
    /// A paper without an id.
    pub fn new(puzzle: Preset, response: Response) -> Self {
        Self { id: None, origin: None, work: Ok((puzzle, response)) }
    }

    /// The papers of records that each hold a puzzle and an answer, read with
    /// [`Take::Answers`](crate::Take::Answers).
    ///
    /// A record without a puzzle is unreadable. If none has one, the only item is an error.
    pub fn of_records(records: impl Iterator<Item = Event>) -> impl Iterator<Item = Result<Self>> {
        // Records wait here until one shows that the input has puzzles at all.
        let (mut records, mut waiting) = (records.filter(is_content).fuse(), Vec::new());
        let has_puzzles = records.by_ref().any(|record| {
            let decides = record.puzzle.is_some() || matches!(record.content, Content::Halted(_));
            waiting.push(Self::of_record(record));
            decides
        });
        if !has_puzzles {
            waiting = vec![Err(Error::invalid("found no record with a puzzle and an answer"))];
        }
        waiting.into_iter().chain(records.map(Self::of_record))
    }

    fn of_record(Event { origin, content, puzzle, misfit, .. }: Event) -> Result<Self> {
        let work = match (puzzle, Response::of(content, misfit)?) {
            (Some(puzzle), response) => puzzle.map(|puzzle| (puzzle, response)),
            (None, Response::Unreadable(error)) => Err(error),
            (None, _) => Err(Error::invalid(format!("{origin}: the record has no puzzle"))),
        };
        Ok(Self { id: origin.id().cloned(), origin: Some(origin), work })
    }

    /// The papers of `puzzles`, read with [`Take::Puzzles`](crate::Take::Puzzles), and `answers`,
    /// read with [`Take::Answers`](crate::Take::Answers).
    ///
    /// They pair up in order, but an answer with an id goes to the puzzle with that id. A puzzle
    /// that cannot be read is an error, and so is a puzzle or an answer that is left over.
    pub fn of_pairs(
        puzzles: impl Iterator<Item = Event>,
        answers: impl Iterator<Item = Event>,
    ) -> impl Iterator<Item = Result<Self>> {
        let (puzzles, answers) =
            (puzzles.filter(is_content).fuse(), answers.filter(is_content).fuse());
        let mut pairs = PaperPairs { puzzles, answers, early: HashMap::new(), paired: 0 };
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let paper = if has_failed { None } else { pairs.next_paper().transpose() };
            has_failed |= matches!(paper, Some(Err(_)));
            paper
        })
    }
}

struct PaperPairs<Puzzles, Answers> {
    puzzles: Puzzles,
    answers: Answers,
    /// The answers that were read before their puzzles, by id.
    early: HashMap<String, VecDeque<Event>>,
    paired: usize,
}

impl<Puzzles: Iterator<Item = Event>, Answers: Iterator<Item = Event>>
    PaperPairs<Puzzles, Answers>
{
    fn next_paper(&mut self) -> Result<Option<Paper>> {
        let Some(Event { origin: place, content, .. }) = self.puzzles.next() else {
            return self.ensure_as_many(0).map(|()| None);
        };
        let puzzle = match content {
            Content::Board(puzzle) => puzzle,
            Content::Fault(error) | Content::Halted(error) => return Err(error),
            _ => return Err(Error::invalid(format!("{place}: expected a puzzle"))),
        };
        let Some(Event { origin, content, misfit, .. }) = self.answer_to(&place)? else {
            let unequal =
                self.ensure_as_many(1).err().map_or(String::new(), |why| format!("; {why}"));
            let id = place.id().map_or(String::new(), |id| format!(", whose id is {id}"));
            return Err(Error::invalid(format!("{place}: no answer to this puzzle{id}{unequal}")));
        };
        self.paired += 1;
        let (id, response) = (place.id().or(origin.id()).cloned(), Response::of(content, misfit)?);
        Ok(Some(Paper { id, origin: Some(origin), work: Ok((puzzle, response)) }))
    }

    /// The answer with the id of `puzzle`, or else the next one, if either of the two has no id.
    fn answer_to(&mut self, puzzle: &Origin) -> Result<Option<Event>> {
        let Some(wanted) = puzzle.id().map(key) else { return Ok(self.answers.next()) };
        if let Some(answer) = self.early.get_mut(&wanted).and_then(VecDeque::pop_front) {
            return Ok(Some(answer));
        }
        for answer in self.answers.by_ref() {
            match answer.origin.id().map(key) {
                Some(id) if id != wanted => self.early.entry(id).or_default().push_back(answer),
                None if !self.early.is_empty() && !matches!(answer.content, Content::Halted(_)) => {
                    return Err(Error::invalid(format!(
                        "{}: this answer has no id, and the answers are not in the puzzles' order",
                        answer.origin
                    )));
                }
                _ => return Ok(Some(answer)),
            }
        }
        Ok(None)
    }

    /// Reads both inputs to their ends, and fails unless they are equally long. So many puzzles are
    /// `in_hand`.
    fn ensure_as_many(&mut self, in_hand: usize) -> Result<()> {
        let early: usize = self.early.values().map(VecDeque::len).sum();
        let puzzles = self.paired + in_hand + rest_of(&mut self.puzzles)?;
        let answers = self.paired + early + rest_of(&mut self.answers)?;
        if puzzles == answers {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "found {} and {}",
            counted(puzzles as u128, "puzzle", "puzzles"),
            counted(answers as u128, "answer", "answers")
        )))
    }
}

/// An id as text, so that a JSON number equals the same number in a CSV cell.
fn key(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), str::to_owned)
}

/// How many events are left.
fn rest_of(mut events: impl Iterator<Item = Event>) -> Result<usize> {
    events.try_fold(0, |count, event| match event.content {
        Content::Halted(error) => Err(error),
        _ => Ok(count + 1),
    })
}
