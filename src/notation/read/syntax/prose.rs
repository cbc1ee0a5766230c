//! The text around boards: comments, rules, colours and tags.

use std::borrow::Cow;

use super::{chess, label, list, marks, plain, words};
use crate::notation::read::rows::LEAST_LIKELY_SIZE;

/// How many words show what a line is made of.
const SAMPLE: usize = 100;

/// The text without colours, bare tags such as `<answer>`, invisible characters, and typographers'
/// spaces, digits and minus.
pub fn clean(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    if bytes.iter().all(|&byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n') && byte != b'<') {
        return text;
    }
    let mut in_escape = false;
    let cleaned = text.chars().filter_map(|letter| match letter {
        _ if in_escape || letter == '\x1b' => {
            in_escape = !letter.is_ascii_alphabetic();
            None
        }
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\x1a' => None,
        '−' => Some('-'),
        '０'..='９' => char::from_digit(u32::from(letter) - u32::from('０'), 10),
        '│' | '┃' | '║' => Some('|'),
        '\t' | '\n' => Some(letter),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    });
    without_tags(&cleaned.collect::<String>()).into()
}

fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut kept = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let is_name = |name: &str| name.len() > 1 && name.bytes().all(|b| b.is_ascii_lowercase());
        match piece.split_once('>').filter(|(tag, _)| is_name(tag.trim_start_matches('/'))) {
            Some((_, rest)) => kept.extend([if kept.is_empty() { "" } else { " " }, rest]),
            None => kept.extend(["<", piece]),
        }
    }
    kept
}

pub fn is_comment(line: &str) -> bool {
    match line.trim_start().as_bytes() {
        // A spreadsheet writes `#N/A` or `#DIV/0!` in a cell that failed.
        [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..] if is_mostly_cells(line) => false,
        [b'#', ..] => !is_numbered(&line.trim_start()[1..]),
        [b'%' | b'$', ..]
        | [b'`', b'`', b'`', ..]
        | [b'/', b'/' | b'*', ..]
        | [b'-', b'-', b' ', b'A'..=b'Z' | b'a'..=b'w', ..] => true,
        _ => false,
    }
}

/// Whether the text after a `#` may number a board, as in `17: 0 4 7 5`, `17 [0, 4, 7, 5]` or `17 0475`.
fn is_numbered(text: &str) -> bool {
    let is_board = |rest: &str| {
        let first = rest.split_whitespace().next().unwrap_or("[");
        first.starts_with(['[', '(', '{']) || list::compact(first).is_some()
    };
    plain::numbering(text.as_bytes()) > 0
        || (text.starts_with(char::is_numeric)
            && words::split(text)
                .take_while(|word| words::is_number(word))
                .nth(LEAST_LIKELY_SIZE)
                .is_some())
        || text
            .split_once(' ')
            .is_some_and(|(number, rest)| words::is_number(number) && is_board(rest))
}

/// The line without a comment at its end. In `Solution # 3: ...` the mark is part of a label.
pub fn without_comment(line: &str) -> &str {
    let marks = [" # ", "\t#", " //", " % "].into_iter().filter_map(|mark| line.find(mark));
    let is_numbering = |at: &usize| plain::numbering(line[at + 2..].trim_start().as_bytes()) > 0;
    marks.filter(|at| !is_numbering(at)).min().map_or(line, |end| line[..end].trim_end_matches(' '))
}

/// Whether the line is only drawn: a border, or a rule between boards or between rows.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |letter| matches!(letter, '=' | '~' | '─'..='╿');
    let is_drawn =
        |letter| is_stroke(letter) || matches!(letter, '-' | '+' | '|' | ':' | ' ' | '\t');
    let is_bare = line.trim().bytes().all(|byte| byte == b'-');
    line.chars().all(is_drawn)
        && !is_bare
        && (line.contains(is_stroke) || line.contains("--") || line.contains("+-"))
}

/// Whether most words are rows, so that the line is a bad board and not a remark.
pub fn is_mostly_rows(line: &str) -> bool {
    let sample = words::split(line).take(SAMPLE);
    // A spreadsheet pads a title with empty cells too.
    let begins_as_row =
        !line.split([',', ';']).next().is_some_and(words::has_word) || line.starts_with('#');
    2 * sample.clone().filter(|word| words::is_row(word)).count() > sample.count()
        || (begins_as_row && is_mostly_cells(line))
}

/// Whether the line is CSV in which most cells are rows or empty.
fn is_mostly_cells(line: &str) -> bool {
    let sample = line.split([',', ';', '\t']).map(str::trim).take(SAMPLE);
    let is_row = |cell: &&str| cell.is_empty() || words::is_row(cell);
    let cells = sample.clone().count();
    cells >= LEAST_LIKELY_SIZE && 2 * sample.filter(is_row).count() > cells
}

/// Whether some part of the line looks like a board or a row of one, so that it is no remark.
pub fn may_hold_a_board(line: &str) -> bool {
    let is_wall = |letter| label::MARKS.contains(&letter) || "[](){}".contains(letter);
    let is_named = line.split(label::MARKS).next().is_some_and(label::names_a_board);
    line.split(is_wall).take(SAMPLE).any(|part| {
        let sample = || words::split(part).take(SAMPLE);
        let is_row = |word: &&str| words::is_row(word) && !words::is_decimal(word);
        let has_squares = sample().map_while(chess::square).count() >= LEAST_LIKELY_SIZE;
        let has_numbers = sample().any(words::is_number);
        (sample().take_while(is_row).count() >= LEAST_LIKELY_SIZE && has_numbers)
            || (is_named && has_squares)
            || marks::has_drawn_queen(sample())
    })
}
