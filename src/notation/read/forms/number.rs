//! A lone value: a board of one square, a figure beside the boards, or all that is left of a board.

use std::sync::Arc;

use crate::board::{EMPTY, published};
use crate::notation::read::block::Block;
use crate::notation::read::fault::SyntaxError;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows;
use crate::notation::read::segment::{Place, Segment};
use crate::notation::read::syntax::words;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = first.text().map(words::unquoted);
    // A number with too many digits to be a row is still a number.
    let value = first
        .value()
        .or(text.filter(|text| words::is_number(text) && text.len() > 9).map(|_| EMPTY - 1))?;
    if let (Some("-"), Some(size)) = (text, block.options.size) {
        return Some(Item::of_board(rows::empty(size, &block.options), Style::Other).taking(1));
    }
    let item = if is_unit_board(first, value, block) {
        Item::of_list(vec![value], Style::Other, &block.options)
    } else if value == EMPTY || text.is_some_and(words::is_decimal) {
        return None;
    } else if is_figure(value, first, block) {
        block.kept.has_figures |= block.kept.count > 0;
        Item::of_text(first)
    } else {
        let found =
            format!("the lone number {:.40}", text.map_or(value.to_string(), str::to_owned));
        let advice = "check whether a board was cut short, or begin the line with # if it is none";
        Item::of_fault(SyntaxError::new("a board or a count of the boards", found, advice))
    };
    Some(item.taking(1))
}

fn is_unit_board(first: &Segment, value: u32, block: &mut Block) -> bool {
    let size = block.size();
    let is_first_row = value == block.options.base.unwrap_or(0);
    if !rows::fits(&[value]) || size == Some(1) {
        return rows::fits(&[value]);
    }
    if value == EMPTY {
        return size.is_none() || first.is_enclosed() || first.text() == Some("_");
    }
    if size.is_some() || block.kept.count > 0 {
        return is_first_row && matches!(first.place, Place::Bracketed | Place::Nested);
    }
    // Before larger boards it is their ordinal, unless it is the first row and no other follows.
    let ahead = block.contents_ahead();
    let is_large = |next: &Arc<Segment>| match next.value() {
        Some(value) => !rows::fits(&[value]),
        None => {
            next.to_string().contains(char::is_numeric)
                || next.drawn().is_likely()
                || next.text().is_none()
        }
    };
    let is_list = |next: &Arc<Segment>| matches!(block.list(next), Some(Ok(list)) if rows::is_solution(list.rows()));
    !ahead.iter().any(is_large)
        || (is_first_row && is_list(&ahead[0]) && ahead.iter().all(|next| next.value().is_none()))
}

/// Whether the number is a count, a size, an ordinal or a score, and not the start of a board.
fn is_figure(number: u32, first: &Segment, block: &mut Block) -> bool {
    let ahead = block.contents_ahead();
    let next = ahead.first();
    let is_size = |next: &Arc<Segment>| matches!(block.list(next), Some(Ok(list)) if list.rows().len() == number as usize);
    let is_small = |value: u32| value < 1_000;
    let recurs = ahead.iter().skip(1).take(3).any(|next| next.value().is_some_and(is_small));
    let kept = &block.kept;
    let (number, size) = (u64::from(number), kept.size.unwrap_or(0) as u64);
    let counts = [kept.count, kept.count - kept.count_before_size];
    let leads_on =
        counts.map(|count| count + 1).contains(&number) || (size..=size + 1).contains(&number);
    let is_published =
        published::counts(size as u32).is_some_and(|counts| counts.all == number.into());
    let is_count = kept.count == 0
        || counts.contains(&number)
        || (leads_on && next.is_some())
        || (is_published && (next.is_some() || number > size));
    match kept.style {
        _ if first.place == Place::Picked => false,
        Style::Digits => is_count || (number < 1_000 && (kept.has_figures || recurs)),
        Style::List | Style::Columns(..) => {
            is_count || next.is_some_and(is_size) || recurs || kept.has_figures || number > size
        }
        _ => true,
    }
}
