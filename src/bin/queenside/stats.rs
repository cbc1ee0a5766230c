//! `queenside stats`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::HumanCount;
use queenside::{Control, Part, Preset, Square, Stats, Store, completion_stats};
use serde_json::{Value, json};

use crate::input::InputOptions;
use crate::options::{Running, print_line, print_lines, seconds};
use crate::outcome::{Failure, Outcome, Status};
use crate::progress::note;

/// Count how often each square is used, in a store or by the completions of a preset
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queenside enumerate 10 -o q10
  queenside stats q10
  queenside stats q10 --to svg > q10.svg
  queenside stats --preset \"_ 4 _ _ _ _ _ _\"")]
pub struct Args {
    /// The folder of the store
    #[arg(value_name = "DIR", required_unless_present = "preset")]
    folder: Option<PathBuf>,
    /// Count over the completions of this preset: a file, -, or the board itself. It needs no store
    #[arg(long, value_name = "PRESET")]
    preset: Option<OsString>,
    /// The form of the result
    #[arg(long, value_enum, value_name = "FORM", default_value_t, conflicts_with = "json")]
    to: StatsForm,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    running: Running,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum StatsForm {
    #[default]
    Table,
    Json,
    /// A heat map
    Svg,
}

/// The sizes that a class can have, each with what leaves its members unchanged.
const CLASSES: [(u32, &str); 4] = [(8, "none"), (4, "half turn"), (2, "quarter turn"), (1, "all")];

pub fn run(args: Args) -> Outcome {
    let form = if args.running.json { StatsForm::Json } else { args.to };
    let control = args.running.control()?;
    let control = args.timeout.map_or(control.clone(), |timeout| control.with_timeout(timeout));
    match (args.folder.map(Store::open).transpose()?, args.preset) {
        (Some(store), None) => of_store(&store, form, &control),
        (Some(store), Some(_)) if store.spec().part() != Part::WHOLE => {
            note(format_args!("unknown: the store is only part {}", store.spec().part()));
            Ok(Status::Undecided)
        }
        (Some(store), Some(preset)) => {
            let preset = read_one(&args.input.or_size(store.spec().size()), preset)?;
            of_completions(&store.completion_stats(&preset, &control)?, form)
        }
        (None, preset) => {
            let preset = read_one(&args.input, preset.unwrap_or_default())?;
            of_completions(&completion_stats(&preset, &control)?, form)
        }
    }
}

fn read_one(input: &InputOptions, argument: OsString) -> Outcome<Preset> {
    let mut entries = input.puzzles(&[argument])?;
    let first = entries.next().map(|entry| entry.preset).transpose()?;
    match (first, entries.next()) {
        (Some(preset), None) => Ok(preset),
        (_, Some(second)) => {
            Err(Failure::usage(format!("{}: expected one preset, found more", second.origin)))
        }
        (None, None) => Err(Failure::usage("expected one preset, found none")),
    }
}

fn of_store(store: &Store, form: StatsForm, control: &Control) -> Outcome {
    let stats = store.stats(control)?;
    match form {
        StatsForm::Table => {
            let mut lines = table(store.to_string(), &stats);
            lines.push(String::new());
            lines.push(format!("{:<12} {:>7} {:>12}", "symmetry", "members", "classes"));
            lines.extend(CLASSES.map(|(members, symmetry)| {
                format!("{symmetry:<12} {members:>7} {:>12}", stats.classes(members))
            }));
            print_lines(lines)
        }
        StatsForm::Json => {
            let mut object = object(&stats);
            object["classes"] = json!(CLASSES.map(|(members, symmetry)| {
                let classes = stats.classes(members).to_string();
                json!({"symmetry": symmetry, "members": members, "classes": classes})
            }));
            print_line(object)
        }
        StatsForm::Svg if store.spec().is_unique() => print_heat_map(&stats, "unique solution"),
        StatsForm::Svg => print_heat_map(&stats, "solution"),
    }?;
    Ok(Status::Done)
}

fn of_completions(stats: &Stats, form: StatsForm) -> Outcome {
    let title = format!("N={}: {} completion{}", stats.size(), stats.solutions(), plural(stats));
    match form {
        StatsForm::Table => print_lines(table(title, stats)),
        StatsForm::Json => print_line(object(stats)),
        StatsForm::Svg => print_heat_map(stats, "completion"),
    }?;
    Ok(Status::Done)
}

fn plural(stats: &Stats) -> &'static str {
    if stats.solutions() == 1 { "" } else { "s" }
}

fn print_heat_map(stats: &Stats, noun: &str) -> std::io::Result<()> {
    let (size, count) = (stats.size(), HumanCount(stats.solutions()));
    let caption = format!("N = {size}: queens on each square in {count} {noun}{}", plural(stats));
    print_lines(stats.heat_map_svg(&caption).trim_end().lines())
}

/// The uses row by row, as the board is drawn.
fn rows(stats: &Stats) -> Vec<Vec<String>> {
    let uses = |column, row| stats.uses(Square::new(column, row)).to_string();
    let row = |row| (0..stats.size()).map(|column| uses(column, row)).collect();
    (0..stats.size()).map(row).collect()
}

fn table(title: String, stats: &Stats) -> Vec<String> {
    let rows = rows(stats);
    let width = rows.iter().flatten().map(String::len).fold(2, usize::max) + 1;
    let line = |label: String, cells: &[String]| {
        cells.iter().fold(format!("{label:>3}"), |line, cell| format!("{line}{cell:>width$}"))
    };
    let columns: Vec<_> = (0..rows.len()).map(|column| column.to_string()).collect();
    let mut lines = vec![title, String::new(), line("row".to_owned(), &columns)];
    lines.extend(rows.iter().enumerate().map(|(row, cells)| line(row.to_string(), cells)));
    lines
}

fn object(stats: &Stats) -> Value {
    json!({"n": stats.size(), "solutions": stats.solutions().to_string(), "uses": rows(stats)})
}
