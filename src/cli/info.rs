//! `queenside info`, and the summaries of a store that other commands print.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::options::{Running, print_line};
use super::outcome::{Outcome, Status};
use crate::Store;
use crate::error::Bytes;
use crate::runtime::record::VERSION;
use crate::store::Tally;

/// Describe a store without reading its solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside enumerate 10 -o q10\n  queenside info q10")]
pub(super) struct Args {
    /// The folder of the store
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: Args) -> Outcome {
    let store = Store::open(&args.folder)?;
    if args.running.json {
        print_line(fields(&store))?;
        return Ok(Status::Done);
    }
    let Value::Object(fields) = fields(&store) else { unreachable!("the fields are an object") };
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        print_line(format_args!("{:<16}{value}", name.replace('_', " ")))?;
    }
    Ok(Status::Done)
}

/// A store as a JSON object.
pub(super) fn fields(store: &Store) -> Value {
    let spec = store.spec();
    json!({
        "path": store.folder().to_string_lossy(),
        "n": spec.size(),
        "format": spec.format(),
        "unique": spec.is_unique(),
        "part": spec.part().to_string(),
        "solutions": store.len().to_string(),
        "classes": spec.kind.stores_classes().then(|| store.tally().stored.to_string()),
        "shards": store.shards().len(),
        "bytes": store.bytes().to_string(),
        "format_version": VERSION,
    })
}

/// A store in one line.
pub(super) fn summary(store: &Store) -> String {
    format!(
        "{}: {}: {}, {}, {}",
        store.folder().display(),
        store.spec(),
        holding(store.spec().kind, store.tally()),
        counted(store.shards().len() as u128, "shard", "shards"),
        Bytes(store.bytes())
    )
}

/// Such as `92 solutions in 12 classes`.
pub(super) fn holding(kind: crate::store::Kind, Tally { stored, solutions }: Tally) -> String {
    let all = counted(solutions, "solution", "solutions");
    match (kind.unique, kind.expands()) {
        (true, _) => counted(stored, "unique solution", "unique solutions"),
        (_, true) => format!("{all} in {}", counted(stored, "class", "classes")),
        _ => all,
    }
}

pub(super) fn counted(count: u128, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
