//! `queenside info`, and the description of a store in JSON that other commands print.

use std::path::PathBuf;

use queenside::Store;
use serde_json::{Value, json};

use crate::options::{Running, print_line};
use crate::outcome::{Outcome, Status};

/// Describe a store without reading its solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside enumerate 10 -o q10\n  queenside info q10")]
pub struct Args {
    /// The folder of the store
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Outcome {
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
pub fn fields(store: &Store) -> Value {
    let spec = store.spec();
    json!({
        "path": store.folder().to_string_lossy(),
        "n": spec.size(),
        "format": spec.format(),
        "unique": spec.is_unique(),
        "part": spec.part().to_string(),
        "solutions": store.len().to_string(),
        "classes": store.classes().map(|classes| classes.to_string()),
        "shards": store.shard_count(),
        "bytes": store.bytes().to_string(),
        "format_version": store.format_version(),
    })
}
