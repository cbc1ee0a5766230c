//! One line of a grid, whatever its marks, bars and labels.

use super::list::{self, QUOTES};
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
    /// The same line read as a list of rows, if it can be.
    pub list: Option<Vec<u32>>,
}

impl Row {
    pub fn parse(text: &str, line: u64) -> Option<Self> {
        let is_label = |letter: char| letter.is_ascii_digit() || matches!(letter, ':' | ' ');
        let inner = text.trim_matches(is_label);
        let labels = || text.split(|letter| !is_label(letter)).flat_map(str::split_whitespace);
        let is_set_apart = |side: &str| side.is_empty() || !side.trim().contains(' ');
        let sides = text.split_once(inner).filter(|_| !inner.is_empty());
        let labelled = sides.is_some_and(|(left, right)| {
            let has_gap = left.ends_with([' ', ':']) || inner.starts_with('|');
            let is_repeat = right.trim().is_empty() || right.trim() == left.trim();
            !left.trim().is_empty() && has_gap && is_set_apart(left) && is_repeat
        }) && labels().count() <= 2;
        let (marks, compact) = marks(if labelled { inner } else { text })?;

        let has_digits = marks.iter().any(u8::is_ascii_digit);
        let is_matrix = marks.iter().all(|mark| b"01Q#".contains(mark));
        let is_lone = marks.len() == 1 && marks != [QUEEN] && !text.contains('|');
        if (has_digits && !is_matrix) || is_lone {
            return None;
        }
        let is_blank = marks.iter().all(|&mark| mark == b' ');
        let list = match (compact, is_blank) {
            (true, _) => list::compact(text.trim()).filter(|rows| !rows.contains(&EMPTY)),
            (_, true) => None,
            _ => list::parse(text, None).ok(),
        };
        Some(Self { line, marks, compact, labelled, list })
    }

    pub fn has_queen(&self) -> bool {
        self.marks.iter().any(|mark| b"Q!1".contains(mark) || UNSURE.contains(mark))
    }

    /// The one mark of a line such as `--------` or `,,,,`, which may be decoration.
    pub fn filler(&self) -> Option<u8> {
        let first = self.marks[0];
        let is_filler = first == b' ' || (self.compact && b"-#*_.+".contains(&first));
        (is_filler && self.marks.iter().all(|&mark| mark == first)).then_some(first)
    }

    /// Whether a line of `filler` could be a row of the same grid as this one.
    pub fn goes_with(&self, filler: u8) -> bool {
        (filler == b' ' || self.compact) && (filler == BLOCKED || self.marks.contains(&filler))
    }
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
    let letters = inside.chars().filter(|letter| !letter.is_whitespace()).take(limit);
    let marks: Vec<_> = letters.map(mark).collect::<Option<_>>()?;
    let words = inside.split_whitespace().take(limit).count();
    let is_spaced = words == marks.len();
    (!marks.is_empty() && (is_spaced || words == 1)).then_some((marks, !is_spaced))
}

fn cell(text: &str) -> Option<u8> {
    let mut letters = text.trim().trim_matches(QUOTES).trim().chars();
    match (letters.next(), letters.next()) {
        (None, _) => Some(b' '),
        (Some(letter), None) => mark(letter),
        _ => None,
    }
}
