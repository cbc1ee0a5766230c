//! Instances with published verdicts, each of which is checked.

use std::fs;
use std::path::{Path, PathBuf};

use super::COMPLETE;
use crate::measure::{Bench, judged, median, row};

/// A line of `csplib/verdicts.tsv`.
struct Instance<'a> {
    name: &'a str,
    file: PathBuf,
    diagonals: &'a str,
    verdict: &'a str,
}

pub fn run(bench: &Bench, data: &Path) {
    let verdicts = fs::read_to_string(data.join("presets.verdicts")).unwrap();
    let verdicts: Vec<_> = verdicts.lines().collect();
    let seconds = checked(bench, &[data.join("presets.txt")], "-", &verdicts, 5);
    bench.time(
        &format!("the {} presets of presets.txt", verdicts.len()),
        seconds,
        Some(0.05),
        Some(0.01),
    );

    let index = fs::read_to_string(data.join("csplib/verdicts.tsv")).unwrap();
    let instances = index.lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let file = data.join("csplib").join(fields[0]);
        Instance { name: fields[0], file, diagonals: fields[1], verdict: fields[2] }
    });
    let instances: Vec<_> = instances.collect();
    let family = |prefixes: &[&str]| -> Vec<_> {
        let is_member = |at: &&Instance| prefixes.iter().any(|prefix| at.name.starts_with(prefix));
        instances.iter().filter(is_member).collect()
    };
    let families: [(&str, &[&str], _, _); 3] = [
        ("blocked boards", &["blocked/"], Some(0.97), Some(0.48)),
        (
            "diagonal boards with n = 10, 14",
            &["diagonals/diag-10", "diagonals/diag-14"],
            None,
            None,
        ),
        (
            "diagonal boards with n = 19, 20, 21",
            &["diagonals/diag-19", "diagonals/diag-2"],
            Some(0.44),
            Some(0.22),
        ),
    ];
    for (title, prefixes, floor, aim) in families {
        let members = family(prefixes);
        let runs = members.chunk_by(|a, b| a.diagonals == b.diagonals);
        let seconds = runs.map(|run| together(bench, run, 1)).sum();
        bench.time(&format!("the {} {title}", members.len()), seconds, floor, aim);
    }
    beside_sources(bench, &family(&["completion/"]));
}

/// The presets that CSPLib's translator makes of diagonal boards, beside those boards.
fn beside_sources(bench: &Bench, presets: &[&Instance]) {
    let sources = presets.iter().enumerate().map(|(number, preset)| {
        let file = bench.path(&format!("source-{number}.param"));
        fs::write(&file, diagonal_source(&fs::read_to_string(&preset.file).unwrap())).unwrap();
        Instance { file, ..**preset }
    });
    let sources: Vec<_> = sources.collect();
    let source_seconds = together(bench, &sources.iter().collect::<Vec<_>>(), 3);
    let seconds = together(bench, presets, 3);
    let ratio = seconds / source_seconds;
    row(
        &format!("the {} completion presets, reading included", presets.len()),
        &format!("{seconds:.3} s = {ratio:.2} × their diagonal sources"),
        &judged(ratio, 2.0, "×"),
        "",
    );
}

/// The diagonal board inside such a preset: its free lines are a square, crossed by its queens.
fn diagonal_source(preset: &str) -> String {
    let words = preset.split(|letter: char| !letter.is_ascii_digit());
    let numbers: Vec<i64> = words.filter_map(|word| word.parse().ok()).collect();
    let queens = numbers[1..].as_chunks::<2>().0;
    let size = numbers[0] - queens.len() as i64;
    let [top, left] = [0, 1]
        .map(|axis| (0..).find(|&line| queens.iter().all(|queen| queen[axis] != line)).unwrap());
    let diagonals = queens.iter().flat_map(|[row, column]| {
        let (row, column) = (row - top, column - left);
        [[row + column, 1], [row - column + size - 1, 0]]
    });
    let diagonals: Vec<_> = diagonals.filter(|at| (0..2 * size - 1).contains(&at[0])).collect();
    format!("n = {size}\nnumdiags = {}\ndiags = {diagonals:?}\n", diagonals.len())
}

/// The CPU time of one batch of instances that take the same number of diagonals.
fn together(bench: &Bench, instances: &[&Instance], runs: usize) -> f64 {
    let files: Vec<_> = instances.iter().map(|instance| instance.file.clone()).collect();
    let verdicts: Vec<_> = instances.iter().map(|instance| instance.verdict).collect();
    checked(bench, &files, instances[0].diagonals, &verdicts, runs)
}

fn checked(
    bench: &Bench,
    files: &[PathBuf],
    diagonals: &str,
    verdicts: &[&str],
    runs: usize,
) -> f64 {
    let mut command = bench.queenside(COMPLETE);
    command.args(files);
    if diagonals != "-" {
        command.args(["--diagonals", diagonals]);
    }
    let cost = median(runs, || bench.run(&mut command));
    let printed = bench.stdout();
    let found = printed.lines().map(|line| if line.contains(' ') { "solved" } else { line });
    assert_eq!(found.collect::<Vec<_>>(), verdicts, "{files:?}");
    cost.cpu
}
