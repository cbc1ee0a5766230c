//! `queenside stats`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::info::summary;
use super::options::{Running, print_line};
use super::outcome::{Outcome, Status};
use crate::pipeline::stats::{CLASS_SIZES, Stats, stats};
use crate::{Store, draw};

/// Count how often each square is used, and the classes by their symmetry
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside enumerate 10 -o q10\n  queenside stats q10\n  \
                        queenside stats q10 --to svg > q10.svg")]
pub(super) struct Args {
    /// The folder of the store
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The form of the result
    #[arg(long, value_enum, value_name = "FORM", default_value_t, conflicts_with = "json")]
    to: Form,
    #[command(flatten)]
    running: Running,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Form {
    #[default]
    Table,
    Json,
    /// A heat map
    Svg,
}

/// What leaves a solution unchanged, for each of `CLASS_SIZES`.
const SYMMETRIES: [&str; 4] = ["none", "half turn", "quarter turn", "all"];

pub(super) fn run(args: Args) -> Outcome {
    let store = Store::open(&args.folder)?;
    let stats = stats(&store, &args.running.control()?)?;
    print_line(match if args.running.json { Form::Json } else { args.to } {
        Form::Table => table(&store, &stats),
        Form::Json => object(&store, &stats).to_string(),
        Form::Svg => {
            let (size, count) = (store.spec().size(), draw::grouped(store.len() as u64));
            let unique = if store.spec().is_unique() { "unique " } else { "" };
            let ending = if store.len() == 1 { "" } else { "s" };
            let caption =
                format!("N = {size}: queens on each square in {count} {unique}solution{ending}");
            draw::heat_map_svg(size, &stats.uses, &caption).trim_end().to_owned()
        }
    })?;
    Ok(Status::Done)
}

/// The uses row by row, as the board is drawn.
fn rows(store: &Store, stats: &Stats) -> Vec<Vec<String>> {
    let size = store.kind().size();
    (0..size)
        .map(|row| stats.uses[row..].iter().step_by(size).map(u64::to_string).collect())
        .collect()
}

fn table(store: &Store, stats: &Stats) -> String {
    let rows = rows(store, stats);
    let width = rows.iter().flatten().map(String::len).fold(2, usize::max) + 1;
    let line = |label: String, cells: &[String]| {
        cells.iter().fold(format!("{label:>3}"), |line, cell| format!("{line}{cell:>width$}"))
    };
    let columns: Vec<_> = (0..rows.len()).map(|column| column.to_string()).collect();
    let mut lines = vec![summary(store), String::new(), line("row".to_owned(), &columns)];
    lines.extend(rows.iter().enumerate().map(|(row, cells)| line(row.to_string(), cells)));
    lines.push(format!("\n{:<12} {:>7} {:>12}", "symmetry", "members", "classes"));
    for (members, symmetry) in CLASS_SIZES.into_iter().zip(SYMMETRIES) {
        lines.push(format!("{symmetry:<12} {members:>7} {:>12}", stats.classes[members]));
    }
    lines.join("\n")
}

fn object(store: &Store, stats: &Stats) -> Value {
    let class = |(members, symmetry): (usize, &str)| json!({"symmetry": symmetry, "members": members, "classes": stats.classes[members].to_string()});
    json!({
        "n": store.spec().size(),
        "solutions": store.len().to_string(),
        "uses": rows(store, stats),
        "classes": CLASS_SIZES.into_iter().zip(SYMMETRIES).map(class).collect::<Vec<_>>(),
    })
}
