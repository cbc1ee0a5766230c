//! How `complete` and `lookup` print: a line for each preset, reasons aside, and the exit status.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::time::{Duration, Instant};

use queenside::{
    CompletionCount, Completions, Estimate, Form, NoBoard, Origin, Preset, Reason, Solution,
    Verdict,
};
use serde::Serialize;

use crate::estimate::{EstimateFields, shortfall};
use crate::options::{Running, stdout};
use crate::outcome::{Outcome, Status, after_printing};
use crate::output::{Output, Printer, no_board};
use crate::progress::{self, note};

const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// What is wanted of each preset, if not one completion.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct AllOrCount {
    /// Print every completion in order, with an empty line between presets
    #[arg(long)]
    pub all: bool,
    /// Print the number of completions
    #[arg(long, conflicts_with_all = ["all", "to", "to_base"])]
    pub count: bool,
}

/// What was found out about a preset. The strings are reasons, for standard error.
pub enum PresetAnswer {
    /// A completion, with the preset that pictures show beside it.
    Solved(Solution, Preset),
    Impossible(Option<String>),
    /// The answer to `--count`, or the end of the answer to `--all`.
    Counted(u128, Option<String>),
    Estimated(Estimate),
    Unknown(String),
    /// The preset could not be read or served. The message names its place.
    Failed(String),
}

impl PresetAnswer {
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
    pub answer: PresetAnswer,
    pub cost: Cost,
}

/// One line of `--json`. Every field of a mode is always there, so that lines make a table.
#[derive(Default, Serialize)]
struct AnswerLine<'a> {
    file: &'a str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a serde_json::Value>,
    verdict: &'static str,
    solution: Option<&'a [u32]>,
    count: Option<String>,
    reason: Option<&'a str>,
    nodes: Option<String>,
    seconds: Option<f64>,
    n: Option<u32>,
    #[serde(flatten)]
    estimate: Option<EstimateFields>,
}

enum AnswerOutput {
    Boards(Box<Printer>),
    Counts(BufWriter<StdoutLock<'static>>),
    Json(BufWriter<StdoutLock<'static>>),
}

/// Prints the answers of a batch. Nothing is sure to be written until `flush` or `finish`.
pub struct Answers<'a> {
    target: AnswerOutput,
    running: &'a Running,
    all: bool,
    estimating: bool,
    terminal: bool,
    /// When completions of `--all` were last flushed.
    flushed: Option<Instant>,
    /// Whether an empty line must come before the next group of `--all`.
    gap_due: bool,
    status: Status,
}

impl<'a> Answers<'a> {
    pub fn new(wanted: &AllOrCount, output: &Output, running: &'a Running) -> Outcome<Self> {
        let target = if running.json {
            AnswerOutput::Json(stdout())
        } else if wanted.count {
            AnswerOutput::Counts(stdout())
        } else {
            AnswerOutput::Boards(Box::new(output.printer(Form::Rows)?))
        };
        let terminal = io::stdout().is_terminal();
        Ok(Self {
            target,
            running,
            all: wanted.all,
            estimating: false,
            terminal,
            flushed: None,
            gap_due: false,
            status: Status::Done,
        })
    }

    /// Prints estimates, in the place of boards.
    pub fn estimating(mut self) -> Self {
        if let AnswerOutput::Boards(_) = self.target {
            self.target = AnswerOutput::Counts(stdout());
        }
        Self { estimating: true, ..self }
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
        match &mut self.target {
            AnswerOutput::Boards(printer) => printer.completions(found, Some(preset))?,
            AnswerOutput::Counts(out) | AnswerOutput::Json(out) => found.try_for_each(|rows| {
                let record = AnswerLine {
                    verdict: "solved",
                    solution: Some(rows),
                    n: Some(preset.size()),
                    ..AnswerLine::default()
                };
                write_json(out, origin, record)
            })?,
        }
        // Completions can be so rare that the buffer would hold them back for minutes.
        if self.flushed.map_or(!found.is_empty(), |flushed| flushed.elapsed() >= FLUSH_INTERVAL) {
            self.flushed = Some(Instant::now());
            self.flush()?;
        }
        Ok(())
    }

    pub fn reply(&mut self, reply: Reply) -> Outcome<()> {
        let Reply { origin, size, answer, cost } = reply;
        self.make_way()?;
        if let (AnswerOutput::Boards(printer), Some(size)) = (&mut self.target, size) {
            printer.expect_size(size);
        }
        self.gap_due = self.all;
        let (lack, reason) = match &answer {
            PresetAnswer::Solved(..)
            | PresetAnswer::Counted(1.., _)
            | PresetAnswer::Estimated(_) => (None, None),
            PresetAnswer::Impossible(reason) | PresetAnswer::Counted(0, reason) => {
                (Some(NoBoard::Impossible), reason.as_deref())
            }
            PresetAnswer::Unknown(reason) => (Some(NoBoard::Unknown), Some(reason.as_str())),
            PresetAnswer::Failed(message) => (Some(NoBoard::Error), Some(message.as_str())),
        };
        let count = if let PresetAnswer::Counted(count, _) = answer { Some(count) } else { None };
        let estimate =
            if let PresetAnswer::Estimated(found) = &answer { Some(found) } else { None };
        self.status = self.status.max(match lack {
            Some(NoBoard::Impossible) if self.all || count.is_none() => Status::No,
            Some(NoBoard::Unknown) => Status::Undecided,
            Some(NoBoard::Error) => Status::Failed,
            _ => Status::Done,
        });

        let verdict = lack.map_or("solved", NoBoard::word);
        match (&mut self.target, &answer, lack) {
            (AnswerOutput::Json(_), _, None) if self.all => {}
            (AnswerOutput::Json(out), ..) => {
                let solution =
                    if let PresetAnswer::Solved(found, _) = &answer { Some(found) } else { None };
                let record = AnswerLine {
                    verdict,
                    solution: solution.map(Solution::rows),
                    count: count.map(|count| count.to_string()),
                    reason,
                    nodes: cost.nodes.map(|nodes| nodes.to_string()),
                    seconds: cost.time.map(|time| time.as_micros() as f64 / 1e6),
                    n: size,
                    estimate: self.estimating.then(|| EstimateFields::of(estimate)),
                    ..AnswerLine::default()
                };
                write_json(out, &origin, record)?;
            }
            (AnswerOutput::Counts(out), PresetAnswer::Counted(count, _), _) => {
                writeln!(out, "{count}")?
            }
            (AnswerOutput::Counts(out), PresetAnswer::Estimated(found), _) => {
                writeln!(out, "{found}")?
            }
            (AnswerOutput::Counts(out), ..) => writeln!(out, "{verdict}")?,
            (AnswerOutput::Boards(printer), PresetAnswer::Solved(solution, preset), _) => {
                printer.solution(solution, Some(preset))?;
            }
            (AnswerOutput::Boards(_), _, Some(NoBoard::Impossible)) if self.all => {}
            (AnswerOutput::Boards(printer), _, lack) => {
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
        if let Some(shortfall) = estimate.and_then(shortfall) {
            self.running.remark(format_args!("{origin}: {shortfall}"));
        }
        Ok(())
    }

    /// Shows what is printed so far, before what may be a long wait.
    pub fn flush(&mut self) -> Outcome<()> {
        match &mut self.target {
            AnswerOutput::Boards(printer) => Ok(printer.flush()?),
            AnswerOutput::Counts(out) | AnswerOutput::Json(out) => Ok(out.flush()?),
        }
    }

    /// Ends the output, if the batch got to its end, and gives its status.
    pub fn finish(self, batch: Outcome<()>) -> Outcome {
        let finished = batch.and_then(|()| match self.target {
            AnswerOutput::Boards(printer) => Ok(printer.finish().map(drop)?),
            AnswerOutput::Counts(mut out) | AnswerOutput::Json(mut out) => Ok(out.flush()?),
        });
        after_printing(finished, self.status)
    }

    fn make_way(&mut self) -> Outcome<()> {
        if self.terminal {
            progress::finish();
        }
        match (std::mem::take(&mut self.gap_due), &mut self.target) {
            (true, AnswerOutput::Boards(printer)) => Ok(printer.gap()?),
            _ => Ok(()),
        }
    }
}

fn write_json(out: &mut impl Write, origin: &Origin, record: AnswerLine) -> Outcome<()> {
    let record = AnswerLine { file: origin.name(), line: origin.line, id: origin.id(), ..record };
    serde_json::to_writer(&mut *out, &record).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
