//! Lists of rows with any punctuation: quotes, semicolons, bars, empty cells, or none at all.

use super::plain;
use super::rows::{LEAST_LIKELY_SIZE, is_permutation};
use crate::board::EMPTY;
use crate::notation::read::fault::{Fault, Parsed, quoted};

pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// What parts cells, in order of precedence.
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub fn delimiter(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter))
}

pub fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(QUOTES).trim()
}

/// The cells of a line, where a delimiter within double quotes is text.
pub fn cells(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut inside = false;
    text.split(move |letter| {
        inside ^= letter == '"';
        letter == delimiter && !inside
    })
}

/// The words of a line, whatever parts them.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let parts = |letter: char| letter.is_whitespace() || DELIMITERS.contains(&letter);
    text.split(parts).map(|word| word.trim_matches(QUOTES)).filter(|word| !word.is_empty())
}

pub fn is_row(word: &str) -> bool {
    plain::row(word.as_bytes()).is_some()
}

pub fn begins_with_rows(text: &str, count: usize) -> bool {
    words(text).take(count).filter(|word| is_row(word)).count() == count
}

pub fn not_a_row(token: &str, index: usize) -> Fault {
    let advice = "correct it, or begin the line with # if it is not a board";
    Fault::new("a row number or _", quoted(token), advice).at_token(index)
}

/// Reads a list. `width` is how many cells its neighbours have, if that is known.
pub fn parse(text: &str, width: Option<usize>) -> Parsed<Vec<u32>> {
    let ended = text.strip_suffix(';').filter(|rest| !rest.contains(';'));
    let text = ended.unwrap_or(text);
    let text = text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(text);
    let Some(delimiter) = delimiter(text) else {
        let joint = ['-', '/'].into_iter().find(|&joint| is_joined_by(text, joint));
        return joint.map_or_else(|| tokens(words(text)), |joint| tokens(text.split(joint)));
    };
    let mut rows = tokens(text.split(delimiter).map(unquoted))?;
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

fn tokens<'t>(tokens: impl Iterator<Item = &'t str>) -> Parsed<Vec<u32>> {
    let row = |(index, token): (usize, &str)| match token {
        "" => Ok(EMPTY),
        _ => plain::row(token.as_bytes()).ok_or_else(|| not_a_row(token, index)),
    };
    tokens.enumerate().map(row).collect()
}

/// Whether the text is like `0-4-7-5`. A date has too few parts.
fn is_joined_by(text: &str, joint: char) -> bool {
    text.split(joint).all(is_number) && text.split(joint).count() >= LEAST_LIKELY_SIZE
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the rows lie on a board of their own width, counted from 0 or from 1.
pub fn fits(rows: &[u32]) -> bool {
    let end = rows.len() as u32 + u32::from(!rows.contains(&0));
    rows.iter().all(|&row| row == EMPTY || row < end)
}

/// Reads `15863724` or `_4_3____`, where each column is one character.
pub fn compact(word: &str) -> Option<Vec<u32>> {
    let row = |byte| match byte {
        b'0'..=b'9' => Some(u32::from(byte - b'0')),
        b'_' | b'.' => Some(EMPTY),
        _ => None,
    };
    let is_decimal = word.matches('.').count() == 1;
    let is_likely = (LEAST_LIKELY_SIZE..=10).contains(&word.len()) && !is_decimal;
    is_likely.then(|| word.bytes().map(row).collect())?
}

/// Whether the list names each row once.
pub fn is_full(rows: &[u32]) -> bool {
    (0..=1).any(|base| is_permutation(rows.iter().copied(), base))
}

/// Whether the list is like `0 1 2 3` or `1 2 3 4`, which may number columns.
#[inline]
pub fn counts_up(list: &[u32]) -> bool {
    list.len() >= LEAST_LIKELY_SIZE
        && list.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
        && list[0] <= 1
}

/// Reads Prolog's `1/2, 2/4` or `1-2, 2-4`, or MiniZinc's `1: 2, 2: 4`.
pub fn joined_pairs(text: &str) -> Option<Vec<[u32; 2]>> {
    let pair = |word: &str| {
        let (first, second) = word.split_once(['/', '-', ':'])?;
        Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
    };
    text.split(',').map(pair).collect()
}
