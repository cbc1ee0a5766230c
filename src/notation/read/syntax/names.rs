//! What the names in a header, or the keys of an object, say of the values under them.

use std::collections::BTreeMap;

use super::chess;
use crate::notation::read::fault::{Parsed, SyntaxError, quoted};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, counts_up};

/// Names of a record's puzzle. In each of these lists, the first that is there is taken.
pub const PUZZLE_NAMES: [&str; 4] = ["preset", "puzzle", "presets", "puzzles"];

/// Names of a record's answers.
pub const ANSWER_NAMES: [&str; 4] = ["solution", "solutions", "answer", "answers"];

/// Names of a board that may be either.
pub const OTHER_NAMES: [&str; 9] =
    ["board", "boards", "queens", "rows", "q", "grid", "fen", "positions", "data"];

pub fn is_board_name(name: &str) -> bool {
    PUZZLE_NAMES.contains(&name) || ANSWER_NAMES.contains(&name) || OTHER_NAMES.contains(&name)
}

/// Names of a cell that numbers the lines.
pub const INDEX_NAMES: [&str; 8] = ["", "#", "id", "index", "no", "no.", "nr", "number"];

/// Names of a queen's row, each with the name of her column that goes with it.
const AXES: [[&str; 2]; 4] = [["row", "col"], ["row", "column"], ["r", "c"], ["y", "x"]];

/// Whether the names are like `0`, `1`, `2`, `3`.
pub fn are_counting(names: &[String]) -> bool {
    let numbers: Option<Vec<_>> = names.iter().map(|name| name.parse().ok()).collect();
    numbers.is_some_and(|numbers| counts_up(&numbers))
}

/// The longest series of names such as `c0`, `c1`, ... or `a`, `b`, ..., as places in `names`.
/// A series that goes on after a gap is a fault.
pub fn numbered(names: &[String]) -> Option<Parsed<Vec<usize>>> {
    let mut series = BTreeMap::<Option<&str>, BTreeMap<u32, usize>>::new();
    for (place, name) in names.iter().enumerate() {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let numbered = name[stem.len()..].parse().ok().map(|number| (Some(stem), number));
        if let Some((stem, number)) = numbered.or_else(|| Some((None, chess::file(name)?))) {
            series.entry(stem).or_default().insert(number, place);
        }
    }
    let run = |(stem, members): (Option<&str>, BTreeMap<u32, usize>)| {
        let first = u32::from(!members.contains_key(&0));
        let run: Vec<_> = (first..).map_while(|number| members.get(&number).copied()).collect();
        let gap = first + run.len() as u32;
        // A letter further on, such as `n`, names something else.
        let last = if stem.is_some() { u32::MAX } else { gap + 1 };
        (run, members.range(gap..=last).next().map(|(_, &place)| place))
    };
    let (longest, stray) = series.into_iter().map(run).max_by_key(|(run, _)| run.len())?;
    let fault = |place: usize| {
        let found = format!("a gap before {}", quoted(&names[place]));
        SyntaxError::new("a name for every column", found, "add the missing columns")
    };
    (longest.len() >= LEAST_LIKELY_SIZE).then(|| stray.map(fault).map_or(Ok(longest), Err))
}

/// The places of `row` and `col`, or their like, in `names`.
pub fn axes(names: &[String]) -> Option<[usize; 2]> {
    let place = |wanted| names.iter().position(|name| name == wanted);
    AXES.iter().find_map(|&[row, column]| Some([place(row)?, place(column)?]))
}

/// Whether the row comes first, if a title such as `Queens (row, col)` names the two side by side.
pub fn is_row_first(title: &str) -> Option<bool> {
    let words = title.split(|letter: char| " \t,;|\"#()[]:".contains(letter));
    let words = words.filter(|word| !word.is_empty());
    let are_axes = |row: &str, column: &str| {
        AXES.iter().any(|[r, c]| r.eq_ignore_ascii_case(row) && c.eq_ignore_ascii_case(column))
    };
    let mut neighbours = words.clone().zip(words.skip(1));
    neighbours.find_map(|(a, b)| (are_axes(a, b) || are_axes(b, a)).then(|| are_axes(a, b)))
}
