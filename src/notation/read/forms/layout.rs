//! What holds no board by its very syntax: gaps, brackets, labels, comments and rules.

use crate::notation::read::block::{Block, is_transparent};
use crate::notation::read::fault::SyntaxError;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, is_full};
use crate::notation::read::segment::{Body, Place, Segment};
use crate::notation::read::syntax::{prose, words};
use crate::notation::read::table::Table;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    match &first.body {
        Body::Broken(fault) => return Some(Reading::fault(1, fault.clone())),
        // An empty line ends a table that only spaces lay out.
        Body::Gap if block.table().is_some_and(|table| table.delimiter == ' ') => {
            block.set_table(None)
        }
        Body::Gap | Body::End | Body::Layout => {}
        _ if first.place == Place::Beside && is_transparent(first) => block.heed_axes(first),
        _ => return None,
    }
    Some(Reading::layout(1))
}

pub fn comment(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = first.text().filter(|_| !first.is_enclosed())?;
    if is_numbered(text, block).unwrap_or_else(|| !prose::is_comment(text)) {
        return None;
    }
    block.heed_axes(first);
    Some(Reading::layout(1))
}

/// `#7 1 3 0 2` is a numbered board, and `#1 3 0 2` is one that was made a comment. None if
/// the line is like neither.
fn is_numbered(text: &str, block: &mut Block) -> Option<bool> {
    let number = |text: &str| {
        text.strip_prefix('#')?.split([' ', ',', ';', '\t']).next()?.parse::<u32>().ok()
    };
    let own = number(text)?;
    let row = |word: &str| word.parse().ok();
    let values: Vec<u32> = words::split(&text[1..]).map_while(row).collect();
    let rows = values.get(1..).filter(|rows| rows.len() >= LEAST_LIKELY_SIZE)?;
    Some(match block.size() {
        Some(size) => size != values.len() && (size..size + 2).contains(&rows.len()),
        None => {
            let mut ahead = (1..8).map_while(|at| block.get(at));
            (is_full(rows) && !is_full(&values))
                || ahead.any(|next| next.text().and_then(number) == own.checked_add(1))
        }
    })
}

/// A line that is only drawn, or only empty cells.
pub fn rule(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = first.text().filter(|_| !first.is_enclosed())?;
    let row = first.drawn().plain.as_ref();
    let filler = row.and_then(|row| row.filler());
    if !prose::is_rule(text) && (filler.is_none() || is_empty_board(first, block)) {
        return None;
    }
    let next = block.get(1);
    let follows_a_list =
        block.table().is_some() || (block.kept.is_after_board && block.kept.has_lists());
    let is_list = |next: &Segment| {
        next.drawn().plain.as_ref().is_none_or(|row| row.is_list && row.filler() != Some(' '))
            && block.list(next).is_some()
    };
    if filler == Some(' ')
        && !text.contains('|')
        && follows_a_list
        && next.as_deref().is_some_and(is_list)
    {
        // In a sheet, that is also how an empty line looks.
        if block.raw(0).is_some_and(|raw| matches!(raw.body, Body::Cells(_))) {
            return Some(Item::of_text(first).taking(1));
        }
        let advice = "write _ in each if this is an empty board, or else remove the line";
        return Some(Reading::fault(1, SyntaxError::new("a board", "only empty cells", advice)));
    }
    let is_border = (block.kept.is_after_board && block.kept.style == Style::Grid)
        || block.table().and_then(Table::delimiter).is_some()
        || next.is_some_and(|next| next.drawn().is_usual());
    let may_be_an_answer =
        block.is_line_by_line() && filler.is_some_and(|mark| !"-= ".contains(mark));
    let is_text = may_be_an_answer || (block.options.is_strict && !is_border);
    Some(if is_text { Item::of_text(first).taking(1) } else { Reading::layout(1) })
}

/// Whether `- - - -` or `* * * *` is as wide as the boards around it, and so is one of them.
fn is_empty_board(first: &Segment, block: &mut Block) -> bool {
    let Some(row) = first.drawn().plain.as_ref().filter(|row| row.is_list && !row.is_compact)
    else {
        return false;
    };
    let is_spaced = first.text().and_then(words::delimiter).is_none();
    let size = block.size();
    let is_as_wide = |(_, next): (usize, std::sync::Arc<Segment>)| {
        next.text().is_some_and(|text| words::split(text).count() == row.marks.len())
    };
    is_spaced
        && block.kept.style != Style::Grid
        && size.map_or_else(
            || block.next_content(1).is_none_or(is_as_wide),
            |size| size == row.marks.len(),
        )
}
