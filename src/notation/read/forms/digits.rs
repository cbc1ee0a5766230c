//! A board as one word, with a character for each column: `15863724` or `_4_3____`.
//!
//! A time, a count or an ordinal may have such digits by chance. So the word is a board only if it
//! has empty columns, is a solution, or is like the boards before it.

use std::sync::Arc;

use crate::board::EMPTY;
use crate::notation::read::block::Block;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{fits, is_full, is_solution};
use crate::notation::read::segment::{Place, Segment};
use crate::notation::read::syntax::{label, list, prose, words};

/// A number of this many digits seldom fits a board by chance.
const LEAST_SURE_DIGITS: usize = 6;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = prose::without_comment(first.text()?);
    if !text.split(|c: char| !c.is_ascii_digit() && c != '_' && c != '.').any(|run| run.len() > 3) {
        return None;
    }
    let is_break = |letter: char| letter.is_whitespace() || ",;|:=>\"'()[]".contains(letter);
    let mut start = 0;
    let mut boards = Vec::new();
    for word in text.split_inclusive(is_break).take(32) {
        let (label, after) = (
            text[..start].trim_end_matches([' ', '"', '\'']),
            &text[start + word.trim_end_matches(is_break).len()..],
        );
        start += word.len();
        let rows =
            list::compact(word.trim_end_matches(is_break)).filter(|_| !after.starts_with(':'));
        boards.extend(rows.filter(|rows| is_board(rows, label, after, first, block)));
    }
    let rows = boards.pop().filter(|_| boards.is_empty() && !prose::may_hold_a_board(text))?;
    Some(Item::of_list(rows, Style::Digits, &block.options).taking(1))
}

fn is_board(rows: &[u32], label: &str, after: &str, segment: &Segment, block: &mut Block) -> bool {
    let size = block.size();
    let (is_usual, is_long) = (size == Some(rows.len()), rows.len() >= LEAST_SURE_DIGITS);
    let keeps_digits = block.kept.style == Style::Digits;
    let is_alone = label.is_empty() && after.trim_matches(['"', '\'', ' ']).is_empty();
    let is_labelled = label.ends_with(label::MARKS) || label.ends_with(['.', ')']);
    let unit = after.split_whitespace().next().filter(|word| word.chars().all(char::is_alphabetic));
    let is_count = label.to_lowercase().trim_end_matches(label::MARKS).ends_with("solutions");
    if label::names_a_figure(label) || is_count {
        return false;
    }
    if rows.contains(&EMPTY) {
        // Dots also lead from a name to a value, and underscores draw a rule.
        let has_underscores = segment.text().is_some_and(|text| text.contains('_'));
        return match rows.iter().all(|&row| row == EMPTY) {
            true => has_underscores && (is_labelled || (keeps_digits && is_usual)),
            false => is_alone || is_labelled || has_underscores,
        };
    }
    if unit.is_some() && !after.contains(label::MARKS) {
        return false;
    }
    if is_alone
        && (segment.is_enclosed() || block.depth > 0 || block.options.form == Some("digits"))
    {
        return true;
    }
    // `Start: 1302` says nothing of a board, as `Solution:` and `Case 2:` do.
    if !label::names_a_board(label) && !label.contains(char::is_numeric) {
        return match size {
            Some(_) => keeps_digits && is_usual && (is_long || is_solution(rows)),
            None => is_solution(rows) && !is_before_other_boards(label, block),
        };
    }
    if is_solution(rows) {
        return is_usual
            || size.is_none()
            || is_long
            || (is_alone || is_labelled) && block.kept.style != Style::Grid;
    }
    match size {
        _ if !is_alone && !is_labelled => keeps_digits && is_usual && is_long,
        _ if keeps_digits => is_usual || is_full(rows),
        Some(_) => is_usual && (is_long || words::has_word(label) || block.kept.size.is_none()),
        None => (fits(rows) || is_long) && !is_before_other_boards(label, block),
    }
}

/// Whether boards in another form, or with another label, come next. This number is then their
/// count, their ordinal or a time.
fn is_before_other_boards(label: &str, block: &mut Block) -> bool {
    let stem = label.split(char::is_numeric).next().unwrap_or("");
    let is_alike = |next: &Arc<Segment>| match stem {
        "" => {
            next.text().and_then(|text| words::split(text).last()).and_then(list::compact).is_some()
        }
        _ => next.place == Place::Alone && next.text().is_some_and(|text| text.starts_with(stem)),
    };
    let ahead = block.contents_ahead();
    let is_other = |next: &Arc<Segment>| {
        let has_digits =
            |text| words::split(text).filter_map(list::compact).any(|rows| is_solution(&rows));
        next.text().is_none_or(has_digits)
            || next.value().is_some()
            || next.drawn().is_likely()
            || block.list(next).is_some()
    };
    ahead.iter().find(|next| is_alike(next) || is_other(next)).is_some_and(|next| !is_alike(next))
}
