//! A list of rows on one line or in one pair of brackets.

use crate::board::EMPTY;
use crate::notation::read::block::Block;
use crate::notation::read::fault::SyntaxError;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, counts_up, fits};
use crate::notation::read::segment::{Body, Place, Segment};
use crate::notation::read::syntax::list::List;
use crate::notation::read::syntax::{label, words};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let list = block.list(first)?;
    if is_figures(first, list.as_ref().ok(), block) {
        return Some(Item::of_text(first).taking(1));
    }
    let list = match list {
        Ok(list) => list,
        Err(fault) => return Some(Reading::fault(1, fault)),
    };
    if block.size().is_none() && has_spoiled_row(first, &list, block) {
        return Some(Reading::fault(1, SyntaxError::not_a_board(&first.to_string())));
    }
    let figures = Style::Columns(list.board.start, list.values.len() - list.board.end);
    let style = if list.is_whole() { Style::List } else { figures };
    let note = pandas_header(first, list.rows(), block);
    Some(Item { note, ..Item::of_list(list.rows().to_vec(), style, &block.options) }.taking(1))
}

/// Whether the one word beside a list, as in `inf,3,0,2,4`, stands where the next line has a row.
fn has_spoiled_row(segment: &Segment, list: &List, block: &mut Block) -> bool {
    let cells = list.values.len() + 1;
    let has_cells =
        |text: &str| words::split(text).count() == cells && !text.contains(label::MARKS);
    let is_all_rows = |text: &str| has_cells(text) && words::split(text).all(words::is_row);
    segment.text().is_some_and(|text| has_cells(text) && words::has_word(text))
        && block.get(1).is_some_and(|next| match &next.body {
            Body::Rows(rows) => rows.len() == cells,
            _ => next.text().is_some_and(|text| is_all_rows(text) && !text.contains(". ")),
        })
}

/// Whether the line is a row of totals, such as `8: 92 12 0.01`: numbers that are neither as many
/// as a board has, nor what is left of one in the style of this file.
fn is_figures(segment: &Segment, list: Option<&List>, block: &Block) -> bool {
    let Some(text) = segment.text().filter(|_| !segment.is_enclosed()) else { return false };
    let (label, values) = label::split(text);
    let count = words::split(values).count();
    let decimals = words::split(values).filter(|word| words::is_decimal(word)).count();
    let keeps_other = block.kept.size.is_some()
        && !matches!(block.kept.style, Style::List | Style::Columns(..) | Style::Wrapped);
    let is_short = count < LEAST_LIKELY_SIZE;
    let is_board = list.is_some_and(|list| fits(list.rows()) || list.rows().contains(&EMPTY));
    let is_numeric =
        words::split(values).all(|word| words::is_number(word) || words::is_decimal(word));
    is_numeric
        && block.kept.size != Some(count)
        && match decimals {
            0 => keeps_other && (!is_board || (is_short && !label.is_empty())),
            _ if decimals < count && is_short => true,
            _ => !is_board && (keeps_other || is_short),
        }
}

/// A remark on a first line `0,1,2,3`, which is a board, but more often the names of the columns.
fn pandas_header(segment: &Segment, rows: &[u32], block: &Block) -> Option<String> {
    let is_csv = segment.place == Place::Alone && segment.text()?.contains([',', '\t', ';']);
    (is_csv && block.kept.count == 0 && counts_up(rows) && rows[0] == 0).then(|| {
        "this may be the header that pandas writes; remove it, or write with index=False, header=False".into()
    })
}
