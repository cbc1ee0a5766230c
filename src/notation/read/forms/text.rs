//! What no form reads: a title, a total or a verdict, or else a board gone wrong.

use crate::notation::read::Take;
use crate::notation::read::block::Block;
use crate::notation::read::fault::SyntaxError;
use crate::notation::read::reading::{Item, Meaning, Reading, Style};
use crate::notation::read::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::segment::{Body, Segment};
use crate::notation::read::syntax::{list, prose, words};

/// How a line of small letters may begin, if it stands right after a list and is no bad board.
const REMARK_WORDS: [&str; 30] = [
    "sol", "board", "preset", "queen", "result", "answer", "total", "done", "finish", "found",
    "end", "all ", "no ", "next", "search", "sat", "unsat", "valid", "ok", "invalid", "correct",
    "best", "good", "true", "false", "yes", "pass", "fail", "conflict", "success",
];

/// What this program prints in place of a board.
pub fn verdict(first: &Segment, block: &mut Block) -> Option<Reading> {
    let word = words::unquoted(first.text()?.trim_end_matches(['.', '!']));
    let is_impossible = word.eq_ignore_ascii_case("impossible");
    if !is_impossible && !["unknown", "error"].contains(&word) {
        return None;
    }
    block.end_idling();
    let is_answer = is_impossible && block.options.take == Take::Answers;
    Some(
        if is_answer { Item::new(Meaning::Impossible, Style::Other) } else { Item::of_text(first) }
            .taking(1),
    )
}

pub fn read(first: &Segment, block: &mut Block) -> Reading {
    let fault = match (&first.body, first.text()) {
        (_, Some("")) => Some(SyntaxError::empty_list()),
        (_, Some(text)) if first.is_enclosed() => {
            Some(list::parse(text, None).err().unwrap_or_else(|| SyntaxError::not_a_board(text)))
        }
        (_, Some(text)) => {
            may_be_a_board(text, first, block).then(|| SyntaxError::not_a_board(text))
        }
        (Body::Statement(statement), _) => Some(SyntaxError::not_a_board(&statement.to_string())),
        _ => Some(SyntaxError::new(
            "a board in the form that was named",
            "a list",
            "name another form",
        )),
    };
    block.heed_axes(first);
    fault.map_or_else(|| Item::of_text(first), Item::of_fault).taking(1)
}

fn may_be_a_board(text: &str, segment: &Segment, block: &Block) -> bool {
    let kept = &block.kept;
    let telling = if kept.has_lists() { 2 } else { LEAST_LIKELY_SIZE };
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    // In a file of nothing but lists, a stray word has taken the place of one.
    let is_stray = kept.is_after_board
        && kept.has_lists()
        && !kept.has_text
        && !has_digit
        && !text.starts_with(char::is_uppercase)
        && !text.contains([':', '=', '!'])
        && text.contains(|letter: char| letter.is_ascii_alphabetic() || letter == '?')
        && text != "no"
        && !REMARK_WORDS
            .iter()
            .any(|word| text.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(word));
    let is_in_another_form = block.options.form.is_some()
        && (segment.drawn().is_usual() || block.list(segment).is_some());
    is_stray
        || is_in_another_form
        || (has_digit && words::begins_with_rows(text, telling) && !text.contains('.'))
        || prose::may_hold_a_board(text)
}
