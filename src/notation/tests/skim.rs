//! The short cut through runs of solutions reads what the full reader does.

use crate::board::{Preset, widen};
use crate::notation::{ReadOptions, Sources};
use crate::runtime::Random;

const LINES: [&str; 14] = [
    "0 2 4 6 8 10 1 3 5 7 9",
    "1 3 5 7 9 11 2 4 6 8 10 ",
    "17. 9 7 5 3 1 10 8 6 4 2 0",
    "[0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9]",
    "0,2,4,6,8,10,1,3,5,7,9",
    "0\t2\t4\t6\t8\t10\t1\t3\t5\t7\t9",
    "0 2 4 6 8 10 1 3 5 7 9 11",
    "0 2 4 6 8 10 1 3 5 7 91",
    "0 2 4 6 8 101 3 5 7 9",
    "0 2 4 6 8 10 1 3 5 7 _",
    "0, 2, 4, 6, 8, 10,,1, 3, 5, 7, 9",
    "Solution 3: (0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9)",
    "Run 3: 0 2 4 6 8 10 1 3 5 7 9",
    "",
];

/// Each board with its line, and how many of them were skimmed.
fn read(text: &str, options: ReadOptions, skims: bool) -> (Vec<(u64, Option<Preset>)>, usize) {
    let (mut sources, mut boards, mut skimmed) = (Sources::new(&[text.into()], options), vec![], 0);
    while let Some(entry) = sources.next() {
        boards.push((entry.origin.line, entry.preset.ok()));
        let take = |line, rows: &[u8]| {
            skimmed += 1;
            boards.push((line, Some(Preset::from_rows(widen(rows))?)));
            Ok(())
        };
        if skims {
            sources.skim(take).unwrap();
        }
    }
    (boards, skimmed)
}

#[test]
fn skimming_changes_nothing() {
    let random = &mut Random::new(1);
    let lines: Vec<_> =
        (0..2_000).map(|_| LINES[random.below(LINES.len() as u32) as usize]).collect();
    let (text, options) = (lines.join("\n"), ReadOptions::new());
    let based = [true, false].map(|one_based| options.with_one_based(one_based));
    for options in [options, options.with_by_row(true), based[0], based[1]] {
        let (boards, skimmed) = read(&text, options, true);
        assert!(skimmed > 50 && boards == read(&text, options, false).0, "{skimmed}, {options:?}");
    }
}
