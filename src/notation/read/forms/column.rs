//! One board with a value to each line.

use crate::board::EMPTY;
use crate::notation::read::block::Block;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, fits, is_full};
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::list;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    first.value()?;
    let size = block.options.size.map(|size| size as usize);
    let is_named = block.options.form == Some("column");
    let are_unit_boards = size.or(block.kept.size) == Some(1);
    // An empty board is written so as chess squares.
    let is_empty_board = size.is_some() && first.text() == Some("-");
    if !is_named
        && (are_unit_boards || is_empty_board || block.is_line_by_line() || are_digit_boards(block))
    {
        return None;
    }
    let values = (0..size.unwrap_or(usize::MAX).max(1)).map_while(|at| block.get(at)?.value());
    let rows: Vec<_> = values.collect();
    let numbers = || rows.iter().filter(|&&row| row != EMPTY);
    let is_preset = (1..rows.len()).contains(&numbers().count());
    let is_long = rows.len() >= LEAST_LIKELY_SIZE
        && (numbers().any(|&row| row > 1) || block.kept.size.is_some());
    let (length, is_board) = (rows.len(), is_preset || is_long || size == Some(rows.len()));
    (is_board || is_named)
        .then(|| Item::of_list(rows, Style::Gathered, &block.options).taking(length))
}

/// Whether the lines ahead are boards like `1302`, or rows like `0010`. Among the rows of a large
/// board such numbers are rare.
fn are_digit_boards(block: &mut Block) -> bool {
    let lone = |at| block.get(at).filter(|next| next.value().is_some());
    let ahead: Vec<_> = (0..9).map_while(lone).collect();
    let texts = || ahead.iter().map(|next| next.text().unwrap_or(""));
    let is_binary = |text: &str| text.len() > 2 && text.bytes().all(|digit| b"01".contains(&digit));
    let digits = || texts().filter_map(list::compact);
    texts().all(is_binary)
        || digits().filter(|rows| fits(rows)).count() == ahead.len()
        || 3 * digits().filter(|rows| is_full(rows)).count() >= ahead.len()
}
