//! `queenside enumerate`.

use std::path::PathBuf;
use std::time::Instant;

use queenside::{Existing, Format, Part, StoreSpec, Timings, Written};
use serde_json::json;

use crate::info::fields;
use crate::options::{Running, print_line};
use crate::outcome::{Outcome, Status};

/// Write every solution to a store of zstd shards; run again, it resumes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queenside enumerate 12 -o q12\n  \
                        queenside enumerate 12 -o p12 --format packed")]
pub struct Args {
    /// The size of the board, from 1 to 32
    #[arg(value_name = "N")]
    size: u32,
    /// The folder of the store
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// How boards are written
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// List only the least solution of each class under rotation and reflection
    #[arg(long)]
    unique: bool,
    /// Write only part I of M; `merge` joins the parts
    #[arg(long, value_name = "I/M")]
    part: Option<Part>,
    /// Replace the store that DIR holds; other files are left alone
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Outcome {
    let spec = StoreSpec::new(args.size)?.with_format(args.format).with_unique(args.unique);
    let spec = spec.with_part(args.part.unwrap_or_default());
    let (control, began) = (args.running.interruptible_control()?, Instant::now());
    let existing = if args.force { Existing::Replace } else { Existing::Resume };
    let Written { store, kept_shards: kept, timings, .. } =
        queenside::enumerate_with(&args.output, spec, existing, &control)?;
    let (seconds, kernel) = (began.elapsed().as_secs_f64(), control.kernel()?);

    if args.running.json {
        let Timings { search, sort, serialise, compress, write, .. } = timings;
        let mut object = fields(&store);
        object["kept_shards"] = json!(kept);
        object["kernel"] = json!(kernel.to_string());
        object["seconds"] = json!(seconds);
        object["stage_seconds"] = json!({
            "search": search.as_secs_f64(),
            "sort": sort.as_secs_f64(),
            "serialise": serialise.as_secs_f64(),
            "compress": compress.as_secs_f64(),
            "write": write.as_secs_f64(),
        });
        print_line(object)?;
    } else {
        print_line(&store)?;
    }
    if kept > 0 {
        args.running.remark(format_args!(
            "kept {kept} of {} shards from an earlier run",
            store.shard_count()
        ));
    }
    for stray in store.strays()? {
        args.running.remark(format_args!(
            "{} is no part of the store, and `*.zst` takes it",
            stray.display()
        ));
    }
    args.running
        .remark(format_args!("{seconds:.2} s, {kernel} kernel, threads: {}", control.threads()));
    Ok(Status::Done)
}
