//! The short cut through runs of solutions reads what the full reader does.

use crate::board::{Preset, widen};
use crate::notation::{ReadOptions, Reader};
use crate::runtime::{Control, Random};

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

/// Each board with its line, and how many of them were skimmed, if there are threads to do that.
fn read(text: &str, options: ReadOptions, threads: usize) -> (Vec<(u64, Option<Preset>)>, usize) {
    let (mut reader, mut boards, mut skimmed) = (Reader::new(text.as_bytes(), options), vec![], 0);
    let control = Control::new().with_threads(threads);
    while let Some(event) = reader.next_event() {
        boards.extend(event.into_entry().map(|entry| (entry.origin.line, entry.preset.ok())));
        if let Some(size) = reader.skimmed_size().filter(|_| threads > 0) {
            let take = |line: u64, run: &[Option<Preset>]| {
                skimmed += run.len();
                boards.extend((line..).zip(run.iter().cloned()));
                Ok(())
            };
            reader.skim(size, &control, |rows| Preset::from_rows(widen(rows)).ok(), take).unwrap();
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
        let (boards, skimmed) = read(&text, options, 1);
        assert!(skimmed > 25 && boards == read(&text, options, 0).0, "{skimmed}, {options:?}");
    }
}

#[test]
fn long_runs_are_skimmed_in_pieces_on_any_number_of_threads() {
    let run = |line: &str, count| format!("{line}\n").repeat(count);
    let text = [run(LINES[0], 21_000), run(LINES[9], 1), run(LINES[3], 9_000)].concat();
    let whole = read(&text, ReadOptions::new(), 0).0;
    for threads in [1, 3] {
        let (boards, skimmed) = read(&text, ReadOptions::new(), threads);
        assert!(skimmed > 29_900 && boards == whole, "{skimmed} on {threads}");
    }
}
