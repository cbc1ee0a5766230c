//! The words around boards: comments, labels, titles and totals.

use std::borrow::Cow;

use super::rows::LEAST_LIKELY_SIZE;
use super::{list, plain};

/// How a line without digits may begin, if it stands between boards and is not a bad one.
const REMARK_WORDS: [&str; 19] = [
    "sol", "board", "preset", "queen", "result", "answer", "total", "done", "finish", "found",
    "end", "all ", "no ", "next", "search", "sat", "unsat", "valid", "ok",
];

/// The line as text, without colours, invisible characters and typographers' spaces and minus.
pub fn clean(line: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(line);
    if line.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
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
        _ if letter != '\t' && letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    });
    cleaned.collect::<String>().into()
}

pub fn is_comment(line: &str) -> bool {
    match line.trim_start().as_bytes() {
        // A spreadsheet writes `#N/A` or `#DIV/0!` in a cell that failed.
        [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..] if is_mostly_cells(line) => false,
        // `#17: 0 4 7 5` is a numbered board.
        [b'#', rest @ ..] => plain::numbering(rest) == 0,
        [b'%' | b'$', ..]
        | [b'`', b'`', b'`', ..]
        | [b'/', b'/' | b'*', ..]
        | [b'-', b'-', b' ', b'A'..=b'Z' | b'a'..=b'w', ..] => true,
        _ => false,
    }
}

/// The line without a comment, or words in parentheses, at its end.
pub fn without_comment(line: &str) -> &str {
    let aside = line.rfind(" (").filter(|&at| line.ends_with(')') && has_word(&line[at..]));
    let marks = [" # ", "\t#", " //", " % "].into_iter().filter_map(|mark| line.find(mark));
    marks.chain(aside).min().map_or(line, |end| line[..end].trim_end_matches(' '))
}

/// Whether the line is only drawn: a border, or a rule between boards or between rows.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |letter| matches!(letter, '=' | '~' | '─'..='╿');
    let is_drawn = |letter| is_stroke(letter) || matches!(letter, '-' | '+' | '|' | ':' | ' ');
    let is_bare = line.trim().bytes().all(|byte| byte == b'-');
    line.chars().all(is_drawn)
        && !is_bare
        && (line.contains(is_stroke) || line.contains("--") || line.contains("+-"))
}

pub fn has_word(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

/// Whether most words are rows, so that the line is a bad board and not a remark.
pub fn is_mostly_rows(line: &str) -> bool {
    let is_row = |word: &&str| plain::row(word.as_bytes()).is_some();
    let sample = list::words(line).take(100);
    // A spreadsheet pads a title with empty cells too.
    let begins_as_row =
        !line.split([',', ';']).next().is_some_and(has_word) || line.starts_with('#');
    2 * sample.clone().filter(is_row).count() > sample.count()
        || (begins_as_row && is_mostly_cells(line))
}

/// Whether the line is CSV in which most cells are rows or empty.
fn is_mostly_cells(line: &str) -> bool {
    let sample = line.split([',', ';']).map(str::trim).take(100);
    let is_row = |cell: &&str| cell.is_empty() || plain::row(cell.as_bytes()).is_some();
    let cells = sample.clone().count();
    cells >= LEAST_LIKELY_SIZE && 2 * sample.filter(is_row).count() > cells
}

/// Whether the line sums up a table.
pub fn is_total(line: &str) -> bool {
    let first = list::words(line).next().unwrap_or("");
    ["total", "totals", "sum"].iter().any(|word| word.eq_ignore_ascii_case(first))
}

/// Whether the line is what this program prints in place of a board.
pub fn is_verdict(line: &str) -> bool {
    matches!(list::unquoted(line), "impossible" | "unknown" | "error")
}

/// Whether a line right after a board reads like a heading or a total.
pub fn is_remark(line: &str) -> bool {
    let start = line.trim_start_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
    let has_digit = line.contains(|letter: char| letter.is_ascii_digit());
    line.contains([':', '='])
        || matches!(start.trim_end_matches('.'), "true" | "false" | "yes" | "no")
        || (has_digit && (has_word(line) || list::words(line).nth(1).is_none()))
        || REMARK_WORDS.iter().any(|word| start.starts_with(word))
}
