//! One board with a value to each line.

use super::*;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let given = first.value().map(|_| block.given_size())?;
    let is_named = block.options.form == Some("column");
    require(is_named || !(block.size() == Some(1) || block.is_line_by_line() || are_words(block)))?;
    // R writes a header in quotes.
    if first.text() == Some("\"x\"") && block.get(1).is_some_and(|it| !it.to_string().contains('"'))
    {
        return Some(Reading::LAYOUT);
    }
    let values = (0..given.unwrap_or(usize::MAX).max(1)).map_while(|at| block.get(at)?.value());
    let rows = Vec::from_iter(values);
    let numbers = Vec::from_iter(rows.iter().filter(|&&row| row != EMPTY));
    // Lines of only 0 and 1 are boards of one square.
    let is_large = block.kept.size.is_some() || numbers.iter().max().is_none_or(|&&row| row > 1);
    let is_long = rows.len() >= LEAST_LIKELY_SIZE && is_large;
    let is_board = is_long || (1..rows.len()).contains(&numbers.len()) || given == Some(rows.len());
    // Where the size ended a board, the values that go on at once are another.
    let is_rest = given.is_some() && block.kept.is_after_board && block.kept.style == Style::Column;
    // A board may have its size above it.
    let has_size = rows[0] as usize + 1 == rows.len() && given.is_none() && !is_full(&rows);
    let is_sized = has_size && is_solution(&rows[1..]);
    require(is_named || ((is_board || is_rest) && !is_sized))?;
    let is_doubtful = block.kept.count == 0 && has_size;
    let sized = || "the first line of values may be the size; if so, remove it".into();
    let note = doubt::of_list(&rows, first, block).or(is_doubtful.then(sized));
    let length = rows.len();
    Item { note, ..Item::of_list(rows, Style::Column, &block.options) }.taking(length)
}

/// Whether the lines ahead are boards like `1302`, or rows like `0010`. Among the rows of a large
/// board such numbers are rare. With a size, `-` is an empty board as chess squares.
fn are_words(block: &mut Block) -> bool {
    let lone = |at| Some(block.get(at).filter(|next| next.value().is_some())?.to_string());
    let ahead: Vec<_> = (0..9).map_while(lone).collect();
    let digits = || ahead.iter().filter_map(|text| lists::compact(text));
    ahead
        .iter()
        .all(|text| is_like!(text, "^[01]{3,}$") || (text == "-" && block.options.size.is_some()))
        || 2 * digits().filter(|rows| fits(rows)).count() > ahead.len()
        || 3 * digits().filter(|rows| is_full(rows)).count() >= ahead.len()
}
