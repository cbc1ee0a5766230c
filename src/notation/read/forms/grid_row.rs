//! One line of a grid, whatever its marks, bars and labels.

use super::list::{self, QUOTES};
use super::{label, plain};
use crate::board::EMPTY;
use crate::notation::limits::MAX_GRID_SIZE;

pub const QUEEN: u8 = b'Q';
pub const BLOCKED: u8 = b'#';
pub const BLOCKED_QUEEN: u8 = b'!';
/// Marks that are a queen in some grids and an empty square in others.
pub const UNSURE: &[u8] = b"x*o@+";

/// The one byte that stands for a mark and its look-alikes.
fn mark(letter: char) -> Option<u8> {
    Some(match letter {
        'Q' | 'q' | '♛' | '♕' | '👑' | '👸' => QUEEN,
        '·' | '⋅' | '∙' | '□' | '◻' | '⬜' | '⬛' | '☐' | '░' | '▢' => b'.',
        '–' | '—' => b'-',
        'X' | '×' => b'x',
        'O' | '○' => b'o',
        '●' | '■' | '•' | '█' => b'@',
        '#' | '!' | '.' | '_' | '-' | '0' | '1' | 'x' | '*' | 'o' | '@' | '+' => letter as u8,
        _ => return None,
    })
}

pub struct Row {
    pub line: u64,
    /// One byte for each square. An empty cell is a space.
    pub marks: Vec<u8>,
    /// Whether the marks touch each other.
    pub compact: bool,
    /// Whether the line begins or ends with its number.
    pub labelled: bool,
    /// Whether the line is one queen amid spaces, which do not show her square.
    pub is_adrift: bool,
    /// The one mark of a line such as `--------` or `,,,,`, which may be decoration.
    pub filler: Option<u8>,
    /// The same line read as a list of rows, if it can be.
    pub list: Option<Vec<u32>>,
}

impl Row {
    pub fn parse(text: &str, line: u64) -> Option<Self> {
        let unlabelled = without_number(text);
        let labelled = unlabelled.is_some();
        let (marks, compact) = marks(unlabelled.unwrap_or(text))?;

        let has_digits = marks.iter().any(u8::is_ascii_digit);
        let is_matrix = marks.iter().all(|mark| b"01Q#".contains(mark));
        let is_lone = marks.len() == 1 && marks != [QUEEN] && !text.contains('|');
        if (has_digits && !is_matrix) || is_lone {
            return None;
        }
        let filler = filler(&marks, compact, text);
        let list = match (compact, filler) {
            (_, Some(_)) => None,
            (true, _) => list::compact(text.trim()).filter(|rows| !rows.contains(&EMPTY)),
            _ if marks.contains(&QUEEN) => None,
            _ => list::parse(label::split(text).1, None).ok(),
        };
        let is_adrift = marks == [QUEEN] && text.contains("  ");
        Some(Self { line, marks, compact, labelled, is_adrift, filler, list })
    }

    /// Whether the line is written as lists are, and grids seldom.
    pub fn favours_a_list(&self) -> bool {
        self.list.is_some() && (self.labelled || self.marks.contains(&b'_'))
    }

    pub fn has_queen(&self) -> bool {
        self.marks.iter().any(|mark| b"Q!1".contains(mark) || UNSURE.contains(mark))
    }

    /// Whether a line of `filler` could be a row of the same grid as this one.
    pub fn goes_with(&self, filler: u8) -> bool {
        (b" -".contains(&filler) || self.compact)
            && (filler == BLOCKED || self.marks.contains(&filler))
    }
}

/// The rows of `Q..., ..Q., ...`, which is how Java prints a list of strings.
pub fn joined(text: &str, line: u64) -> Option<Vec<Row>> {
    let row = |word: &str| Row::parse(word.trim(), line).filter(|row| row.compact);
    let words = text.split_terminator(',').take(MAX_GRID_SIZE as usize + 1);
    let rows: Vec<_> = words.map(row).collect::<Option<_>>()?;
    rows.iter().any(|row| row.marks.contains(&QUEEN)).then_some(rows)
}

/// The line without the number that begins it, and perhaps ends it too, if it has no other digits.
fn without_number(text: &str) -> Option<&str> {
    let text = text.trim_matches(' ');
    let (number, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let inner = rest.strip_suffix(number).unwrap_or(rest).trim_matches([' ', ':']);
    let is_apart = !number.is_empty() && rest.starts_with([' ', ':', '|']);
    (is_apart && !inner.contains(|letter: char| letter.is_ascii_digit())).then_some(inner)
}

fn filler(marks: &[u8], compact: bool, text: &str) -> Option<u8> {
    let may_decorate = match marks[0] {
        b' ' => true,
        b'-' if list::delimiter(text).is_some() => true,
        mark => compact && b"-#*_.+".contains(&mark),
    };
    (may_decorate && marks.iter().all(|&mark| mark == marks[0])).then_some(marks[0])
}

/// The marks, and whether they touch each other.
fn marks(text: &str) -> Option<(Vec<u8>, bool)> {
    let limit = MAX_GRID_SIZE as usize + 1;
    let bare = text.trim();
    if let Some(inside) = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let cells = inside.split('[').map(|cell| cell.trim_end().trim_end_matches(']'));
        return Some((cells.take(limit).map(cell).collect::<Option<_>>()?, false));
    }
    let framed = bare.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let is_boxed = framed.is_some_and(|inside| inside.contains('|'));
    let delimiter = list::delimiter(framed.unwrap_or(text));
    let cells = delimiter.and_then(|delimiter| {
        framed.unwrap_or(text).split(delimiter).take(limit).map(cell).collect::<Option<Vec<_>>>()
    });
    if let Some(mut cells) = cells {
        // A delimiter after every mark leaves one empty cell, at the end.
        if !is_boxed && cells.iter().position(|&mark| mark == b' ') == Some(cells.len() - 1) {
            cells.pop();
        }
        return Some((cells, false));
    }
    let inside = list::unquoted(framed.unwrap_or(bare).trim_end_matches([',', ';']));
    let spaced = inside.split_whitespace().take(limit).map(square).collect::<Option<Vec<_>>>();
    let marks = spaced
        .map(|marks| (marks, false))
        .or_else(|| Some((inside.chars().take(limit).map(mark).collect::<Option<_>>()?, true)));
    marks.filter(|(marks, _)| !marks.is_empty())
}

fn cell(text: &str) -> Option<u8> {
    square(text.trim().trim_matches(QUOTES).trim())
}

/// The mark of one square: nothing, a letter, or a 0 or 1 written as a float.
fn square(word: &str) -> Option<u8> {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (None, _) => Some(b' '),
        (Some(letter), None) => mark(letter),
        _ if list::is_number(word) => None,
        _ => plain::row(word.as_bytes()).filter(|&bit| bit <= 1).map(|bit| b'0' + bit as u8),
    }
}
