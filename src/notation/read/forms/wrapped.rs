//! One list on several lines, with nothing to mark its end: the lines together name each row once.

use std::collections::HashSet;

use crate::board::EMPTY;
use crate::notation::read::block::Block;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{fits, is_full};
use crate::notation::read::segment::{Place, Segment};
use crate::notation::read::syntax::{list, words};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    if first.place != Place::Alone || block.is_line_by_line() {
        return None;
    }
    let mut rows = block.list(first)?.ok()?.rows().to_vec();
    if first.text()?.ends_with(words::DELIMITERS) {
        rows.pop_if(|last| *last == EMPTY);
    }
    let is_named = block.options.form.is_some();
    let given = block.options.size.map(|size| size as usize);
    let size = given.or(block.kept.size.filter(|_| block.kept.style == Style::Wrapped));
    let is_usual = given.or(block.kept.size) == Some(rows.len()) && fits(&rows);
    if !is_named && (rows.len() < 3 || rows.contains(&EMPTY) || is_usual) {
        return None;
    }
    let (mut seen, mut length) = (HashSet::<u32>::from_iter(rows.iter().copied()), 1);
    let is_cut_short = !fits(&rows);
    while size != Some(rows.len())
        && let Some(more) = block.get(length).as_deref().and_then(continuation)
    {
        // A lone number after a whole board is its score, even if it is the one row left to name.
        if more.len() == 1 && !is_named && is_full(&rows) {
            break;
        }
        let is_within_size =
            is_cut_short && size.is_some_and(|size| rows.len() + more.len() <= size);
        if !more.iter().all(|&row| seen.insert(row)) && !is_within_size && !is_named {
            break;
        }
        rows.extend(more);
        length += 1;
    }
    let is_board = length > 2 || (length == 2 && (is_full(&rows) || size == Some(rows.len())));
    (is_board || is_named)
        .then(|| Item::of_list(rows, Style::Wrapped, &block.options).taking(length))
}

fn continuation(segment: &Segment) -> Option<Vec<u32>> {
    let text = segment.text().filter(|_| segment.place == Place::Alone)?;
    list::rows(words::split(text)).ok().filter(|rows| !rows.is_empty())
}
