//! Grading answers.

use numpy::PyArray1;
use pyo3::prelude::*;
use queenside::{Content, Graded, Mistake, NoBoard, Paper, Response, Source, Take, grade_papers};
use serde_json::Value;

use crate::call::{Call, Settings, run};
use crate::completion::options;
use crate::failure::{Failure, Outcome, respelled};
use crate::input::{Input, events};
use crate::rows::{no_board, preset_of};

/// A long list of a few different words: those words, and for each item which it is.
#[derive(Default)]
struct GradeWords(Vec<&'static str>, Vec<u8>);

type WordList<'py> = (Vec<&'static str>, Bound<'py, PyArray1<u8>>);

impl GradeWords {
    fn push(&mut self, word: &'static str) {
        let place = self.0.iter().position(|&known| known == word).unwrap_or_else(|| {
            self.0.push(word);
            self.0.len() - 1
        });
        self.1.push(place as u8);
    }

    fn into_list(self, py: Python) -> WordList {
        (self.0, PyArray1::from_vec(py, self.1))
    }
}

/// The verdicts, the mistakes, the reasons, and the ids as one JSON list.
#[pyfunction]
pub fn grade(
    puzzles: Input,
    answers: Option<Input>,
    timeout: Option<f64>,
    settings: Settings,
) -> PyResult<(WordList, WordList, Vec<Option<String>>, String)> {
    let (py, options) = (settings.py(), options(timeout)?);
    let (mut verdicts, mut mistakes, mut reasons) =
        (GradeWords::default(), GradeWords::default(), vec![]);
    let ids = run(&settings, |call| {
        let (mut ids, mut records) = (Vec::new(), String::new());
        let papers = papers(&puzzles, answers.as_ref(), &mut records, call)?;
        grade_papers(papers, &options, &call.control, |Graded { id, grade, .. }| -> Outcome<()> {
            verdicts.push(grade.word());
            mistakes.push(grade.mistake().map_or("", Mistake::word));
            reasons.push(grade.reason().map(respelled));
            ids.push(id.unwrap_or_default());
            Ok(())
        })?;
        Ok(Value::Array(ids).to_string())
    })?;
    Ok((verdicts.into_list(py), mistakes.into_list(py), reasons, ids))
}

type Papers<'a> = Box<dyn Iterator<Item = queenside::Result<Paper>> + 'a>;

/// Each puzzle with its answer. `records` is room for the text of a list of records.
fn papers<'a>(
    puzzles: &'a Input,
    answers: Option<&'a Input>,
    records: &'a mut String,
    call: &'a Call,
) -> Outcome<Papers<'a>> {
    let of_records = |source| Box::new(Paper::of_records(events(source, call, Take::Answers)));
    match (puzzles, answers) {
        (Input::File(file), None) => Ok(of_records(file.source())),
        (Input::Texts(texts), None) => {
            *records = texts.join("\n");
            Ok(of_records(Source::stream("records", records.as_bytes())))
        }
        (Input::Arrays(_), None) => Err(Failure::value("an array holds no answers; give them too")),
        (Input::File(puzzles), Some(Input::File(answers))) => Ok(Box::new(Paper::of_pairs(
            events(puzzles.source(), call, Take::Puzzles),
            events(answers.source(), call, Take::Answers),
        ))),
        (_, Some(answers)) => {
            puzzles
                .ensure_reading_applies(call)
                .or_else(|_| answers.ensure_reading_applies(call))?;
            let (puzzles, answers) =
                (puzzles.boards(call, Take::Puzzles)?, responses(answers, call)?);
            if puzzles.len() != answers.len() {
                let (puzzles, answers) = (puzzles.len(), answers.len());
                return Err(Failure::value(format!(
                    "found {puzzles} puzzles and {answers} answers"
                )));
            }
            Ok(Box::new(
                puzzles.into_iter().zip(answers).map(|(at, given)| Ok(Paper::new(at, given))),
            ))
        }
    }
}

fn responses(answers: &Input, call: &Call) -> Outcome<Vec<Response>> {
    let of_row = |row: &[i32]| match no_board(row) {
        Some(NoBoard::Impossible) => Response::Impossible,
        Some(why) => Response::read(why.word(), call.reading),
        None => preset_of(row).map_or_else(
            |cause| Response::OffBoard { size: row.len() as u32, cause },
            Response::Board,
        ),
    };
    let responses: Box<dyn Iterator<Item = _>> = match answers {
        Input::Arrays(arrays) => {
            Box::new((0..arrays.len()).map(|place| Ok(of_row(arrays.row(place)))))
        }
        Input::Texts(texts) => {
            Box::new(texts.iter().map(|text| Ok(Response::read(text, call.reading))))
        }
        Input::File(file) => Box::new(
            events(file.source(), call, Take::Answers)
                .filter(|event| !matches!(event.content, Content::Skipped(_)))
                .map(Response::try_from),
        ),
    };
    responses.map(|response| Ok(call.proceed().and(response)?)).collect()
}
