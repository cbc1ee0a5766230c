//! `queenside complete`.

pub(super) mod answers;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use self::answers::{Answer, Answers, Cost, Reply, Wanted};
use super::input::Input;
use super::options::{Running, seconds};
use super::outcome::Outcome;
use super::output::Output;
use crate::Preset;
use crate::complete::{Busy, Reason, Verdict};
use crate::notation::Entry;
use crate::pipeline::completion::{CompleteOptions, Completer, Question, Tally, each_preset};

/// Complete presets by search, or prove that they cannot be
///
/// Prints one line for each preset: a solution, impossible, unknown or error.
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(after_help = "Examples:
  queenside complete \"_ 4 _ 3 _ _ _ _\"
  queenside complete --count \"0 _ _ _ _ _ _ _\"")]
pub(super) struct Args {
    /// A file, a folder, - for standard input, or the board itself
    #[arg(required = true, value_name = "PRESET")]
    presets: Vec<OsString>,
    #[command(flatten)]
    wanted: Wanted,
    /// Give up on a preset after this long, and print unknown
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Picks among the completions: the same seed gives the same one
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: Args) -> Outcome {
    let control = args.running.control()?;
    let options = CompleteOptions::new().with_seed(args.seed);
    let options = args.timeout.map_or(options, |timeout| options.with_timeout(timeout));
    let mut entries = args.input.boards(&args.presets);
    let mut answers = Answers::new(&args.wanted, &args.output, &args.running)?;
    let batch = if args.wanted.all {
        let busy = Busy::default();
        let mut completer = Completer::new(options, &control, &busy);
        entries.try_for_each(|entry| list(&mut completer, entry, &mut answers))
    } else {
        let question = if args.wanted.count { Question::Count } else { Question::First };
        let work = |completer: &mut Completer, entry| answer(completer, question, entry);
        each_preset(entries, question, options, &control, work, |done| {
            for reply in done {
                answers.reply(reply)?;
            }
            answers.flush()
        })
    };
    answers.finish(batch)
}

fn answer(completer: &mut Completer, question: Question, entry: Entry) -> Reply {
    let size = entry.preset.as_ref().ok().map(Preset::size);
    let (began, mut nodes) = (Instant::now(), None);
    let answer = entry.preset.and_then(|preset: Preset| {
        if question == Question::Count {
            return completer.count(&preset).map(tallied);
        }
        let completion = completer.first(&preset)?;
        nodes = Some(completion.nodes);
        Ok(match completion.verdict {
            Verdict::Solved(solution) => Answer::Solved(solution, preset),
            Verdict::Impossible(reason) => Answer::Impossible(Some(reason.to_string())),
            Verdict::Unknown => out_of_time(),
        })
    });
    let cost = Cost { nodes, time: Some(began.elapsed()) };
    Reply { origin: entry.origin, size, answer: answer.unwrap_or_else(Answer::Failed), cost }
}

fn list(completer: &mut Completer, entry: Entry, answers: &mut Answers) -> Outcome<()> {
    let (began, origin) = (Instant::now(), entry.origin);
    let size = entry.preset.as_ref().ok().map(Preset::size);
    let answer = match entry.preset {
        Ok(preset) => {
            let Tally { count, reason } =
                completer.list(&preset, |found| answers.some_of_all(&origin, &preset, found))?;
            let reason = reason.or((count == Some(0)).then_some(Reason::Exhausted));
            tallied(Tally { count, reason })
        }
        Err(error) => Answer::Failed(error),
    };
    let cost = Cost { nodes: None, time: Some(began.elapsed()) };
    answers.reply(Reply { origin, size, answer, cost })
}

fn tallied(Tally { count, reason }: Tally) -> Answer {
    let reason = reason.map(|reason| reason.to_string());
    count.map_or_else(out_of_time, |count| Answer::Counted(count, reason))
}

fn out_of_time() -> Answer {
    Answer::Unknown("time ran out".into())
}
