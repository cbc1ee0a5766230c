//! The words and the cells of a line.

use std::cell::RefCell;
use std::collections::HashMap;

use super::plain;

pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// What parts cells, in order of precedence.
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub fn delimiter(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter))
}

pub fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(QUOTES).trim()
}

/// The text between the bars that stand at both its ends, if they do.
pub fn within_bars(text: &str) -> Option<&str> {
    text.strip_prefix('|')?.strip_suffix('|')
}

/// The words of a line, whatever parts them.
pub fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let parts = |letter: char| letter.is_whitespace() || DELIMITERS.contains(&letter);
    text.split(parts).map(|word| word.trim_matches(QUOTES)).filter(|word| !word.is_empty())
}

/// The first `most` cells of a line, without the bars around it. A run of spaces is one delimiter.
pub fn cells(line: &str, delimiter: char, most: usize) -> Vec<String> {
    let line = line.trim_matches(' ');
    let line = within_bars(line).unwrap_or(line);
    if delimiter != ' ' && line.contains('"') {
        return quoted_cells(line, delimiter as u8, most);
    }
    let cells = line.split(delimiter).filter(|cell| delimiter != ' ' || !cell.is_empty());
    cells.take(most).map(|cell| cell.trim().to_owned()).collect()
}

fn quoted_cells(line: &str, delimiter: u8, most: usize) -> Vec<String> {
    // Building a parser takes as long as parsing a hundred lines.
    thread_local!(static PARSERS: RefCell<HashMap<u8, csv_core::Reader>> = RefCell::default());
    PARSERS.with_borrow_mut(|parsers| {
        let build = || csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        let parser = parsers.entry(delimiter).or_insert_with(build);
        parser.reset();
        let (mut rest, mut cell, mut cells) =
            (line.as_bytes(), vec![0; line.len() + 1], Vec::new());
        while cells.len() < most {
            // People put a space between a comma and a quote, which CSV would keep as text.
            rest = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
            let (result, read, written) = parser.read_field(rest, &mut cell);
            cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
            rest = &rest[read..];
            if result != (csv_core::ReadFieldResult::Field { record_end: false }) {
                break;
            }
        }
        cells
    })
}

pub fn is_row(word: &str) -> bool {
    plain::row(word.as_bytes()).is_some()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is like `0.25` or `3.0`.
pub fn is_decimal(word: &str) -> bool {
    word.split_once('.').is_some_and(|(whole, part)| is_number(whole) && is_number(part))
}

/// Whether two letters stand side by side.
pub fn has_word(text: &str) -> bool {
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
}

pub fn begins_with_rows(text: &str, count: usize) -> bool {
    split(text).take(count).filter(|word| is_row(word)).count() == count
}
