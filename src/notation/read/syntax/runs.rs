//! Finds a board among other things on its line: `Gen 7 best 1 3 0 2 fitness 6`, `7,"1 3 0 2",0.5`.
//!
//! A run is four rows or more with one kind of separator between them. A label, a bracket or
//! another separator closes an end of it. An open end may hold a neighbour's number or a spoiled
//! row, so such a run is a board only if it is a solution or has the size of the boards before it.

use std::ops::Range;

use super::list::List;
use super::words::{DELIMITERS, QUOTES, has_word, is_decimal};
use super::{label, plain};
use crate::board::EMPTY;
use crate::notation::read::Setting;
use crate::notation::read::fault::{Parsed, SyntaxError};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, counts_up, fits, is_full, is_solution};

/// A longer line must be a plain list.
const MAX_TOKENS: usize = 4_000_000;

struct Token {
    span: Range<usize>,
    row: Option<u32>,
    /// What parts it from the next token: a space or a delimiter, or none for any other mark.
    joint: Option<char>,
}

struct Line<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    size: Option<usize>,
}

/// The one board of a line, among boards of `size`.
pub fn find(text: &str, size: Option<usize>) -> Option<Parsed<List>> {
    let line = Line { text, tokens: tokens(text), size };
    if line.tokens.len() == MAX_TOKENS {
        return Some(Err(SyntaxError::not_a_board(text)));
    }
    let mut found = line.runs().filter_map(|run| line.judge(run));
    let first = found.next()?;
    Some(match found.next() {
        None => first,
        Some(_) => {
            let advice =
                format!("correct it, or give the file a header and use {}", Setting::Field);
            Err(SyntaxError::new("one board", "several lists", advice))
        }
    })
}

fn tokens(text: &str) -> Vec<Token> {
    let is_break = |at: usize, letter: char| match letter {
        ':' => !label::is_in_clock(text, at),
        _ => {
            " \n=<>[](){}".contains(letter)
                || DELIMITERS.contains(&letter)
                || QUOTES.contains(&letter)
        }
    };
    let mut spans = Vec::<Range<usize>>::new();
    for (at, letter) in text.char_indices().filter(|&(at, letter)| !is_break(at, letter)) {
        match spans.len().checked_sub(1).filter(|&last| spans[last].end == at) {
            Some(last) => spans[last].end += letter.len_utf8(),
            None if spans.len() == MAX_TOKENS => break,
            None => spans.push(at..at + letter.len_utf8()),
        }
    }
    let token = |(index, span): (usize, &Range<usize>)| {
        let gap = &text[span.end..spans.get(index + 1).map_or(text.len(), |next| next.start)];
        let word = &text[span.clone()];
        let is_key = gap.starts_with([':', '=']) || (word == "-" && gap.starts_with('>'));
        let row = plain::row(word.as_bytes()).filter(|_| !is_key);
        Token { span: span.clone(), row, joint: joint(gap) }
    };
    spans.iter().enumerate().map(token).collect()
}

fn joint(gap: &str) -> Option<char> {
    let between_strings = gap.strip_prefix(QUOTES).and_then(|gap| gap.strip_suffix(QUOTES));
    let mut marks = between_strings.unwrap_or(gap).trim_matches(' ').chars();
    match (marks.next(), marks.next()) {
        (None, _) => Some(' '),
        (mark, None) => mark.filter(|mark| DELIMITERS.contains(mark)),
        _ => None,
    }
}

impl Line<'_> {
    fn word(&self, at: usize) -> &str {
        &self.text[self.tokens[at].span.clone()]
    }

    fn values(&self, run: Range<usize>) -> Vec<u32> {
        self.tokens[run].iter().filter_map(|token| token.row).collect()
    }

    /// What joins a row to the row after it.
    fn link(&self, at: usize) -> Option<char> {
        self.tokens[at].row.and(self.tokens.get(at + 1)?.row).and(self.tokens[at].joint)
    }

    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let is_start = |&at: &usize| {
            self.link(at).is_some() && (at == 0 || self.link(at - 1) != self.link(at))
        };
        let end =
            |start| (start..).find(|&at| self.link(at) != self.link(start)).unwrap_or(start) + 1;
        let runs = (0..self.tokens.len()).filter(is_start).map(move |start| start..end(start));
        runs.filter(|run| run.len() >= LEAST_LIKELY_SIZE)
    }

    /// The board in a run. None if the run is part of a remark.
    fn judge(&self, run: Range<usize>) -> Option<Parsed<List>> {
        let (values, joint) = (self.values(run.clone()), self.link(run.start)?);
        let start = self.tokens[run.start].span.start;
        let label =
            self.text[self.tokens[run.start.saturating_sub(8)].span.start..start].trim_end();
        let is_figure = label::names_a_figure(label.trim_end_matches(['[', '(', '{']));
        let doubt = || Some(Err(SyntaxError::not_a_board(self.text)));
        if values.iter().all(|&row| row == EMPTY) && self.size != Some(values.len()) {
            return None;
        }
        if !self.is_parted_from_numbers(&run, &values) {
            return Some(Err(SyntaxError::uneven()));
        }
        let (Some(left), Some(right)) = (self.open_left(&run, joint), self.open_right(&run, joint))
        else {
            return doubt();
        };
        if left + right == 0 && !is_figure {
            return Some(Ok(List::whole(values)));
        }
        let is_meant = label::names_a_board(label);
        let weight = |board: &Range<usize>| {
            let rows = &values[board.clone()];
            match self.size == Some(rows.len()) {
                _ if board.end + right < values.len() => 2 * u8::from(is_solution(rows)),
                is_usual if is_solution(rows) => 3 + u8::from(is_usual),
                _ if is_figure && board.start == 0 => 0,
                is_usual if is_full(rows) && (is_usual || (is_meant && !counts_up(rows))) => 2,
                is_usual => is_usual.into(),
            }
        };
        // A figure's label claims the first number, so then a cut is preferred to none.
        let lefts = if is_figure { vec![1, 0] } else { Vec::from_iter(0..=left) };
        let cut = |left| (0..=2).map(move |right| (left, right));
        let cuts = lefts.into_iter().flat_map(cut).map(|(left, right)| left..values.len() - right);
        let best = cuts.filter(|cut| cut.len() >= LEAST_LIKELY_SIZE).rev().max_by_key(weight);
        match best.filter(|best| weight(best) > 0) {
            // One row short beside a word, it may be a board with that row spoiled.
            Some(board) if self.size == Some(board.len() + 1) => doubt(),
            Some(board) => Some(Ok(List { values, board })),
            None if counts_up(&values) && !is_figure => None,
            None if fits(&values) || fits(&values[1..]) || (left == 0 && !is_figure) => doubt(),
            None => None,
        }
    }

    /// Whether the numbers that another separator joins to the run are no rows of the same board.
    fn is_parted_from_numbers(&self, run: &Range<usize>, values: &[u32]) -> bool {
        let before = (0..run.start).rev().take_while(|&at| self.link(at).is_some()).take(8).count();
        let after = (run.end - 1..).take_while(|&at| self.link(at).is_some()).take(8).count();
        let is_cell = |at: usize| {
            let is_wide = self.tokens[at + 1].span.start - self.tokens[at].span.end > 2;
            self.link(at).is_some_and(|link| "\t|;".contains(link))
                || is_wide
                || self.word(at).ends_with('.')
        };
        let is_index = before == 1 && (self.link(run.start) == Some(' ') || run.start > 1);
        let all = self.values(run.start - before..run.end + after);
        ((before == 0 || is_index || is_cell(run.start - 1))
            && (after == 0 || is_cell(run.end - 1)))
            || self.size == Some(values.len())
            || (is_solution(values) && !is_full(&all))
    }

    /// How many values at the start may belong to a label. None if a spoiled row stands there.
    fn open_left(&self, run: &Range<usize>, joint: char) -> Option<usize> {
        let Some(before) = run.start.checked_sub(1) else { return Some(0) };
        let gap = &self.text[self.tokens[before].span.end..self.tokens[run.start].span.start];
        match is_only(gap, joint) {
            false => Some(0),
            true if self.word(before).starts_with('#') && has_word(self.word(before)) => None,
            true => (!is_spoiled_row(self.word(before))).then_some(2),
        }
    }

    /// The same at the end, where a word may be the unit of a number, but a key has its own value.
    fn open_right(&self, run: &Range<usize>, joint: char) -> Option<usize> {
        let (last, next) = (&self.tokens[run.end - 1], self.tokens.get(run.end));
        let gap = &self.text[last.span.end..next.map_or(self.text.len(), |next| next.span.start)];
        let is_key = |next: &Token| self.text[next.span.end..].trim_start().starts_with([':', '=']);
        let is_dash = last.row == Some(EMPTY) && self.word(run.end - 1) != "_";
        match next {
            _ if is_decimal(self.word(run.end - 1)) && !is_decimal(self.word(run.start)) => Some(1),
            None => Some(usize::from(is_only(gap, joint) && gap.trim().len() > 1)),
            Some(next) if !is_only(gap, joint) || is_key(next) => Some(usize::from(is_dash)),
            Some(_) => (!is_spoiled_row(self.word(run.end))).then_some(2),
        }
    }
}

fn is_only(gap: &str, joint: char) -> bool {
    gap.chars().all(|letter| letter == joint || letter == ' ')
        && (joint == ' ' || gap.contains(joint))
}

/// Whether the word is like `y`, `1O` or `-3`: too little to be a label, a time or a unit.
fn is_spoiled_row(word: &str) -> bool {
    word.len() <= 2
        && !has_word(word)
        && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && !word.starts_with('#')
}
