//! `queenside verify`.

use std::ffi::OsString;

use queenside::{
    Error, Fault, FileVerdict, Part, Sources, Targets, Verification, verify, verify_files,
    verify_shards,
};
use serde_json::{Value, json};

use crate::advice::describe;
use crate::input::{Input, note_skipped, rejoined};
use crate::options::{Running, print_line, print_lines};
use crate::outcome::{Outcome, Status, after_printing};
use crate::progress::note;

/// Check a store, shards, or any program's solution files
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queenside enumerate 10 -o q10\n  queenside verify q10\n  \
                        queenside cat q10 > ten.txt\n  queenside verify ten.txt --complete")]
pub struct Args {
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

pub fn run(args: Args) -> Outcome {
    let control = args.running.control()?;
    let Targets { stores, shards, others, .. } = Targets::of(rejoined(&args.paths));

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
    let report = verify_files(sources, args.complete, &control)?;
    if report.is_empty() {
        report.skipped_files.iter().for_each(|name| note_skipped(name));
    } else {
        let printed = if args.running.json {
            print_line(report.json())
        } else {
            print_lines(report.to_string().lines())
        };
        let verdict = match report.verdict() {
            FileVerdict::Sound => Status::Done,
            FileVerdict::Faulty => Status::No,
            FileVerdict::Unproved => Status::Undecided,
            FileVerdict::Unreadable => Status::Failed,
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
            note(format_args!("error: {}", describe(&error)));
            return Ok(Status::Failed);
        }
    };
    let claims_all = is_store && !is_of_a_part(&found);
    let printed = if args.running.json {
        print_line(object(name, &found))
    } else {
        print_lines(report(name, &found, claims_all))
    };
    let lacking = args.complete && !found.is_complete();
    let status = match found.published() {
        _ if !found.is_sound() => Status::No,
        Some(_) if lacking => Status::No,
        None if lacking => Status::Undecided,
        _ => Status::Done,
    };
    after_printing(printed, status)
}

fn is_of_a_part(found: &Verification) -> bool {
    found.spec().is_some_and(|spec| spec.part() != Part::WHOLE)
}

fn report(name: &str, found: &Verification, claims_all: bool) -> Vec<String> {
    let mut lines: Vec<_> = found.faults().iter().map(ToString::to_string).collect();
    let unlisted = found.fault_count() - lines.len() as u64;
    lines.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    lines.extend(found.spec().map(|_| format!("{name}: {found}")));
    lines.push(match found.published() {
        _ if !found.is_sound() => format!(
            "{name}: failed with {} fault{}; completeness is not proved",
            found.fault_count(), if found.fault_count() == 1 { "" } else { "s" }
        ),
        _ if found.is_complete() => format!("{name}: complete, as proved by the published count"),
        Some(all) if is_of_a_part(found) => format!("{name}: sound, but not complete: {} of {} solutions; only the merged store can be proved so", found.solutions(), all),
        Some(all) => format!(
            "{name}: sound, but not complete: {} of {} solutions",
            found.solutions(), all
        ),
        None if claims_all => {
            format!("{name}: sound; completeness is not proved, as no count is published past N=27")
        }
        None => format!("{name}: sound, as a share of a store; completeness is not proved"),
    });
    lines
}

fn object(name: &str, found: &Verification) -> Value {
    let fault = |fault: &Fault| json!({"file": fault.path.to_string_lossy(), "line": fault.line, "cause": fault.cause});
    let is_unique = found.spec().is_some_and(|spec| spec.is_unique());
    json!({
        "path": name,
        "n": found.spec().map(|spec| spec.size()),
        "sound": found.is_sound(),
        "complete": found.is_complete(),
        "solutions": found.classes().filter(|_| is_unique).unwrap_or(found.solutions()).to_string(),
        "shards": found.shard_count(),
        "fault_count": found.fault_count().to_string(),
        "faults": found.faults().iter().map(fault).collect::<Vec<_>>(),
    })
}
