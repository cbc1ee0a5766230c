//! The numbers or letters of the columns, above or below a grid.

use super::grid;
use crate::notation::read::block::Block;
use crate::notation::read::reading::{Reading, Style};
use crate::notation::read::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::segment::{Body, Segment};
use crate::notation::read::syntax::{chess, words};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let width = width(first)?;
    // Among answers, a list that counts up is one of them, unless it is set above the squares.
    if block.is_line_by_line() && first.indent() == 0 && block.list(first).is_some() {
        return None;
    }
    let kept = &block.kept;
    let is_below = kept.style == Style::Grid && kept.size == Some(width) && !first.is_enclosed();
    let mut is_above = || {
        let (at, _) = block.next_content(1)?;
        Some(grid::width_at(at, block)? == width)
    };
    (is_below || is_above() == Some(true)).then(|| Reading::layout(1))
}

/// How many columns the line names, if it counts them. A first word may name the corner.
fn width(segment: &Segment) -> Option<usize> {
    if let Body::Rows(rows) = &segment.body {
        return count(rows.iter().map(|&row| Some(row)));
    }
    let text = segment.text()?;
    let number = |word: &str| {
        let word = word.trim_matches([':', '[', ']', '(', ')']);
        word.parse().ok().or_else(|| chess::file(word))
    };
    let names = words::split(text).map(number);
    let letters = text.split_inclusive(|_| true).map(number);
    let has_corner =
        words::split(text).next().is_some_and(|word| number(word).is_none_or(|at| at > 1));
    count(names.skip(has_corner.into())).or_else(|| count(letters))
}

/// Past 9, an axis may show only the last digit of each number.
fn count(mut names: impl Iterator<Item = Option<u32>>) -> Option<usize> {
    let first = names.next()?.filter(|&first| first <= 1)?;
    let next = |last: u32, name: Option<u32>| {
        [last + 1, (last + 1) % 10].contains(&name?).then_some(last + 1)
    };
    let width = (names.try_fold(first, next)? - first + 1) as usize;
    (width >= LEAST_LIKELY_SIZE - 1).then_some(width)
}
