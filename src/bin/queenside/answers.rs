//! How `complete` and `lookup` print: a line for each preset, reasons aside, and the exit status.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::time::Duration;

use queenside::{
    CompletionCount, Completions, Form, NoBoard, Origin, Preset, Reason, Solution, Verdict,
};
use serde::Serialize;

use crate::options::{Running, stdout};
use crate::outcome::{Outcome, Status, after_printing};
use crate::output::{Output, Printer, no_board};
use crate::progress::{self, note};

/// What is wanted of each preset, if not one completion.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Wanted {
    /// Print every completion in order, with an empty line between presets
    #[arg(long)]
    pub all: bool,
    /// Print the number of completions
    #[arg(long, conflicts_with_all = ["all", "to", "to_base"])]
    pub count: bool,
}

/// What was found out about a preset. The strings are reasons, for standard error.
pub enum Answer {
    /// A completion, with the preset that pictures show beside it.
    Solved(Solution, Preset),
    Impossible(Option<String>),
    /// The answer to `--count`, or the end of the answer to `--all`.
    Counted(u128, Option<String>),
    Unknown(String),
    /// The preset could not be read or served. The message names its place.
    Failed(String),
}

impl Answer {
    /// The answer for one completion. `doubt` says why a verdict may be unknown.
    pub fn of_verdict(verdict: Verdict, preset: Preset, doubt: &str) -> Self {
        match verdict {
            Verdict::Solved(solution) => Self::Solved(solution, preset),
            Verdict::Impossible(Reason::NotInStore) => Self::Impossible(None),
            Verdict::Impossible(reason) => Self::Impossible(Some(reason.to_string())),
            Verdict::Unknown => Self::Unknown(doubt.to_owned()),
        }
    }

    /// The answer for a count. `doubt` says why it may be unknown.
    pub fn of_count(CompletionCount { count, reason, .. }: CompletionCount, doubt: &str) -> Self {
        let reason = reason.map(|reason| reason.to_string());
        count.map_or_else(|| Self::Unknown(doubt.to_owned()), |count| Self::Counted(count, reason))
    }
}

/// What an answer took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

/// The last word on a preset.
pub struct Reply {
    pub origin: Origin,
    /// N, unless the preset could not be read.
    pub size: Option<u32>,
    pub answer: Answer,
    pub cost: Cost,
}

/// One line of `--json`. Every field is always there, so that lines make a table.
#[derive(Default, Serialize)]
struct Record<'a> {
    file: &'a str,
    line: u64,
    verdict: &'static str,
    solution: Option<&'a [u32]>,
    count: Option<String>,
    reason: Option<&'a str>,
    nodes: Option<String>,
    seconds: Option<f64>,
    n: Option<u32>,
}

enum Sink {
    Boards(Box<Printer>),
    Counts(BufWriter<StdoutLock<'static>>),
    Json(BufWriter<StdoutLock<'static>>),
}

/// Prints the answers of a batch. Nothing is sure to be written until `flush` or `finish`.
pub struct Answers<'a> {
    sink: Sink,
    running: &'a Running,
    all: bool,
    terminal: bool,
    /// Whether an empty line must come before the next group of `--all`.
    gap_due: bool,
    status: Status,
}

impl<'a> Answers<'a> {
    pub fn new(wanted: &Wanted, output: &Output, running: &'a Running) -> Outcome<Self> {
        let sink = if running.json {
            Sink::Json(stdout())
        } else if wanted.count {
            Sink::Counts(stdout())
        } else {
            Sink::Boards(Box::new(output.printer(Form::Rows)?))
        };
        let terminal = io::stdout().is_terminal();
        Ok(Self { sink, running, all: wanted.all, terminal, gap_due: false, status: Status::Done })
    }

    /// Prints some of the completions of `--all`. `reply` ends the group.
    pub fn some_of_all(
        &mut self,
        origin: &Origin,
        preset: &Preset,
        found: Completions,
    ) -> Outcome<()> {
        if !found.is_empty() {
            self.make_way()?;
        }
        match &mut self.sink {
            Sink::Boards(printer) => Ok(printer.completions(found, Some(preset))?),
            Sink::Counts(out) | Sink::Json(out) => found.try_for_each(|rows| {
                let record = Record {
                    verdict: "solved",
                    solution: Some(rows),
                    n: Some(preset.size()),
                    ..Record::default()
                };
                write_json(out, origin, record)
            }),
        }
    }

    pub fn reply(&mut self, reply: Reply) -> Outcome<()> {
        let Reply { origin, size, answer, cost } = reply;
        self.make_way()?;
        if let (Sink::Boards(printer), Some(size)) = (&mut self.sink, size) {
            printer.expect_size(size);
        }
        self.gap_due = self.all;
        let (lack, reason) = match &answer {
            Answer::Solved(..) | Answer::Counted(1.., _) => (None, None),
            Answer::Impossible(reason) | Answer::Counted(0, reason) => {
                (Some(NoBoard::Impossible), reason.as_deref())
            }
            Answer::Unknown(reason) => (Some(NoBoard::Unknown), Some(reason.as_str())),
            Answer::Failed(message) => (Some(NoBoard::Error), Some(message.as_str())),
        };
        let count = if let Answer::Counted(count, _) = answer { Some(count) } else { None };
        self.status = self.status.max(match lack {
            Some(NoBoard::Impossible) if self.all || count.is_none() => Status::No,
            Some(NoBoard::Unknown) => Status::Undecided,
            Some(NoBoard::Error) => Status::Failed,
            _ => Status::Done,
        });

        let verdict = lack.map_or("solved", NoBoard::word);
        match (&mut self.sink, &answer, lack) {
            (Sink::Json(_), _, None) if self.all => {}
            (Sink::Json(out), ..) => {
                let solution =
                    if let Answer::Solved(found, _) = &answer { Some(found) } else { None };
                let record = Record {
                    verdict,
                    solution: solution.map(Solution::rows),
                    count: count.map(|count| count.to_string()),
                    reason,
                    nodes: cost.nodes.map(|nodes| nodes.to_string()),
                    seconds: cost.time.map(|time| time.as_micros() as f64 / 1e6),
                    n: size,
                    ..Record::default()
                };
                write_json(out, &origin, record)?;
            }
            (Sink::Counts(out), Answer::Counted(count, _), _) => writeln!(out, "{count}")?,
            (Sink::Counts(out), ..) => writeln!(out, "{verdict}")?,
            (Sink::Boards(printer), Answer::Solved(solution, preset), _) => {
                printer.solution(solution, Some(preset))?;
            }
            (Sink::Boards(_), _, Some(NoBoard::Impossible)) if self.all => {}
            (Sink::Boards(printer), _, lack) => {
                lack.map_or(Ok(()), |lack| no_board(printer, lack))?
            }
        }
        if self.terminal {
            self.flush()?;
        }
        match (lack, reason) {
            (Some(NoBoard::Error), Some(message)) => note(format_args!("error: {message}")),
            (_, Some(reason)) => self.running.remark(format_args!("{origin}: {verdict}: {reason}")),
            _ => {}
        }
        Ok(())
    }

    /// Shows what is printed so far, before what may be a long wait.
    pub fn flush(&mut self) -> Outcome<()> {
        match &mut self.sink {
            Sink::Boards(printer) => Ok(printer.flush()?),
            Sink::Counts(out) | Sink::Json(out) => Ok(out.flush()?),
        }
    }

    /// Ends the output, if the batch got to its end, and gives its status.
    pub fn finish(self, batch: Outcome<()>) -> Outcome {
        let finished = batch.and_then(|()| match self.sink {
            Sink::Boards(printer) => Ok(printer.finish().map(drop)?),
            Sink::Counts(mut out) | Sink::Json(mut out) => Ok(out.flush()?),
        });
        after_printing(finished, self.status)
    }

    fn make_way(&mut self) -> Outcome<()> {
        if self.terminal {
            progress::finish();
        }
        match (std::mem::take(&mut self.gap_due), &mut self.sink) {
            (true, Sink::Boards(printer)) => Ok(printer.gap()?),
            _ => Ok(()),
        }
    }
}

fn write_json(out: &mut impl Write, origin: &Origin, record: Record) -> Outcome<()> {
    let record = Record { file: origin.name(), line: origin.line, ..record };
    serde_json::to_writer(&mut *out, &record).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
