//! `queenside stats`.

use std::path::PathBuf;

use indicatif::HumanCount;
use queenside::{Square, Stats, Store};
use serde_json::{Value, json};

use crate::options::{Running, print_line, print_lines};
use crate::outcome::{Outcome, Status};

/// Count how often each square is used, and the classes by their symmetry
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside enumerate 10 -o q10\n  queenside stats q10\n  \
                        queenside stats q10 --to svg > q10.svg")]
pub struct Args {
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

/// The sizes that a class can have, each with what leaves its members unchanged.
const CLASSES: [(u32, &str); 4] = [(8, "none"), (4, "half turn"), (2, "quarter turn"), (1, "all")];

pub fn run(args: Args) -> Outcome {
    let store = Store::open(&args.folder)?;
    let stats = store.stats(&args.running.control()?)?;
    match if args.running.json { Form::Json } else { args.to } {
        Form::Table => print_lines(table(&store, &stats)),
        Form::Json => print_line(object(&stats)),
        Form::Svg => {
            let (size, count) = (stats.size(), HumanCount(stats.solutions()));
            let unique = if store.spec().is_unique() { "unique " } else { "" };
            let ending = if store.len() == 1 { "" } else { "s" };
            let caption =
                format!("N = {size}: queens on each square in {count} {unique}solution{ending}");
            print_lines(stats.heat_map_svg(&caption).trim_end().lines())
        }
    }?;
    Ok(Status::Done)
}

/// The uses row by row, as the board is drawn.
fn rows(stats: &Stats) -> Vec<Vec<String>> {
    let uses = |column, row| stats.uses(Square::new(column, row)).to_string();
    let row = |row| (0..stats.size()).map(|column| uses(column, row)).collect();
    (0..stats.size()).map(row).collect()
}

fn table(store: &Store, stats: &Stats) -> Vec<String> {
    let rows = rows(stats);
    let width = rows.iter().flatten().map(String::len).fold(2, usize::max) + 1;
    let line = |label: String, cells: &[String]| {
        cells.iter().fold(format!("{label:>3}"), |line, cell| format!("{line}{cell:>width$}"))
    };
    let columns: Vec<_> = (0..rows.len()).map(|column| column.to_string()).collect();
    let mut lines = vec![store.to_string(), String::new(), line("row".to_owned(), &columns)];
    lines.extend(rows.iter().enumerate().map(|(row, cells)| line(row.to_string(), cells)));
    lines.extend([String::new(), format!("{:<12} {:>7} {:>12}", "symmetry", "members", "classes")]);
    for (members, symmetry) in CLASSES {
        lines.push(format!("{symmetry:<12} {members:>7} {:>12}", stats.classes(members)));
    }
    lines
}

fn object(stats: &Stats) -> Value {
    let class = |(members, symmetry): (u32, &str)| {
        let classes = stats.classes(members).to_string();
        json!({"symmetry": symmetry, "members": members, "classes": classes})
    };
    json!({
        "n": stats.size(),
        "solutions": stats.solutions().to_string(),
        "uses": rows(stats),
        "classes": CLASSES.map(class),
    })
}
