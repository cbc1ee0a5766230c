//! Any bytes, under any options, give boards or errors, and each board reads back from its rows.
//!
//! `fixtures/boards` makes a good first corpus, and `notation.dict` lists the reader's words.
#![no_main]

use queenside::{Preset, ReadOptions, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let switches = bytes.last().copied().unwrap_or(0);
    let is_on = |bit: u8| switches & (1 << bit) != 0;
    let mut options = ReadOptions::new().with_by_row(is_on(7));
    if is_on(6) {
        options = options.with_one_based(is_on(0));
    }
    if is_on(4) {
        options = options.with_size(u32::from(switches % 16));
    }
    if is_on(2) {
        options = options.with_diagonals(usize::from(switches % 4));
    }
    let mut entries = 0;
    for board in Reader::new(bytes, options).take(1_000) {
        entries += 1;
        match board {
            Ok(board) if board.size() <= 64 => {
                let rows = board.to_string();
                assert_eq!(rows.parse::<Preset>().expect(&rows).to_string(), rows);
            }
            Ok(_) => {}
            Err(error) => assert!(error.to_string().len() < 1_000),
        }
    }
    assert!(entries > 0, "input without boards is an error");
});
