//! The list of rows in a line, whatever parts them and whatever stands around them.

use std::borrow::Cow;
use std::ops::Range;

use super::words::{self, delimiter, unquoted};
use super::{label, plain, prose, runs};
use crate::board::EMPTY;
use crate::notation::read::fault::{Parsed, SyntaxError};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, fits, is_full, is_solution};
use crate::notation::read::segment::{Body, Place, Segment};

/// A run of values, and which of them are the board. The others are an index or a score.
pub struct List {
    pub values: Vec<u32>,
    pub board: Range<usize>,
}

impl List {
    pub fn whole(values: Vec<u32>) -> Self {
        Self { board: 0..values.len(), values }
    }

    pub fn rows(&self) -> &[u32] {
        &self.values[self.board.clone()]
    }

    pub fn is_whole(&self) -> bool {
        self.board.len() == self.values.len()
    }
}

/// The list in a segment, or what is wrong with it. `size` is that of its neighbours, if known.
pub fn find(segment: &Segment, size: Option<usize>, stated: Option<usize>) -> Option<Parsed<List>> {
    if let Body::Rows(rows) = &segment.body {
        return (rows.len() > 1).then(|| Ok(List::whole(rows.clone())));
    }
    let text = prose::without_comment(segment.text()?);
    let inside = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let text = inside.filter(|inside| !inside.starts_with("NA>")).unwrap_or(text);
    let (label, rest) = label::split(text);
    let is_meant = label::names_a_board(label);
    let is_alone = !label::names_a_figure(label) && !prose::may_hold_a_board(label);
    let least = if is_meant { 2 } else { LEAST_LIKELY_SIZE };
    let fault = match parse(rest, stated) {
        Ok(values) if is_alone && values.len() >= least => {
            let is_spaced = segment.place == Place::Alone && delimiter(rest).is_none();
            return Some(Ok(if is_spaced {
                set_apart(rest, values, size)
            } else {
                List::whole(values)
            }));
        }
        Err(fault) if is_alone && is_meant && prose::is_mostly_rows(rest) => {
            Some(if words::split(rest).all(words::is_row) { SyntaxError::uneven() } else { fault })
        }
        _ => None,
    };
    // Within brackets or under a header, nothing is a label.
    let found = if segment.is_enclosed() { None } else { runs::find(text, size) };
    match (found, fault) {
        (Some(Err(_)), Some(fault))
            if !words::split(rest).all(words::is_row)
                && words::is_row(words::split(rest).next()?) =>
        {
            Some(Err(fault))
        }
        (found, fault) => found.or(fault.map(Err)),
    }
}

/// Reads text that is only a list. `width` is how many cells it should have, if that is stated.
pub fn parse(text: &str, width: Option<usize>) -> Parsed<Vec<u32>> {
    let text = text.strip_suffix(';').filter(|rest| !rest.contains(';')).unwrap_or(text);
    let text = words::within_bars(text).unwrap_or(text);
    let Some(delimiter) = delimiter(text) else {
        let joint = ['-', '/'].into_iter().find(|&joint| is_joined_by(text, joint));
        return joint.map_or_else(|| rows(words::split(text)), |joint| rows(text.split(joint)));
    };
    let mut rows = rows(text.split(delimiter).map(unquoted))?;
    let empty_cells = text.split(delimiter).filter(|cell| cell.trim().is_empty()).count();
    let is_trailing = text.trim_end_matches(' ').ends_with(delimiter);
    let is_punctuation = match width {
        Some(width) if width == rows.len() => false,
        Some(width) if width + 1 == rows.len() => true,
        _ => empty_cells == 1 && fits(&rows[..rows.len() - 1]),
    };
    if is_trailing && is_punctuation {
        rows.pop();
    }
    Ok(rows)
}

pub fn rows<'t>(tokens: impl Iterator<Item = &'t str>) -> Parsed<Vec<u32>> {
    let row = |(index, token): (usize, &str)| match token {
        "" => Ok(EMPTY),
        _ => plain::row(token.as_bytes()).ok_or_else(|| SyntaxError::not_a_row(token, index)),
    };
    tokens.enumerate().map(row).collect()
}

/// Whether the text is like `0-4-7-5`. A date has too few parts.
fn is_joined_by(text: &str, joint: char) -> bool {
    text.split(joint).all(words::is_number) && text.split(joint).count() >= LEAST_LIKELY_SIZE
}

/// Leaves out values at either end that wider gaps, or a decimal point, set apart from the rest.
fn set_apart(text: &str, values: Vec<u32>, size: Option<usize>) -> List {
    let tokens = || text.split(' ').enumerate().filter(|(_, word)| !word.is_empty());
    let gaps: Vec<_> = tokens().zip(tokens().skip(1)).map(|((a, _), (b, _))| b - a).collect();
    let length = values.len();
    if gaps.len() + 1 != length {
        return List::whole(values);
    }
    let decimals = tokens().filter(|(_, word)| words::is_decimal(word)).count();
    let is_timed = decimals == 1 && text.rsplit(' ').next().is_some_and(words::is_decimal);
    let is_apart = |board: &Range<usize>| {
        let (rows, inner) = (&values[board.clone()], &gaps[board.start..board.end - 1]);
        let inner = inner.iter().copied().max().unwrap_or(0);
        let before = board.start.checked_sub(1).map_or(usize::MAX, |at| gaps[at]);
        let after = gaps.get(board.end - 1).filter(|_| !is_timed || board.end + 1 != length);
        // Numbers that are padded to one width have uneven gaps too, but never so uneven.
        match before.min(after.copied().unwrap_or(usize::MAX)).saturating_sub(inner) {
            0 => false,
            3.. if inner == 1 && !is_timed => true,
            _ => size == Some(rows.len()) || (is_full(rows) && !is_solution(&values)),
        }
    };
    let cuts =
        (0..=2).flat_map(|left| (0..=2).map(move |right| left..length.saturating_sub(right)));
    let board = cuts.skip(1).filter(|cut| cut.len() >= LEAST_LIKELY_SIZE).find(is_apart);
    List { board: board.unwrap_or(0..length), values }
}

/// Reads `15863724` or `_4_3____`, where each column is one character.
pub fn compact(word: &str) -> Option<Vec<u32>> {
    let row = |byte| match byte {
        b'0'..=b'9' => Some(u32::from(byte - b'0')),
        b'_' | b'.' => Some(EMPTY),
        _ => None,
    };
    let is_likely =
        (LEAST_LIKELY_SIZE..=10).contains(&word.len()) && word.matches('.').count() != 1;
    is_likely.then(|| word.bytes().map(row).collect())?
}

/// The inside of a list without NumPy's `np.int64(...)` around each value, or Essence's
/// `; int(1..8)` at its end.
pub fn without_types(text: &str) -> Cow<'_, str> {
    let domain = text.rsplit_once(';').filter(|(_, end)| end.trim_start().starts_with("int("));
    let text = domain.map_or(text, |(list, _)| list);
    let mut pieces = text.split("np.");
    let mut kept = Cow::from(pieces.next().unwrap_or(""));
    for piece in pieces {
        let is_number = ["int", "uint", "float"].iter().any(|kind| piece.starts_with(kind));
        match piece.split_once('(').filter(|_| is_number) {
            Some((_, value)) => kept.to_mut().push_str(&value.replacen(')', "", 1)),
            None => kept.to_mut().extend(["np.", piece]),
        }
    }
    kept
}
