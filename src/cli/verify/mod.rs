//! `queenside verify`.

mod targets;

use std::ffi::OsString;

use serde_json::{Value, json};

use super::info::{counted, holding};
use super::input::{Input, note_skipped, rejoined};
use super::options::{Running, print_line};
use super::outcome::{Outcome, Status, after_printing};
use super::progress::note;
use crate::notation::Sources;
use crate::pipeline::audit::{Verdict, audit};
use crate::pipeline::verify::verify_shards;
use crate::{Error, Verification, verify};
use targets::Targets;

/// Check a store, shards, or any program's solution files
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queenside enumerate 10 -o q10\n  queenside verify q10\n  \
                        queenside cat q10 > ten.txt\n  queenside verify ten.txt --complete")]
pub(super) struct Args {
    /// Stores, shards, solution files, folders of them, - for standard input, or a board itself
    ///
    /// Each store is checked by itself. The shards are checked together, and so is all the rest.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<OsString>,
    /// Fail unless every solution is there, which a whole store must satisfy anyway
    #[arg(long)]
    complete: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: Args) -> Outcome {
    let control = args.running.control()?;
    let Targets { stores, shards, others } = Targets::of(rejoined(&args.paths));

    let mut status = Status::Done;
    for store in &stores {
        status = status.max(print(&store.to_string_lossy(), verify(store, &control), true, &args)?);
    }
    if let [first, more @ ..] = &shards[..] {
        let more =
            if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
        let name = format!("{}{more}", first.display());
        status = status.max(print(&name, verify_shards(&shards, &control), false, &args)?);
    }
    let sources = Sources::new(&others, args.input.options()).outside(&stores);
    let report = audit(sources, args.complete, &control)?;
    if report.is_empty() {
        report.skipped_files.iter().for_each(|name| note_skipped(name));
    } else {
        let printed =
            if args.running.json { print_line(report.json()) } else { print_line(&report) };
        let verdict = match report.verdict() {
            Verdict::Sound => Status::Done,
            Verdict::Faulty => Status::No,
            Verdict::Unproved => Status::Undecided,
            Verdict::Unreadable => Status::Failed,
        };
        status = status.max(after_printing(printed, verdict)?);
    }
    Ok(status)
}

/// Prints the report on a store, or on loose shards. A check that failed does not stop the others.
fn print(name: &str, found: Result<Verification, Error>, is_store: bool, args: &Args) -> Outcome {
    let found = match found {
        Ok(found) => found,
        Err(error) => {
            note(format_args!("error: {error}"));
            return Ok(Status::Failed);
        }
    };
    let claims_all = is_store && !found.is_of_a_part();
    let printed = if args.running.json {
        print_line(object(name, &found))
    } else {
        print_line(report(name, &found, claims_all))
    };
    let lacking = args.complete && !found.is_complete();
    let status = match found.expected() {
        _ if !found.is_sound() => Status::No,
        Some(_) if lacking => Status::No,
        None if lacking => Status::Undecided,
        _ => Status::Done,
    };
    after_printing(printed, status)
}

fn report(name: &str, found: &Verification, claims_all: bool) -> String {
    let mut lines: Vec<_> = found.faults().iter().map(ToString::to_string).collect();
    let unlisted = found.fault_count() - lines.len() as u64;
    lines.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    lines.extend(found.spec.map(|spec| {
        let shards = counted(found.shards as u128, "shard", "shards");
        format!("{name}: {spec}: {} valid and in order, {shards}", holding(spec.kind, found.valid))
    }));
    lines.push(match found.expected() {
        _ if !found.is_sound() => format!(
            "{name}: failed with {}; completeness is not proved",
            counted(found.fault_count().into(), "fault", "faults")
        ),
        _ if found.is_complete() => format!("{name}: complete, as proved by the published count"),
        Some(all) if found.is_of_a_part() => format!("{name}: sound, but not complete: {} of {} solutions; only the merged store can be proved so", found.valid.solutions, all.solutions),
        Some(all) => format!(
            "{name}: sound, but not complete: {} of {} solutions",
            found.valid.solutions, all.solutions
        ),
        None if claims_all => {
            format!("{name}: sound; completeness is not proved, as no count is published past N=27")
        }
        None => format!("{name}: sound, as a share of a store; completeness is not proved"),
    });
    lines.join("\n")
}

fn object(name: &str, found: &Verification) -> Value {
    let fault = |fault: &crate::Fault| json!({"file": fault.path.to_string_lossy(), "line": fault.line, "cause": fault.cause});
    json!({
        "path": name,
        "n": found.spec.map(|spec| spec.size()),
        "sound": found.is_sound(),
        "complete": found.is_complete(),
        "solutions": found.spec.map_or(0, |spec| spec.kind.listed(found.valid)).to_string(),
        "shards": found.shards,
        "fault_count": found.fault_count().to_string(),
        "faults": found.faults().iter().map(fault).collect::<Vec<_>>(),
    })
}
