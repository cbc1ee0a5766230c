//! One line of a grid, whatever its marks, bars and labels.

use super::words::{self, QUOTES};
use super::{chess, plain};
use crate::board::EMPTY;
use crate::notation::read::rows::LEAST_LIKELY_SIZE;

/// A row is read this far, which is enough to see that it is too wide.
const MAX_MARKS: usize = 100_000;
/// The most kinds of mark in a row.
const MAX_KINDS: usize = 6;

/// Stands for a number above 1, which may number a queen, or be a row of a list.
pub const NUMBER: char = '9';
pub const QUEENS: &str = "Qq♛♕👑👸19";
pub const EMPTIES: &str = " ._-0·⋅∙□◻⬜⬛☐░▢–—⭘";
pub const BLOCKED: char = '#';
pub const BLOCKED_QUEEN: char = '!';
/// Marks that are a queen in some grids and an empty square in others.
pub const UNSURE: &str = "xX×*oO○@●■•█+";

pub fn is_known(mark: char) -> bool {
    [QUEENS, EMPTIES, UNSURE, "#!"].iter().any(|marks| marks.contains(mark))
}

/// Whether the word is made of the usual marks, or is a truth value.
pub fn are_marks(word: &str) -> bool {
    square(word).is_some_and(is_known) || word.chars().all(is_known)
}

/// Whether the words hold a queen and three empty squares or more, side by side.
pub fn has_drawn_queen<'t>(words: impl Iterator<Item = &'t str>) -> bool {
    let is_drawn = |word: &&str| word.chars().all(|mark| is_known(mark) && !mark.is_ascii_digit());
    let marks: String = words.filter(is_drawn).collect();
    marks.contains(|mark| QUEENS.contains(mark)) && marks.chars().count() >= LEAST_LIKELY_SIZE
}

/// The ways in which a line is a row of a grid. `0 0 1 0` is one both with and without a label.
#[derive(Default)]
pub struct Drawn {
    pub plain: Option<Row>,
    /// The number or letter that begins or ends the line.
    pub label: u32,
    /// The row without it. If the line also ends with it, there are two: that may be a square.
    pub labelled: Vec<Row>,
}

pub struct Row {
    /// One for each square. An empty cell is a space.
    pub marks: Vec<char>,
    /// Each kind of mark, and how often it occurs.
    pub counts: Vec<(char, usize)>,
    /// Whether the marks touch each other.
    pub is_compact: bool,
    pub has_bars: bool,
    /// Whether the line is a list of rows as well.
    pub is_list: bool,
}

impl Drawn {
    pub fn of_text(text: &str) -> Self {
        let (label, rests) = without_label(text).unwrap_or_default();
        let labelled = rests.into_iter().filter_map(Row::parse).filter(|row| row.marks.len() > 1);
        Self { plain: Row::parse(text), label, labelled: labelled.collect() }
    }

    pub fn of_rows(rows: &[u32]) -> Self {
        let mark = |&row: &u32| Some(if row == EMPTY { '_' } else { digit(row) });
        let row = Row::new(rows.iter().map(mark), false).filter(|row| row.marks.len() > 1);
        Self { plain: row.map(|row| Row { is_list: true, ..row }), ..Self::default() }
    }

    /// Whether the line is a row of the usual marks, or of so few others that it is no word.
    pub fn is_likely(&self) -> bool {
        self.is_usual()
            || self
                .rows()
                .any(|row| row.marks.len() > LEAST_LIKELY_SIZE - 1 && row.counts.len() <= 2)
    }

    /// Whether the line is a row of the usual marks.
    pub fn is_usual(&self) -> bool {
        self.rows().any(|row| row.counts.iter().all(|&(mark, _)| is_known(mark)))
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.plain.iter().chain(&self.labelled)
    }
}

impl Row {
    fn new(squares: impl Iterator<Item = Option<char>>, is_compact: bool) -> Option<Self> {
        let (mut marks, mut counts) = (Vec::new(), Vec::<(char, usize)>::new());
        for mark in squares.take(MAX_MARKS) {
            let mark = mark?;
            match counts.iter().position(|&(kind, _)| kind == mark) {
                Some(_) if mark == NUMBER => return None,
                Some(at) => counts[at].1 += 1,
                None if counts.len() == MAX_KINDS => return None,
                None => counts.push((mark, 1)),
            }
            marks.push(mark);
        }
        let (has_bars, is_list) = (false, false);
        (!marks.is_empty()).then_some(Self { marks, counts, is_compact, has_bars, is_list })
    }

    fn parse(text: &str) -> Option<Self> {
        let bare = text.trim_matches(' ');
        let framed = words::within_bars(bare.trim()).map(|inside| inside.replace("||", "|"));
        let has_bars = framed.is_some();
        let inside = framed.as_deref().unwrap_or(bare);
        let row = boxes(inside).or_else(|| cells(inside, has_bars)).or_else(|| spaced(inside))?;
        // A lone mark is a number or a word, unless it is a queen.
        if row.marks.len() == 1 && !has_bars && !"Qq♛♕".contains(row.marks[0]) {
            return None;
        }
        let in_lists = if row.is_compact { "019_." } else { "019_.-?*xX ·–—" };
        let is_list = row.counts.iter().all(|&(mark, _)| in_lists.contains(mark))
            && !bare.contains(['[', 'T', 't', 'F', 'f']);
        Some(Self { has_bars, is_list, ..row })
    }

    pub fn count(&self, mark: char) -> usize {
        self.counts.iter().find(|&&(kind, _)| kind == mark).map_or(0, |&(_, count)| count)
    }

    /// The one mark of a line such as `--------` or `,,,,`, which may be decoration.
    pub fn filler(&self) -> Option<char> {
        let [(mark, _)] = self.counts[..] else { return None };
        let is_stroke = self.is_compact && !mark.is_alphanumeric();
        (is_stroke || " -*".contains(mark)).then_some(mark)
    }
}

/// Reads `[ ][Q][ ]`.
fn boxes(text: &str) -> Option<Row> {
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    Row::new(inside.split('[').map(|cell| square(cell.trim_end().trim_end_matches(']'))), false)
}

fn cells(text: &str, has_bars: bool) -> Option<Row> {
    let delimiter = words::delimiter(text)?;
    let is_blank = |cell: &str| cell.trim().is_empty();
    // A delimiter beside every mark leaves an empty cell at an end, and none within.
    let inner = text.trim_matches([' ', delimiter]);
    let ends = text.matches(delimiter).count() - inner.matches(delimiter).count();
    let is_padded = !has_bars
        && !inner.split(delimiter).any(is_blank)
        && (ends == 1 || (ends == 2 && inner.matches(delimiter).count() > 1))
        && inner.contains(delimiter);
    Row::new(if is_padded { inner } else { text }.split(delimiter).map(square), false)
}

fn spaced(text: &str) -> Option<Row> {
    let text = words::unquoted(text.trim().trim_end_matches([',', ';']));
    if text.contains(char::is_whitespace) {
        return Row::new(text.split_whitespace().map(square), false);
    }
    // A slash parts the ranks of a FEN.
    let mark = |letter: char| (letter != '/').then(|| letter.to_digit(10).map_or(letter, digit));
    Row::new(text.chars().map(mark), true).filter(|_| {
        words::is_number(text)
            || !text.contains(char::is_numeric)
            || (text.len() >= LEAST_LIKELY_SIZE && !words::is_decimal(text))
    })
}

fn digit(number: u32) -> char {
    ['0', '1'].get(number as usize).copied().unwrap_or(NUMBER)
}

/// The mark of one cell: nothing, a character, a number, a truth value, `__`, `_Q_` or `Q3`.
fn square(cell: &str) -> Option<char> {
    let cell = cell.trim_matches(|letter| QUOTES.contains(&letter) || " \t[]()<>".contains(letter));
    let mut letters = cell.chars();
    match (letters.next(), letters.next(), plain::row(cell.as_bytes())) {
        (None, ..) => Some(' '),
        (Some(mark), None, _) if !mark.is_ascii_digit() => Some(mark),
        (.., Some(row)) => Some(if row == EMPTY { '_' } else { digit(row) }),
        _ if cell.eq_ignore_ascii_case("true") => Some('1'),
        _ if cell.eq_ignore_ascii_case("false") => Some('0'),
        _ if cell.strip_prefix(['Q', 'q']).is_some_and(words::is_number) => Some('Q'),
        (Some(first), ..) if cell.len() <= 3 * first.len_utf8() => {
            let mark = cell.trim_matches(['_', '-', '.']).chars().next().unwrap_or(first);
            let is_one = cell.chars().all(|letter| letter == mark || "_-.".contains(letter));
            (is_one && !mark.is_ascii_digit()).then_some(mark)
        }
        _ => None,
    }
}

/// The number or letter of a row, as in `3 . Q . 3`, `Row 3: . Q .` or `c | . Q .`, and the rest.
fn without_label(text: &str) -> Option<(u32, Vec<&str>)> {
    let text = text.trim_matches(' ');
    let start = text.trim_start_matches(['|', ' ', '"']);
    let start = ["Row ", "row "].iter().find_map(|word| start.strip_prefix(word)).unwrap_or(start);
    let (label, rest) =
        start.trim_start().split_at_checked(start.find(|c: char| !c.is_alphanumeric())?)?;
    let letter = || chess::file(label).filter(|_| label.len() == 1 && !"QqXx".contains(label));
    let Some(number) = label.parse().ok().or_else(letter) else {
        let (rest, label) = text.rsplit_once([' ', '\t'])?;
        return Some((
            label.parse().ok().filter(|&number| number as usize <= rest.len())?,
            vec![rest],
        ));
    };
    let marked = [": ", ". ", ") ", ":", "\""].iter().find_map(|mark| rest.strip_prefix(mark));
    let rest = marked.or(rest.starts_with([' ', '|', ',', ';', '\t']).then_some(rest))?;
    let rest = rest.trim_start_matches(' ');
    let is_boxed = rest.starts_with('|') && rest[1..].contains('|');
    let rest = rest.strip_prefix([',', ';', '\t', '|']).filter(|_| !is_boxed).unwrap_or(rest);
    let inner = rest.strip_suffix(label).filter(|inner| inner.ends_with([' ', '|', '\t']));
    Some((number, inner.into_iter().chain([rest]).collect()))
}
