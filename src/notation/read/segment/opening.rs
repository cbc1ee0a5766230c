//! Tells a bracket that opens data from one in a sentence, a log's tag or a drawn grid.

use super::object::{has_key, is_close, is_open};
use crate::notation::read::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::syntax::{chess, label, list, marks, prose, words};

/// How many brackets of a line are looked at.
const MAX_TRIED: usize = 8;

/// The place of the first bracket that opens data, in the head of a line.
pub fn find(head: &[u8], is_mid_line: bool) -> Option<usize> {
    if head.starts_with(b"{\"") {
        return Some(0);
    }
    let is_colour = |at: usize| head[..at].ends_with(b"\x1b");
    let brackets = (0..head.len()).filter(|&at| is_open(head[at]) && !is_colour(at));
    brackets.take(MAX_TRIED).find(|&at| {
        let (label, rest) = (prose::clean(&head[..at]), prose::clean(&head[at..]));
        let is_comment = prose::is_comment(&label) || prose::without_comment(&label) != label;
        !is_comment
            && !label::names_a_figure(&label)
            && opens_data(label.trim(), &rest, is_mid_line)
    })
}

fn opens_data(label: &str, rest: &str, is_mid_line: bool) -> bool {
    let object = rest.trim_start_matches(['[', '(', ' ']).strip_prefix('{');
    let is_object = object.is_some_and(|inside| has_key(inside.as_bytes()));
    let is_meant = label::introduces_a_board(label);
    let rest = list::without_types(&rest[1..]);
    let inside = rest.trim_start_matches(['[', '(', '{', ' ', '\t']);
    let is_nested = inside.len() != rest.trim_start().len();
    if is_object {
        return is_meant || label.ends_with(label::MARKS) || inside.starts_with(['"', '\'']);
    }
    let is_bracket = |letter| u8::try_from(letter).is_ok_and(|b| is_open(b) || is_close(b));
    let (first, after) = inside.split_at(inside.find(is_bracket).unwrap_or(inside.len()));
    let is_labelled = is_meant || label.ends_with(label::MARKS) || !words::has_word(label);
    if after.starts_with(['[', '(', '{']) {
        return is_labelled && (first.ends_with("array") || first.starts_with(['"', '\'']));
    }
    let count = words::split(first).count();
    let is_data = count == 0
        || first.starts_with(['"', '\'']) && label != "Board"
        || (words::split(first).next().is_some_and(is_item) && is_mostly_items(first));
    let is_long = count >= LEAST_LIKELY_SIZE || (is_nested && count > 0) || after.is_empty();
    // `[12:00:01] Done`, `(1) 1 3 0 2`, R's `[1,] 2 4 1 3` and a grid's `[ ][Q]`, and a score `(0)`.
    let goes_on = !after.get(1..).unwrap_or("").trim_matches([' ', ',', ';', '.', '?']).is_empty();
    let is_tag = (goes_on || is_mid_line) && (count < 2 || !first.contains(','));
    is_data
        && if is_long {
            is_labelled || count >= LEAST_LIKELY_SIZE || (is_nested && count > 1)
        } else {
            is_meant && !is_tag
        }
}

/// Whether the word may be in a list that is a board: a row, a square, a pair or some marks.
fn is_item(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
        && !word.contains(char::is_alphabetic)
        || words::is_row(word)
        || chess::square(word).is_some()
        || marks::are_marks(word)
}

fn is_mostly_items(text: &str) -> bool {
    2 * words::split(text).filter(|word| is_item(word)).count() > words::split(text).count()
}
