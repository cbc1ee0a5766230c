//! `queenside grade`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::slice;
use std::time::Duration;

use queenside::{CompleteOptions, Grade, Graded, Mistake, Origin, Paper, Take, grade_papers};
use serde::Serialize;
use serde_json::Value;

use crate::advice::describe;
use crate::input::InputOptions;
use crate::options::{Running, seconds, stdout};
use crate::outcome::{Failure, Outcome, Status, after_printing};
use crate::progress;
use crate::terminal::inert;

/// Grade answers to puzzles, with the reason for each wrong one
///
/// Prints one line for each puzzle: right, wrong, unreadable or unknown. Any completion is right,
/// and the answer "impossible" is checked by search.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  queenside grade "1 _ _ _" "1 3 0 2"
  echo '{"id": 7, "puzzle": "0 _ _ _", "answer": "impossible"}' | queenside grade - --json"#)]
pub struct Args {
    /// The puzzles: a file, a folder, - for standard input, or a board itself. Without ANSWERS,
    /// JSON or CSV records that each hold a puzzle and an answer
    #[arg(value_name = "PUZZLES")]
    puzzles: OsString,
    /// One answer for each puzzle, in the same order or with the same ids
    #[arg(value_name = "ANSWERS")]
    answers: Option<OsString>,
    /// Give up checking an "impossible" after this long, and print unknown
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Outcome {
    let control = args.running.control()?;
    let options = CompleteOptions::new();
    let options = args.timeout.map_or(options, |timeout| options.with_timeout(timeout));
    let read = |argument, take| args.input.events(slice::from_ref(argument), take);
    let papers: Box<dyn Iterator<Item = _>> = match &args.answers {
        None => Box::new(Paper::of_records(read(&args.puzzles, Take::Answers)?)),
        Some(answers) if answers == "-" && args.puzzles == "-" => {
            return Err(Failure::usage("only one of PUZZLES and ANSWERS can be standard input"));
        }
        Some(answers) => Box::new(Paper::of_pairs(
            read(&args.puzzles, Take::Puzzles)?,
            read(answers, Take::Answers)?,
        )),
    };

    // The lines wait for the end of the input, since a missing answer would shift those after it.
    let (mut lines, mut totals) = (Vec::new(), Totals::default());
    grade_papers(papers, &options, &control, |graded| -> Outcome<()> {
        totals.add(&graded.grade);
        let write = if args.running.json { write_json } else { write_line };
        Ok(write(&mut lines, &graded)?)
    })?;
    progress::finish();
    let mut out = stdout();
    let printed = out.write_all(&lines).and_then(|()| out.flush());
    args.running.remark(&totals);
    after_printing(printed, if totals.right == totals.all() { Status::Done } else { Status::No })
}

fn reason(grade: &Grade) -> Option<String> {
    if let Grade::Unreadable(error) = grade { Some(describe(error)) } else { grade.reason() }
}

fn write_line(out: &mut Vec<u8>, Graded { id, grade, .. }: &Graded) -> io::Result<()> {
    let id = id.as_ref().map(|id| match id {
        Value::String(text) => format!("id {text}"),
        other => format!("id {other}"),
    });
    let details = match (id, reason(grade)) {
        (None, None) => return writeln!(out, "{}", grade.word()),
        (Some(id), Some(reason)) => format!("{id}: {reason}"),
        (Some(text), None) | (None, Some(text)) => text,
    };
    writeln!(out, "{:10} {}", grade.word(), inert(details))
}

/// One line of `--json`. Every field is always there, so that lines make a table.
#[derive(Serialize)]
struct GradeLine<'a> {
    id: Option<&'a Value>,
    verdict: &'static str,
    mistake: Option<&'static str>,
    reason: Option<String>,
    file: Option<&'a str>,
    line: Option<u64>,
}

fn write_json(out: &mut Vec<u8>, Graded { id, origin, grade, .. }: &Graded) -> io::Result<()> {
    let record = GradeLine {
        id: id.as_ref(),
        verdict: grade.word(),
        mistake: grade.mistake().map(Mistake::word),
        reason: reason(grade),
        file: origin.as_ref().map(Origin::name),
        line: origin.as_ref().map(|origin| origin.line),
    };
    serde_json::to_writer(&mut *out, &record)?;
    writeln!(out)
}

#[derive(Default)]
struct Totals {
    right: u64,
    wrong: u64,
    unreadable: u64,
    unknown: u64,
}

impl Totals {
    fn add(&mut self, grade: &Grade) {
        *match grade {
            Grade::Right => &mut self.right,
            Grade::Wrong(_) => &mut self.wrong,
            Grade::Unreadable(_) => &mut self.unreadable,
            Grade::Unknown => &mut self.unknown,
        } += 1;
    }

    fn all(&self) -> u64 {
        self.right + self.wrong + self.unreadable + self.unknown
    }
}

impl std::fmt::Display for Totals {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { right, wrong, unreadable, unknown } = self;
        let all = self.all();
        write!(
            f,
            "{right} right, {wrong} wrong, {unreadable} unreadable, {unknown} unknown, of {all}"
        )
    }
}
