//! Damaged text never causes a panic, and endless text is refused.

use std::io::{self, Read};

use super::round_trip::{random_preset, write};
use super::{ReadOptions, Reader, read};
use crate::notation::Form;
use crate::runtime::Random;

const FRAGMENTS: [&str; 48] = [
    "0",
    "1",
    "7",
    "4294967295",
    "-1",
    "_",
    ".",
    "Q",
    "x",
    "#",
    " ",
    " ",
    "\n",
    "\n",
    "\r",
    "\t",
    ",",
    ";",
    ":",
    "|",
    "/",
    "-",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "\"",
    "'",
    "=",
    "é",
    "\x1b",
    "a",
    "letting ",
    "n = 5",
    "block(",
    "init = [",
    "\"solution\":",
    "c0,c1,c2,c3\n",
    "row,col\n",
    ",0\n",
    "%*",
    "*%",
    "/*",
    "np.int8(",
    "q(1,2) ",
    "{0:",
];

/// Puts fragments of every form into the text.
pub(super) fn damage(text: &mut Vec<u8>, random: &mut Random) {
    for _ in 0..random.below(12) {
        let start = random.below(text.len() as u32 + 1) as usize;
        let end = text.len().min(start + random.below(3) as usize);
        text.splice(start..end, FRAGMENTS[random.below(FRAGMENTS.len() as u32) as usize].bytes());
    }
}

#[test]
fn damaged_text_never_panics() {
    for seed in 0..20_000 {
        let random = &mut Random::new(seed);
        let forms = [Form::Rows, Form::Grid, Form::Squares, Form::Fen, Form::Json, Form::Npy];
        let mut presets = vec![random_preset(1 + random.below(6), random)];
        let mut text = write(&mut presets, forms[seed as usize % forms.len()], 0, false);
        damage(&mut text, random);
        let options = ReadOptions::new().with_by_row(random.chance(0.2));
        let options = if random.chance(0.3) { options.with_size(4) } else { options };
        let entries = Reader::new(&text[..], options).count();
        assert!((1..=text.len().max(1)).contains(&entries), "seed {seed}");
    }
}

/// A stream that repeats its bytes for ever.
struct Endless(io::Cursor<Vec<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
        self.0.read(buffer)
    }
}

fn refusal(repeated: Vec<u8>) -> String {
    let mut reader = Reader::new(Endless(io::Cursor::new(repeated)), ReadOptions::new());
    let error = reader.next().unwrap().unwrap_err();
    assert!(reader.next().is_none());
    error.to_string()
}

#[test]
fn an_endless_compressed_line_is_refused() {
    let frame = zstd::encode_all("0 ".repeat(1 << 20).as_bytes(), 1).unwrap();
    assert!(refusal(frame).contains("a compressed line of at most 100.0 MB"));
}

#[test]
fn endless_text_without_a_board_is_refused() {
    for (unit, message) in
        [("\n", "a board within"), ("[", "at most 32 brackets"), ("a", "32.0 MB")]
    {
        assert!(refusal(unit.repeat(1 << 16).into_bytes()).contains(message), "{unit:?}");
    }
}

#[test]
fn nested_objects_and_wide_grids_are_refused() {
    assert!(read("{\"a\":".repeat(9) + "[1]" + &"}".repeat(9))[0].contains("at most 4 objects"));
    assert!(read("Q".repeat(2_001))[0].contains("at most 2000 columns"));
    for row in [".", ". ", "0,"] {
        let grid = (row.repeat(2_001) + "\n").repeat(2_001);
        assert!(
            matches!(&read(grid)[..], [error] if error.contains("at most 2000 columns")),
            "{row}"
        );
    }
}

#[test]
fn a_long_list_that_counts_up_is_a_board_like_any_other() {
    let text: String = (0..4_300_000).map(|row| format!("{row} ")).collect();
    let boards: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::new()).collect();
    assert!(matches!(&boards[..], [Ok(board)] if board.size() == 4_300_000));
}

#[test]
fn a_size_of_zero_ends_too() {
    let reader = Reader::new("0\n1".as_bytes(), ReadOptions::new().with_size(0));
    assert!(reader.take(9).count() <= 2);
}
