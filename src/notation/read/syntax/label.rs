//! Labels, as in `Solution 3: 0 4 7 5, time: 0.5`, and what they say of the value after them.

use super::plain;
use super::words::{has_word, is_number};

/// What ends a label.
pub const MARKS: [char; 3] = [':', '=', '>'];

/// What a label holds when a board follows it.
const BOARD_WORDS: [&str; 11] = [
    "sol", "board", "preset", "puzzle", "queen", "row", "col", "result", "answer", "place",
    "position",
];

/// How the last word of a label begins when a measurement follows it.
const FIGURE_WORDS: [&str; 27] = [
    "time",
    "runtime",
    "elapsed",
    "second",
    "milli",
    "micro",
    "duration",
    "took",
    "score",
    "fitness",
    "cost",
    "conflict",
    "attack",
    "collision",
    "count",
    "total",
    "node",
    "step",
    "iter",
    "gen",
    "backtrack",
    "call",
    "seed",
    "size",
    "shape",
    "number",
    "attempt",
];

/// The same for words that are too short to be told by how they begin.
const SHORT_FIGURE_WORDS: [&str; 6] = ["n", "t", "ms", "ns", "id", "sec"];

/// Parts `Solution 3: 0 4 7` or `17. 0 4 7` into the label and the rest.
pub fn split(line: &str) -> (&str, &str) {
    let indent = line.len() - line.trim_start().len();
    let numbered = match plain::numbering(&line.as_bytes()[indent..]) {
        0 => 0,
        length => indent + length,
    };
    let is_mark = |&(at, _): &(usize, &str)| !line[..at].ends_with("<NA") && !is_in_clock(line, at);
    let end = line.rmatch_indices(MARKS).find(is_mark).map_or(0, |(at, _)| at + 1);
    let (label, rest) = line.split_at(end.max(numbered));
    (label, if label.is_empty() { rest } else { rest.trim() })
}

/// Whether the byte at `at` is a colon of a time such as `12:30:05`.
pub fn is_in_clock(line: &str, at: usize) -> bool {
    let is_clock = |first: usize| {
        matches!(
            line.as_bytes().get(first.wrapping_sub(1)..first + 6),
            Some([b'0'..=b'9', b':', b'0'..=b'9', b'0'..=b'9', b':', b'0'..=b'9', b'0'..=b'9'])
        )
    };
    is_clock(at) || at.checked_sub(3).is_some_and(is_clock)
}

/// Whether what follows this label is meant as a board, whatever it looks like.
pub fn names_a_board(label: &str) -> bool {
    let is_named = || {
        let label = label.to_ascii_lowercase();
        BOARD_WORDS.iter().any(|word| label.contains(word))
    };
    (!has_word(label) || is_named()) && !names_a_figure(label)
}

/// Whether what follows this label is a measurement, whatever it looks like.
pub fn names_a_figure(label: &str) -> bool {
    let key =
        label.trim_end_matches(|letter: char| letter.is_whitespace() || MARKS.contains(&letter));
    // A unit may stand in brackets.
    let key = key.strip_suffix(')').and_then(|key| key.rsplit_once('(')).map_or(key, |cut| cut.0);
    let word = key.trim_end().rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or("");
    let word = word.to_ascii_lowercase();
    SHORT_FIGURE_WORDS.contains(&word.as_str())
        || (FIGURE_WORDS.iter().any(|figure| word.starts_with(figure))
            && !word.starts_with("gene")
            && !word.contains(|letter: char| letter.is_ascii_digit()))
        || word.starts_with("generation")
}

/// Whether the text before a bracket shows that a board follows, however short its list.
pub fn introduces_a_board(label: &str) -> bool {
    let is_call = ["array", "tensor", "list", "vec!"].iter().any(|name| label.ends_with(name));
    label.is_empty()
        || is_call
        || label.strip_suffix(['.', ')']).is_some_and(is_number)
        || (label.ends_with(MARKS) && names_a_board(label))
}
