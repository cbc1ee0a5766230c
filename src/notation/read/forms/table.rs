//! CSV, Markdown and printed frames, whose header says how wide the boards are and which cells hold them.

use super::grid_row::Row;
use super::names::{BOARD_NAMES, INDEX_NAMES, are_counting, axes, numbered};
use super::rows::LEAST_LIKELY_SIZE;
use super::{list, plain};
use crate::notation::limits::MAX_MEMBERS;
use crate::notation::read::fault::{Fault, Parsed, quoted};

pub struct Table {
    delimiter: char,
    cells: usize,
    /// The cells of a board from left to right, or of a queen's row and column, or of a whole board.
    picked: Vec<usize>,
    /// What is wrong with the header, and so with each line under it.
    fault: Option<Fault>,
    /// Whether the header leaves room for an index that it does not name.
    is_indented: bool,
    /// That index, in the latest line that had one.
    index: Option<u64>,
}

impl Table {
    fn new(line: &str, delimiter: char, cells: usize, picked: Vec<usize>) -> Self {
        let is_indented = line.starts_with("  ");
        Self { delimiter, cells, picked, fault: None, is_indented, index: None }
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
            && (are_counting(&names[1..]) || names[1..] == ["0"]);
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
            cell.or(is_pandas.then_some(1)).filter(|_| delimiter != ' ').map(|cell| vec![cell])
        };
        let after_index = || {
            let is_indexed = delimiter != ' ' && INDEX_NAMES.contains(&names[0].as_str());
            let is_named =
                names.len() > LEAST_LIKELY_SIZE && names[1..].iter().all(|name| name.len() > 1);
            (is_indexed && is_named).then(|| (1..names.len()).collect())
        };
        let picked = numbered(&names).or_else(|| queen_cells(&names, delimiter));
        let table = |picked| Self::new(line, delimiter, names.len(), picked);
        Some(match picked.or_else(|| named().or_else(after_index).map(Ok))? {
            Ok(picked) => table(picked),
            Err(fault) => Self { fault: Some(fault), ..table(Vec::new()) },
        })
    }

    /// Whether each line is one queen, whose row is picked first.
    pub fn has_queens(&self) -> bool {
        self.picked.len() == 2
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

    /// The picked cells, with commas between them.
    fn join(&self, cells: &[&str]) -> Parsed<String> {
        let picked = self.picked.iter().map(|&at| list::unquoted(cells[at]));
        if self.width().is_none() {
            return Ok(picked.collect());
        }
        // Padding is blank throughout. An index or a name shows that an empty board stands here.
        let is_blank = |cell: &str| list::unquoted(cell).is_empty();
        if picked.clone().all(is_blank) && !cells.iter().copied().all(is_blank) {
            return Ok(vec!["_"; self.picked.len()].join(","));
        }
        let whole = picked.enumerate().map(|(index, cell)| {
            without_decimal_comma(cell).ok_or_else(|| list::not_a_row(cell, index))
        });
        Ok(whole.collect::<Parsed<Vec<_>>>()?.join(","))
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
            return Some(if self.is_indented || follows {
                self.join(&cells[1..])
            } else {
                Err(fault())
            });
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
        (has_others && self.holds_rows(&cells)).then(|| self.join(&cells))
    }

    /// The cells of the board, if the line belongs to the table.
    pub fn pick(&mut self, line: &str) -> Option<Parsed<String>> {
        if let Some(fault) = &self.fault {
            let belongs = line.contains(self.delimiter) && list::words(line).any(list::is_row);
            return belongs.then(|| Err(fault.clone()));
        }
        if self.is_spaced() {
            return self.pick_spaced(line);
        }
        line.find(self.delimiter)?;
        let cells: Vec<_> = cells(line, self.delimiter).take(2 * self.cells).collect();
        let is_padded = |rest: &[&str]| rest.iter().all(|cell| cell.trim().is_empty());
        if cells.get(self.cells..).is_some_and(is_padded) {
            return Some(self.join(&cells));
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

/// The cells of a queen's row and column, if the names are those of a table of queens.
fn queen_cells(names: &[String], delimiter: char) -> Option<Parsed<Vec<usize>>> {
    let axes = axes(names)?;
    let is_known = |at: usize| axes.contains(&at) || ["", "queen"].contains(&names[at].as_str());
    let Some(other) = (0..names.len()).find(|&at| !is_known(at)) else {
        return Some(Ok(axes.into()));
    };
    // Another cell may tell one board from the next. With spaces or letters, this may be no header.
    let is_header = delimiter != ' '
        && (names[axes[0]] == "row"
            || (names.len() == 3 && !BOARD_NAMES.contains(&&*names[other])))
        && names.iter().all(|name| !name.contains(['(', ')']));
    let advice = "remove it, and put an empty line between boards";
    let found = format!("also {}", quoted(&names[other]));
    is_header.then(|| Err(Fault::new("only a row and a column in the header", found, advice)))
}

/// The `4` of `4,0`. Any other comma would part the cell, and `4,000` may be thousands.
fn without_decimal_comma(cell: &str) -> Option<&str> {
    let Some((whole, zeros)) = cell.split_once(',') else { return Some(cell) };
    (list::is_row(whole) && zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0'))
        .then_some(whole)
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
