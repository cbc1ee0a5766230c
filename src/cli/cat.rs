//! `queenside cat`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::options::{Running, Seed, stdout};
use super::outcome::{Outcome, Status};
use super::output::Output;
use crate::Store;
use crate::board::{Batch, Completions};
use crate::notation::Form;
use crate::pipeline::read::{Ranks, read};
use crate::store::text;

/// Stream the solutions of a store, or a part or a sample of them
#[derive(clap::Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["to", "to_base"])))]
#[command(after_help = "Example:\n  queenside enumerate 10 -o q10\n  \
                        queenside cat q10 --skip 700 --limit 3\n  \
                        queenside cat q10 --sample 5 --seed 1")]
pub(super) struct Args {
    /// The folder of the store
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Seek past the first K solutions
    #[arg(long, value_name = "K", default_value_t = 0)]
    skip: u128,
    /// Go no further than L solutions
    #[arg(long, value_name = "L")]
    limit: Option<u128>,
    /// Draw K of those uniformly, without replacement; they keep the store's order
    #[arg(long, value_name = "K")]
    sample: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: Args) -> Outcome {
    let (store, control) = (Store::open(&args.folder)?, args.running.control()?);
    let start = args.skip.min(store.len());
    let window = start..start + args.limit.unwrap_or(u128::MAX).min(store.len() - start);
    let total = args.sample.or((window.end - start).try_into().ok());
    let ranks = match args.sample {
        Some(count) => Ranks::sample(window, count, args.seed.get())?,
        None => Ranks::Window(window),
    };
    // Solutions that scroll past are their own progress.
    let (watched, mut done) = (io::stdout().is_terminal(), 0);
    let mut advance = |boards: usize| {
        done += boards as u64;
        if !watched {
            control.report(done, total, "solutions");
        }
        Ok(())
    };

    if args.output.is_plain() {
        let mut out = stdout();
        let prepare = |batch: Batch| (batch.len(), lines(&batch, args.running.json));
        read(&store, ranks, &control, prepare, |(boards, lines)| -> Outcome<()> {
            out.write_all(&lines)?;
            advance(boards)
        })?;
        out.flush()?;
    } else {
        let mut printer = args.output.printer(Form::Rows)?;
        printer.expect_size(store.spec().size());
        read(
            &store,
            ranks,
            &control,
            |batch| batch,
            |batch| {
                printer.solutions(Completions::Small(&batch), None)?;
                advance(batch.len())
            },
        )?;
        printer.finish()?;
    }
    Ok(Status::Done)
}

fn lines(batch: &Batch, json: bool) -> Vec<u8> {
    let mut lines = Vec::new();
    text::serialise(batch.bytes(), batch.size(), &mut lines);
    if !json {
        return lines;
    }
    lines.iter_mut().filter(|byte| **byte == b' ').for_each(|byte| *byte = b',');
    let lines = lines.chunks(text::width(batch.size()));
    lines
        .flat_map(|line| [b"{\"solution\":[", line.trim_ascii_end(), b"]}\n"])
        .collect::<Vec<_>>()
        .concat()
}
