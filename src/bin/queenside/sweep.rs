//! `queenside sweep`.

use std::io::{self, Write};
use std::time::Instant;

use queenside::{Backtracking, Completions, Control, Form, Move, Stop, WriteOptions, Writer};
use serde_json::json;

use crate::options::{Running, colour, stdout};
use crate::outcome::{Failure, Outcome, Status};
use crate::progress;

/// Run plain backtracking over a range of sizes, with node counts
#[derive(clap::Args)]
#[command(
    after_help = "A node is one queen placed. Options may be spelled with dashes or underscores.

Examples:
  queenside sweep 4 1 --show-progress
  queenside sweep 1 10 --all --no-print --show-total-node-count"
)]
pub struct Args {
    /// The first size
    start: u32,
    /// How many sizes to run
    number: u32,
    /// Find every solution, not only the first
    #[arg(long)]
    all: bool,
    /// Print each placement and retreat
    #[arg(long, alias = "show_progress", conflicts_with = "json")]
    show_progress: bool,
    /// Print the nodes since the last solution
    #[arg(long, alias = "show_node_count")]
    show_node_count: bool,
    /// Print the nodes of each size
    #[arg(long, alias = "show_total_node_count")]
    show_total_node_count: bool,
    /// Print no boards
    #[arg(long, alias = "no_print")]
    no_print: bool,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Outcome {
    let most = Backtracking::MAX_SIZE;
    ensure_within("START", args.start, most)?;
    ensure_within("NUMBER, for sizes up to 64,", args.number, most + 1 - args.start)?;
    let (control, mut out, began) = (args.running.control()?, stdout(), Instant::now());
    // A bar would be torn by lines that keep coming, and they show progress themselves.
    let talkative = args.show_progress || args.all && (args.show_node_count || !args.no_print);
    let control = if talkative { control.silent() } else { control };
    for size in args.start..args.start + args.number {
        if !args.running.json {
            writeln!(out, "{}N = {size}", if size == args.start { "" } else { "\n" })?;
        }
        search(&args, size, &control, &mut out)?;
        out.flush()?;
    }
    args.running.remark(format_args!("took {:.3?}", began.elapsed()));
    Ok(Status::Done)
}

fn ensure_within(what: &str, found: u32, most: u32) -> Outcome<()> {
    if (1..=most).contains(&found) {
        return Ok(());
    }
    Err(Failure::usage(format!("{what} must be from 1 to {most}, found {found}")))
}

fn search(args: &Args, size: u32, control: &Control, out: &mut impl Write) -> Outcome<()> {
    let (mut sweep, mut moves) = (Backtracking::new(size, control)?, Vec::new());
    let (mut solutions, mut counted) = (0, 0);
    loop {
        let stop = match args.show_progress {
            true => sweep.resume(|step| moves.push(step))?,
            false => sweep.resume(|_| {})?,
        };
        for step in moves.drain(..) {
            let (verb, at) = match step {
                Move::Place(at) => ("place", at),
                Move::Retreat(at) => ("retreat", at),
            };
            writeln!(out, "{verb} column {} row {}", at.column, at.row)?;
        }
        match stop {
            Stop::Paused => out.flush()?,
            Stop::Exhausted => break,
            Stop::Full => {
                print_solution(args, sweep.rows(), sweep.nodes() - counted, out)?;
                (solutions, counted) = (solutions + 1, sweep.nodes());
                if !args.all {
                    break;
                }
            }
        }
    }
    progress::finish();
    Ok(print_totals(args, size, solutions, [sweep.nodes() - counted, sweep.nodes()], out)?)
}

fn print_solution(args: &Args, rows: &[u32], nodes: u64, out: &mut impl Write) -> Outcome<()> {
    if args.no_print && !args.show_node_count {
        return Ok(());
    }
    if args.running.json {
        let mut object = json!({ "n": rows.len(), "nodes": nodes.to_string() });
        if !args.no_print {
            object["solution"] = rows.into();
        }
        return Ok(writeln!(out, "{object}")?);
    }
    if args.show_node_count {
        writeln!(out, "nodes: {nodes}")?;
    }
    if !args.no_print {
        // A grid is written at once, so the writer needs no `finish`, which would flush.
        let options = WriteOptions::new().with_colour(colour());
        Writer::new(&mut *out, Form::Grid, options).completions(Completions::One(rows), None)?;
        writeln!(out)?;
    }
    Ok(())
}

fn print_totals(
    args: &Args,
    size: u32,
    solutions: u64,
    [since_solution, total]: [u64; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    if args.running.json {
        let (solutions, total) = (solutions.to_string(), total.to_string());
        let object = json!({ "n": size, "solutions": solutions, "total_nodes": total });
        return writeln!(out, "{object}");
    }
    if args.show_node_count && (args.all || solutions == 0) {
        writeln!(out, "nodes: {since_solution} (to the end of the search)")?;
    }
    if solutions == 0 {
        writeln!(out, "no solution")?;
    }
    if args.show_total_node_count {
        writeln!(out, "total nodes: {total}")?;
    }
    writeln!(out, "solutions found: {solutions}")
}
