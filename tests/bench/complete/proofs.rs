//! Writing a proof, against deciding alone.

use std::fs;
use std::path::Path;

use super::COMPLETE;
use super::structured::{Family, make};
use crate::measure::{Bench, judged, median, row};

pub fn generated(bench: &Bench) {
    make(bench, Family::CentralQueens, 1000, 250);
    compare(bench, "the block in N=1,000", &bench.path("board"));
}

/// The hardest kinds of CSPLib board: one blocked, and one of excluded diagonals as a preset.
pub fn published(bench: &Bench, csplib: &Path) {
    for file in
        ["blocked/blockedqueens.56.1860560347.param", "completion/completion-21-4-259-m19.param"]
    {
        let file = csplib.join(file);
        compare(bench, &file.file_stem().unwrap().to_string_lossy(), &file);
    }
}

fn compare(bench: &Bench, name: &str, board: &Path) {
    let [alone, proving] = ["", "--proof proofs"].map(|option| {
        let mut command = bench.queenside(&format!("{COMPLETE} {option}"));
        command.arg(board);
        let cost = median(3, || bench.run(&mut command));
        assert_eq!(bench.stdout(), "impossible\n");
        cost.cpu
    });
    let files =
        ["proofs/1.opb", "proofs/1.pbp"].map(|file| fs::metadata(bench.path(file)).unwrap());
    let megabytes = (files[0].len() + files[1].len()) as f64 / 1e6;
    let ratio = proving / alone;
    row(
        &format!("the proof for {name}, {megabytes:.0} MB"),
        &format!("{proving:.3} s = {ratio:.1} × deciding alone"),
        &judged((proving - 0.1) / alone, 10.0, "× + 0.1 s"),
        &judged(ratio, 3.0, "×"),
    );
}
