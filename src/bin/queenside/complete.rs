//! `queenside complete`.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use queenside::{CompleteOptions, Completer, Entry, Preset, Question, Reason};

use crate::advice::describe;
use crate::answers::{Answer, Answers, Cost, Reply, Wanted};
use crate::input::Input;
use crate::options::{Running, seconds};
use crate::outcome::Outcome;
use crate::output::Output;

/// Complete presets by search, or prove that they cannot be
///
/// Prints one line for each preset: a solution, impossible, unknown or error.
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(after_help = "Examples:
  queenside complete \"_ 4 _ 3 _ _ _ _\"
  queenside complete --count \"0 _ _ _ _ _ _ _\"")]
pub struct Args {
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

pub fn run(args: Args) -> Outcome {
    let control = args.running.control()?;
    let options = CompleteOptions::new().with_seed(args.seed);
    let options = args.timeout.map_or(options, |timeout| options.with_timeout(timeout));
    let mut entries = args.input.boards(&args.presets);
    let mut answers = Answers::new(&args.wanted, &args.output, &args.running)?;
    let mut completer = Completer::new(options, &control);
    let batch = if args.wanted.all {
        entries.try_for_each(|entry| list(&mut completer, entry, &mut answers))
    } else {
        let question = if args.wanted.count { Question::Count } else { Question::First };
        let work = |completer: &mut Completer, entry| answer(completer, question, entry);
        completer.each(
            entries,
            question,
            |entry| entry.preset.as_ref().ok(),
            work,
            |done| {
                for reply in done {
                    answers.reply(reply)?;
                }
                answers.flush()
            },
        )
    };
    answers.finish(batch)
}

const OUT_OF_TIME: &str = "time ran out";

fn answer(completer: &mut Completer, question: Question, entry: Entry) -> Reply {
    let size = entry.preset.as_ref().ok().map(Preset::size);
    let (began, mut nodes) = (Instant::now(), None);
    let answer = entry.preset.and_then(|preset: Preset| {
        if question == Question::Count {
            return Ok(Answer::of_count(completer.count(&preset)?, OUT_OF_TIME));
        }
        let completion = completer.first(&preset)?;
        nodes = Some(completion.nodes);
        Ok(Answer::of_verdict(completion.verdict, preset, OUT_OF_TIME))
    });
    let answer = answer.unwrap_or_else(|error| Answer::Failed(describe(&error)));
    Reply { origin: entry.origin, size, answer, cost: Cost { nodes, time: Some(began.elapsed()) } }
}

fn list(completer: &mut Completer, entry: Entry, answers: &mut Answers) -> Outcome<()> {
    let (began, origin) = (Instant::now(), entry.origin);
    let size = entry.preset.as_ref().ok().map(Preset::size);
    let answer = match entry.preset {
        Ok(preset) => {
            let mut listed =
                completer.list(&preset, |found| answers.some_of_all(&origin, &preset, found))?;
            if listed.count == Some(0) {
                listed.reason.get_or_insert(Reason::Exhausted);
            }
            Answer::of_count(listed, OUT_OF_TIME)
        }
        Err(error) => Answer::Failed(describe(&error)),
    };
    let cost = Cost { nodes: None, time: Some(began.elapsed()) };
    answers.reply(Reply { origin, size, answer, cost })
}
