//! CSV, Markdown and printed frames, whose header says how wide the boards are and which cells hold them.

use std::collections::BTreeMap;

use super::grid_row::Row;
use super::rows::LEAST_LIKELY_SIZE;
use super::{chess, list, plain};
use crate::notation::limits::MAX_MEMBERS;
use crate::notation::read::fault::{Fault, Parsed, quoted};

/// Names under which a board stands, in a table or an object. The first that is there is taken.
pub const BOARD_NAMES: [&str; 13] = [
    "solution",
    "solutions",
    "board",
    "boards",
    "preset",
    "presets",
    "queens",
    "rows",
    "q",
    "grid",
    "fen",
    "positions",
    "data",
];

/// Names of a cell that numbers the lines.
const INDEX_NAMES: [&str; 8] = ["", "#", "id", "index", "no", "no.", "nr", "number"];

pub struct Table {
    delimiter: char,
    cells: usize,
    /// The cells of a board from left to right, or the one cell that holds it whole.
    picked: Vec<usize>,
    /// Whether the header leaves room for an index that it does not name.
    is_indented: bool,
    /// That index, in the latest line that had one.
    index: Option<u64>,
}

impl Table {
    fn new(line: &str, delimiter: char, cells: usize, picked: Vec<usize>) -> Self {
        Self { delimiter, cells, picked, is_indented: line.starts_with("  "), index: None }
    }

    /// The table that a line such as `   0  1  2  3` or `  one  two  three  four` would head.
    pub fn of_frame(line: &str) -> Option<Self> {
        let names = names(line, ' ');
        let are_words = names.len() >= LEAST_LIKELY_SIZE
            && line.starts_with("  ")
            && names.iter().all(|name| name.starts_with(char::is_alphabetic))
            && Row::parse(line, 0).is_none();
        let by_place = || Self::new(line, ' ', names.len(), (0..names.len()).collect());
        (are_words || are_counting(&names))
            .then(|| Self::parse(line, false).unwrap_or_else(by_place))
    }

    /// The table that a line would head, if Markdown's rule came next. A board heads none.
    pub fn of_markdown(line: &str) -> Option<Self> {
        let names = names(line, '|');
        let first = usize::from(INDEX_NAMES.contains(&names[0].as_str()));
        let is_board = names[first..].iter().any(|name| list::is_number(name))
            && !are_counting(&names[first..]);
        let is_table = !is_board && names.len() - first >= LEAST_LIKELY_SIZE;
        let by_place = || Self::new(line, '|', names.len(), (first..names.len()).collect());
        Self::parse(line, true).or_else(|| is_table.then(by_place))
    }

    /// The table that a line heads, if it is a header. pandas names its columns by bare numbers
    /// after a blank, which only the first line or a line with bars may do.
    pub fn parse(line: &str, is_first: bool) -> Option<Self> {
        let is_framed = line.trim_start().starts_with('|');
        let delimiter = if is_framed { '|' } else { list::delimiter(line).unwrap_or(' ') };
        line.trim_matches(' ').find(delimiter)?;
        let names = names(line, delimiter);
        let is_pandas = (is_first || delimiter == '|')
            && names.first()?.is_empty()
            && are_counting(&names[1..]);
        let is_data =
            |name: &String| name.len() > 1 || name.starts_with(|c: char| !c.is_alphabetic());
        let rows = names.iter().filter(|name| plain::row(name.as_bytes()).is_some());
        if !is_pandas && rows.clone().any(is_data) {
            return None;
        }
        let named = || {
            // A lone `Q` is a square of a grid.
            let mut keys = BOARD_NAMES.iter().filter(|key| key.len() > 1);
            let cell = keys.find_map(|key| names.iter().position(|name| name == key));
            cell.filter(|_| delimiter != ' ').map(|cell| vec![cell])
        };
        let after_index = || {
            let is_indexed = delimiter != ' ' && INDEX_NAMES.contains(&names[0].as_str());
            let is_named =
                names.len() > LEAST_LIKELY_SIZE && names[1..].iter().all(|name| name.len() > 1);
            (is_indexed && is_named).then(|| (1..names.len()).collect())
        };
        let picked = numbered(&names).or_else(named).or_else(after_index)?;
        Some(Self::new(line, delimiter, names.len(), picked))
    }

    /// Whether only spaces part the cells.
    pub fn is_spaced(&self) -> bool {
        self.delimiter == ' '
    }

    /// The width of the boards, if each column has a cell.
    pub fn width(&self) -> Option<usize> {
        Some(self.picked.len()).filter(|&width| width > 1)
    }

    /// Whether a line of `cells` plain cells is a board as it stands.
    pub fn is_all_board(&self, cells: usize) -> bool {
        self.index.is_none() && self.cells == cells && self.picked.iter().copied().eq(0..cells)
    }

    /// Whether the line is an index and then a list under a header of spaces, and no drawn row.
    pub fn has_index_in(&self, line: &str) -> bool {
        let cells: Vec<_> = cells(line, ' ').take(self.cells + 2).collect();
        cells.len() == self.cells + 1
            && list::is_number(list::unquoted(cells[0]))
            && self.holds_rows(&cells[1..])
            && !Row::parse(line, 0).is_some_and(|row| row.labelled)
    }

    fn holds_rows(&self, cells: &[&str]) -> bool {
        self.picked.iter().all(|&at| plain::row(list::unquoted(cells[at]).as_bytes()).is_some())
    }

    fn join(&self, cells: &[&str]) -> String {
        self.picked.iter().map(|&at| list::unquoted(cells[at])).collect::<Vec<_>>().join(",")
    }

    fn pick_spaced(&mut self, line: &str) -> Option<Parsed<String>> {
        let cells: Vec<_> = cells(line, ' ').take(self.cells + 2).collect();
        if self.has_index_in(line) {
            let index = list::unquoted(cells[0]).parse::<u64>().ok()?;
            let follows = self
                .index
                .replace(index)
                .map_or(index <= 1, |last| index.checked_sub(1) == Some(last));
            let fault = || {
                let expected =
                    format!("{} cells as in the header, or an index that counts up", self.cells);
                Fault::new(
                    expected,
                    cells.len(),
                    "name every column in the header, or leave the index out",
                )
            };
            return Some(
                (self.is_indented || follows).then(|| self.join(&cells[1..])).ok_or_else(fault),
            );
        }
        if self.index.is_some() {
            let fault = || {
                let expected = format!("an index and {} cells, as in the lines above", self.cells);
                Fault::new(expected, quoted(line), "print every board in full")
            };
            let is_row = super::prose::is_mostly_rows(line) && Row::parse(line, 0).is_none();
            return is_row.then(|| Err(fault()));
        }
        let has_others = cells.len() == self.cells && self.picked.len() < self.cells;
        (has_others && self.holds_rows(&cells)).then(|| Ok(self.join(&cells)))
    }

    /// The cells of the board, if the line belongs to the table.
    pub fn pick(&mut self, line: &str) -> Option<Parsed<String>> {
        if self.is_spaced() {
            return self.pick_spaced(line);
        }
        line.find(self.delimiter)?;
        let cells: Vec<_> = cells(line, self.delimiter).take(2 * self.cells).collect();
        let is_padded = |rest: &[&str]| rest.iter().all(|cell| cell.trim().is_empty());
        if cells.get(self.cells..).is_some_and(is_padded) {
            return Some(Ok(self.join(&cells)));
        }
        if self.delimiter == '|' && Row::parse(line, 0).is_some() {
            return None;
        }
        let expected = format!("{} cells, as in the header", self.cells);
        let found = self::cells(line, self.delimiter).count();
        let fault = Fault::new(expected, found, "give every line the same cells");
        (self.width().is_some() && super::prose::is_mostly_rows(line)).then_some(Err(fault))
    }
}

/// The cells of a line, without the bars around it. A run of spaces is one delimiter.
fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let line = line.trim_matches(' ');
    let framed = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    list::cells(framed.unwrap_or(line), delimiter)
        .filter(move |cell| delimiter != ' ' || !cell.is_empty())
}

fn names(line: &str, delimiter: char) -> Vec<String> {
    cells(line, delimiter)
        .take(MAX_MEMBERS)
        .map(|name| list::unquoted(name).to_lowercase())
        .collect()
}

fn are_counting(names: &[String]) -> bool {
    let numbers: Option<Vec<_>> = names.iter().map(|name| name.parse().ok()).collect();
    numbers.is_some_and(|numbers| list::counts_up(&numbers))
}

/// The longest series of names such as `c0`, `c1`, ... or `a`, `b`, ..., as places in `names`.
pub fn numbered(names: &[String]) -> Option<Vec<usize>> {
    let mut series = BTreeMap::<Option<&str>, BTreeMap<u32, usize>>::new();
    for (place, name) in names.iter().enumerate() {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let numbered = name[stem.len()..].parse().ok().map(|number| (Some(stem), number));
        if let Some((stem, number)) = numbered.or_else(|| Some((None, chess::file(name)?))) {
            series.entry(stem).or_default().insert(number, place);
        }
    }
    let run = |members: BTreeMap<u32, usize>| -> Vec<usize> {
        let first = u32::from(!members.contains_key(&0));
        (first..).map_while(|number| members.get(&number).copied()).collect()
    };
    let longest = series.into_values().map(run).max_by_key(Vec::len)?;
    (longest.len() >= LEAST_LIKELY_SIZE).then_some(longest)
}
