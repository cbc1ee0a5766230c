//! The list of rows in a line, whatever parts them and whatever stands around them.

use std::ops::Range;

use super::words::{self, delimiter, unquoted, within};
use super::{label, plain, prose, runs};
use crate::board::EMPTY;
use crate::notation::read::{Body, LEAST_LIKELY_SIZE, Parsed, Segment, SyntaxError, rows::fits};

/// Values among which is a board. Any others are an index or a score.
pub struct List {
    pub values: Vec<u32>,
    /// How many values at each end are set apart, or stand beside a word.
    pub loose: [usize; 2],
    /// Whether the values are a board if nothing says otherwise.
    pub is_marked: bool,
}

/// The ways to leave out values at each end, up to `most`, the likeliest first.
pub fn cuts(length: usize, most: [usize; 2]) -> impl Iterator<Item = Range<usize>> + Clone {
    let ends = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (1, 2), (2, 1), (2, 2)];
    let ends = ends.into_iter().filter(move |&(left, right)| left <= most[0] && right <= most[1]);
    let cuts = ends.map(move |(left, right)| left..length.saturating_sub(right));
    cuts.filter(|cut| cut.len() >= LEAST_LIKELY_SIZE)
}

/// The one list in a segment. `size` is that which the user gave.
pub fn find(segment: &Segment, size: Option<usize>) -> Option<List> {
    if let Body::Rows(rows) = &segment.body {
        return (rows.len() > 1).then(|| List {
            values: rows.clone(),
            loose: [0; 2],
            is_marked: true,
        });
    }
    let text = prose::without_comment(segment.text()?);
    let text = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(text);
    let (label, rest) = label::split(text);
    let least = if label::names_a_board(label) { 2 } else { LEAST_LIKELY_SIZE };
    let is_spaced = !segment.is_enclosed() && delimiter(rest).is_none();
    // Numbers that are padded to one width have uneven gaps too, but never so uneven.
    let has_cells = is_spaced
        && is_like!(rest, r"^(\S+ {4,}){0,2}(\S+ ){3,}\S+( {4,}\S+){0,2}$")
        && rest.contains("  ");
    // The first value after `fitness:` may be that figure, and after `n=` it is.
    let has_figure = label::names_a_figure(label);
    let is_bound = label.ends_with('=') && !text[label.len()..].starts_with(' ');
    let begins_with_figure = has_figure && (is_bound || label::names_figures(label));
    let is_whole = !has_cells
        && !begins_with_figure
        && !prose::may_hold_a_board(label)
        && !is_like!(label, r"(^|[ ,])_[ ,:=]");
    match parse(rest, size).ok().filter(|values| is_whole && values.len() >= least) {
        Some(values) => {
            let [left, right] = if is_spaced { set_apart(rest) } else { [0; 2] };
            Some(List { values, loose: [left.max(has_figure.into()), right], is_marked: true })
        }
        // Within brackets or under a header, nothing is a label.
        None if segment.is_enclosed() => None,
        None => Some(runs::find(text)).filter(|runs| runs.len() == 1)?.pop()?,
    }
}

/// Reads text that is only a list. `width` is how many cells it should have, if that is stated.
pub fn parse(text: &str, width: Option<usize>) -> Parsed<Vec<u32>> {
    let text = text.strip_suffix(';').filter(|rest| !rest.contains(';')).unwrap_or(text);
    let text = within(text, '|').unwrap_or(text);
    let Some(delimiter) = delimiter(text) else {
        // `0-4-7-5` is a list, but a date has too few parts.
        let is_joined = !text.contains(' ') && is_like!(text, r"^\d+((-\d+){3,}|(/\d+){3,})$");
        return if is_joined { rows(text.split(['-', '/'])) } else { rows(words::split(text)) };
    };
    // A lone quote begins or ends a cell that holds several values.
    let text =
        if text.matches('"').count() == 2 { within(text, '"').unwrap_or(text) } else { text };
    let cells = text.split(delimiter);
    let mut rows =
        rows(cells.map(|it| if it.matches('"').count() == 1 { it } else { unquoted(it) }))?;
    let empty_cells = text.split(delimiter).filter(|cell| cell.trim().is_empty()).count();
    let is_punctuation = match width.and_then(|width| rows.len().checked_sub(width)) {
        Some(spare @ (0 | 1)) => spare == 1,
        _ => empty_cells == 1 && fits(&rows[..rows.len() - 1]),
    };
    rows.pop_if(|_| is_punctuation && text.trim_end_matches(' ').ends_with(delimiter));
    Ok(rows)
}

pub fn rows<'t>(tokens: impl Iterator<Item = &'t str>) -> Parsed<Vec<u32>> {
    let row =
        |token: &str| if token.is_empty() { Some(EMPTY) } else { plain::row(token.as_bytes()) };
    tokens
        .enumerate()
        .map(|(at, it)| row(it).ok_or_else(|| SyntaxError::not_a_row(it, at)))
        .collect()
}

/// How many values at each end a wider gap or a lone decimal point sets apart.
fn set_apart(text: &str) -> [usize; 2] {
    let places = Vec::from_iter((0..).zip(text.split(' ')).filter(|(_, word)| !word.is_empty()));
    let gaps = Vec::from_iter(places.windows(2).map(|two| two[1].0 - two[0].0));
    let [first, inner @ .., last] = &gaps[..] else { return [0; 2] };
    let is_wide = |gap: &usize| inner.iter().all(|inner| gap > inner);
    [is_wide(first), is_wide(last) || is_like!(text, r"^[^.]*\d\.\d+$")].map(usize::from)
}

/// Reads `15863724` or `_4_3____`, where each column is one character.
pub fn compact(word: &str) -> Option<Vec<u32>> {
    // One dot ends a sentence, or is a decimal point.
    let word = word.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(word);
    let row = |mark: char| mark.to_digit(10).or("_.".contains(mark).then_some(EMPTY));
    let is_likely =
        (LEAST_LIKELY_SIZE..=10).contains(&word.len()) && word.matches('.').count() != 1;
    is_likely.then(|| word.chars().map(row).collect())?
}

/// The text without `np.int64(...)` or `Some(...)` around each value, or Essence's `; int(1..8)`.
pub fn without_types(text: String) -> String {
    if !text.contains('(') {
        return text;
    }
    let types = pattern!(r"(?:np\.(?:u?int|float)\d*|Some)\((.*?)\)|;\s*int\(.*?\)");
    words::replaced(types, text, "$1")
}
