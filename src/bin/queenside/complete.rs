//! `queenside complete`.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use queenside::{CompleteOptions, Completer, Control, Entry, Error, Preset, Question, Reason};

use crate::advice::describe;
use crate::answers::{AllOrCount, Answers, Cost, PresetAnswer, Reply};
use crate::estimate::{Estimating, doubt};
use crate::input::InputOptions;
use crate::options::{Running, seconds};
use crate::outcome::{Failure, Outcome};
use crate::output::Output;

/// Complete presets by search, or prove that they cannot be
///
/// Prints one line for each preset: a solution, impossible, unknown or error.
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(mut_arg("estimate", |arg| arg.conflicts_with_all(["all", "count", "to", "to_base"])))]
#[command(group(clap::ArgGroup::new("many").args(["all", "count"])))]
#[command(after_help = "Examples:
  queenside complete \"_ 4 _ 3 _ _ _ _\"
  queenside complete --count \"0 _ _ _ _ _ _ _\"")]
pub struct Args {
    /// A file, a folder, - for standard input, or the board itself
    #[arg(required = true, value_name = "PRESET")]
    presets: Vec<OsString>,
    #[command(flatten)]
    wanted: AllOrCount,
    /// With --all or --count, stop at this many completions
    #[arg(long, value_name = "L", requires = "many")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    estimating: Estimating,
    /// If the Kth preset is impossible, write its formula DIR/K.opb and a proof DIR/K.pbp for VeriPB
    #[arg(long, value_name = "DIR", conflicts_with_all = ["many", "estimate"])]
    proof: Option<PathBuf>,
    /// Give up on a preset after this long, and print unknown
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Picks among the completions: the same seed gives the same one
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Outcome {
    let control = args.running.control()?;
    let options = CompleteOptions::new().with_seed(args.seed);
    let options = args.timeout.map_or(options, |timeout| options.with_timeout(timeout));
    let options = args.limit.map_or(options, |limit| options.with_limit(limit));
    let mut entries = args.input.puzzles(&args.presets)?;
    let mut answers = Answers::new(&args.wanted, &args.output, &args.running)?;
    let mut completer = Completer::new(options, &control);
    if let Some(folder) = &args.proof {
        std::fs::create_dir_all(folder).map_err(|error| {
            Failure::usage(format!("cannot create the folder {}: {error}", folder.display()))
        })?;
    }
    let batch = if args.wanted.all {
        entries.try_for_each(|entry| list(&mut completer, entry, &mut answers))
    } else if args.estimating.estimate {
        answers = answers.estimating();
        entries.try_for_each(|entry| {
            answers.reply(estimate(&args, entry, &control))?;
            answers.flush()
        })
    } else {
        let question = if args.wanted.count { Question::Count } else { Question::First };
        let work = |completer: &mut Completer, (entry, number): (Entry, u64)| {
            answer(completer, question, entry, args.proof.as_deref().map(|folder| (folder, number)))
        };
        completer.each(
            entries.zip(1..),
            question,
            |(entry, _)| entry.preset.as_ref().ok(),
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

/// Answers one preset. `proof` has the folder for a proof, and the preset's number.
fn answer(
    completer: &mut Completer,
    question: Question,
    entry: Entry,
    proof: Option<(&Path, u64)>,
) -> Reply {
    reply(entry, |preset, nodes| {
        if question == Question::Count {
            return Ok(PresetAnswer::of_count(completer.count(&preset)?, OUT_OF_TIME));
        }
        let completion = match proof {
            Some((folder, number)) => {
                let [formula, proof] =
                    ["opb", "pbp"].map(|kind| folder.join(format!("{number}.{kind}")));
                completer.prove(&preset, &formula, &proof)?
            }
            None => completer.first(&preset)?,
        };
        *nodes = Some(completion.nodes);
        Ok(PresetAnswer::of_verdict(completion.verdict, preset, OUT_OF_TIME))
    })
}

fn estimate(args: &Args, entry: Entry, control: &Control) -> Reply {
    reply(entry, |preset, _| {
        if let Err(flaw) = preset.check() {
            return Ok(PresetAnswer::Impossible(Some(flaw.to_string())));
        }
        let (options, began) = (args.estimating.options(args.seed, args.timeout), Instant::now());
        let found = queenside::estimate(&preset, &options, control)?;
        let unknown = || PresetAnswer::Unknown(doubt(began.elapsed(), args.timeout).to_owned());
        Ok(found.map_or_else(unknown, PresetAnswer::Estimated))
    })
}

/// Times `answer`, which may note its nodes, and makes a reply of its answer or its error.
fn reply(
    Entry { origin, preset }: Entry,
    answer: impl FnOnce(Preset, &mut Option<u64>) -> Result<PresetAnswer, Error>,
) -> Reply {
    let size = preset.as_ref().ok().map(Preset::size);
    let (began, mut nodes) = (Instant::now(), None);
    let answer = match preset.map(|preset| answer(preset, &mut nodes)) {
        Ok(Ok(answer)) => answer,
        Ok(Err(error)) => PresetAnswer::Failed(format!("{origin}: {}", describe(&error))),
        Err(unreadable) => PresetAnswer::Failed(describe(&unreadable)),
    };
    Reply { origin, size, answer, cost: Cost { nodes, time: Some(began.elapsed()) } }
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
            PresetAnswer::of_count(listed, OUT_OF_TIME)
        }
        Err(error) => PresetAnswer::Failed(describe(&error)),
    };
    let cost = Cost { nodes: None, time: Some(began.elapsed()) };
    answers.reply(Reply { origin, size, answer, cost })
}
