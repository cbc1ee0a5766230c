//! `queenside lookup`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::complete::answers::{Answer, Answers, Cost, Reply, Wanted};
use super::input::Input;
use super::options::Running;
use super::outcome::Outcome;
use super::output::Output;
use crate::board::{Completions, check};
use crate::notation::{Entry, Origin};
use crate::pipeline::lookup::{self, Query};
use crate::{Control, Error, Preset, Result, Store};

/// The presets that share one pass over the store.
const PRESETS_PER_PASS: usize = 8192;

/// Complete presets from a store
///
/// Prints one line for each preset: a solution, impossible, unknown or error. One part of a store
/// can give solutions, but cannot tell that there are no more.
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(after_help = "Example:\n  queenside enumerate 8 -o q8\n  \
                        queenside lookup q8 \"_ 4 _ 3 _ _ _ _\" --all")]
pub(super) struct Args {
    /// The folder of the store
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A file, a folder, - for standard input, or the board itself
    #[arg(required = true, value_name = "PRESET")]
    presets: Vec<OsString>,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: Args) -> Outcome {
    let (store, control) = (Store::open(&args.folder)?, args.running.control()?);
    let mut answers = Answers::new(&args.wanted, &args.output, &args.running)?;
    let input = args.input.or_size(store.spec().size());
    let mut entries = input.boards(&args.presets).map(|Entry { origin, preset }| {
        let fitting = |preset| lookup::ensure_fits(&store, &preset).map(|()| preset);
        let placed = |error| Error::invalid(format!("{origin}: {error}"));
        let preset = preset.and_then(|preset| fitting(preset).map_err(placed));
        (origin, preset)
    });
    let next_pass = || Vec::from_iter(entries.by_ref().take(PRESETS_PER_PASS));
    let answered = std::iter::repeat_with(next_pass)
        .take_while(|batch| !batch.is_empty())
        .try_for_each(|batch| answer(&store, batch, &args.wanted, &control, &mut answers));
    answers.finish(answered)
}

fn answer(
    store: &Store,
    batch: Vec<(Origin, Result<Preset>)>,
    wanted: &Wanted,
    control: &Control,
    answers: &mut Answers,
) -> Outcome<()> {
    let queries: Vec<_> = batch
        .iter()
        .map(|(_, preset)| preset.as_ref().map_or(Query::NOTHING, Query::new))
        .collect();
    let mut counts = if wanted.count {
        lookup::count(store, &queries, control)?
    } else {
        vec![0; queries.len()]
    };
    let mut firsts = if wanted.count || wanted.all {
        vec![None; queries.len()]
    } else {
        lookup::first(store, &queries, control)?
    };

    let mut batch = batch.into_iter().enumerate().peekable();
    let mut close = |index: usize, origin, preset: Result<Preset>, count, answers: &mut Answers| {
        let answer = match (preset, firsts[index].take()) {
            (Err(error), _) => Answer::Failed(error),
            (Ok(preset), Some(board)) => Answer::Solved(lookup::checked(&board, &preset)?, preset),
            (Ok(preset), None) => match check::preset(&preset).err().map(|flaw| flaw.to_string()) {
                None if !store.is_whole() => {
                    Answer::Unknown(format!("the store is only part {}", store.spec().part()))
                }
                reason if wanted.count || wanted.all => Answer::Counted(count, reason),
                reason => Answer::Impossible(reason),
            },
        };
        answers.reply(Reply {
            origin,
            size: Some(store.spec().size()),
            answer,
            cost: Cost::default(),
        })
    };
    if wanted.all {
        lookup::all(store, &queries, control, &mut |query, boards| -> Outcome<()> {
            while let Some((index, (origin, preset))) = batch.next_if(|&(index, _)| index < query) {
                close(index, origin, preset, counts[index], answers)?;
            }
            counts[query] += boards.len() as u128;
            let Some((_, (origin, Ok(preset)))) = batch.peek() else { return Ok(()) };
            let found = Completions::Small(boards);
            found.check(preset).map_err(Error::from)?;
            answers.some_of_all(origin, preset, found)
        })?;
    }
    batch.try_for_each(|(index, (origin, preset))| {
        close(index, origin, preset, counts[index], answers)
    })
}
