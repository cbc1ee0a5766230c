//! Labels before a board and fields after it, as in `Solution 3: 0 4 7 5, time: 0.5`.

use super::prose::has_word;
use super::rows::LEAST_LIKELY_SIZE;
use super::{chess, list, plain};

/// What ends a label.
const MARKS: [char; 3] = [':', '=', '>'];

/// What a label holds when a board follows it.
const BOARD_WORDS: [&str; 10] =
    ["sol", "board", "preset", "queen", "row", "col", "result", "answer", "place", "position"];

/// Parts `Solution 3: 0 4 7` or `17. 0 4 7` into the label and the rest.
pub fn split(line: &str) -> (&str, &str) {
    let indent = line.len() - line.trim_start().len();
    let numbered = match plain::numbering(&line.as_bytes()[indent..]) {
        0 => 0,
        length => indent + length,
    };
    let end = line.rfind(MARKS).map_or(numbered, |at| numbered.max(at + 1));
    let (label, rest) = line.split_at(if line.contains("<NA>") { numbered } else { end });
    (label, if label.is_empty() { rest } else { rest.trim() })
}

/// Whether what follows this label is meant as a board, whatever it looks like.
pub fn names_a_board(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    !has_word(&label) || BOARD_WORDS.iter().any(|word| label.contains(word))
}

/// The rows of `Solution 0 4 7 5`, where no colon ends the label.
pub fn after_first_word(line: &str) -> Option<Vec<u32>> {
    let (word, rest) = line.trim_start().split_once(' ')?;
    let is_label = has_word(word) && names_a_board(word);
    let rows = is_label.then(|| list::parse(rest, None).ok())??;
    (rows.len() >= LEAST_LIKELY_SIZE && list::is_full(&rows)).then_some(rows)
}

/// The line without the fields that end it, such as `, time: 0.5` or `| tag = 5`.
pub fn without_fields(line: &str) -> &str {
    let mut kept = line;
    while let Some((before, field)) = kept.rsplit_once(list::DELIMITERS)
        && let Some((key, value)) = field.split_once(MARKS)
        && key.trim_start().starts_with(char::is_alphabetic)
        && list::words(value).nth(LEAST_LIKELY_SIZE - 1).is_none()
        && (!names_a_board(key) || value.trim().len() < LEAST_LIKELY_SIZE || ends_in_rows(before))
    {
        kept = before.trim_end_matches(' ');
    }
    if kept.contains(MARKS) || ends_in_rows(kept) { kept } else { line }
}

fn ends_in_rows(text: &str) -> bool {
    let last = list::words(text).rev().take(LEAST_LIKELY_SIZE);
    last.filter(|word| list::is_row(word)).count() == LEAST_LIKELY_SIZE
}

/// Whether a board follows any label of the line, so that it is no remark.
pub fn has_board_within(line: &str) -> bool {
    let is_named = line.split(MARKS).next().is_some_and(names_a_board);
    let has_squares =
        |part| list::words(part).map_while(chess::square).nth(LEAST_LIKELY_SIZE - 1).is_some();
    line.split(MARKS).any(|part| {
        list::begins_with_rows(part, LEAST_LIKELY_SIZE) || (is_named && has_squares(part))
    })
}

/// Whether the label is like `Solution: 0 4 7 5, times:`, so that what follows is not the board.
pub fn hides_a_board(label: &str) -> bool {
    let key = label.trim_end_matches(MARKS).rsplit(MARKS).next();
    !key.is_some_and(names_a_board) && has_board_within(label)
}
