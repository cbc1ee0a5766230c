//! CSV with a header, which says how wide the boards are and which cells hold them.

use std::collections::BTreeMap;

use super::rows::LEAST_LIKELY_SIZE;
use super::{chess, list, plain};
use crate::notation::limits::MAX_MEMBERS;
use crate::notation::read::fault::{Fault, Parsed};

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
}

impl Table {
    /// The table that a line heads, if it is a header. pandas names its columns by bare numbers,
    /// which only the first line may do.
    pub fn parse(line: &str, is_first: bool) -> Option<Self> {
        let delimiter = list::delimiter(line).unwrap_or(' ');
        line.find(delimiter)?;
        let names = list::cells(line, delimiter).take(MAX_MEMBERS);
        let names: Vec<_> = names.map(|name| list::unquoted(name).to_lowercase()).collect();
        let counts_up = names[1..].iter().zip(0u32..).all(|(name, at)| name.parse() == Ok(at));
        let is_pandas = is_first && names[0].is_empty() && counts_up && delimiter == ',';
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
        Some(Self { delimiter, cells: names.len(), picked })
    }

    /// The width of the boards, if each column has a cell.
    pub fn width(&self) -> Option<usize> {
        Some(self.picked.len()).filter(|&width| width > 1)
    }

    /// Whether a line of `cells` plain cells is a board as it stands.
    pub fn is_all_board(&self, cells: usize) -> bool {
        self.cells == cells && self.picked.iter().copied().eq(0..cells)
    }

    /// The cells of the board, if the line belongs to the table.
    pub fn pick(&self, line: &str) -> Option<Parsed<String>> {
        if self.delimiter == ' ' || !line.contains(self.delimiter) {
            return None;
        }
        let cells: Vec<_> = list::cells(line, self.delimiter).take(2 * self.cells).collect();
        let is_padded = |rest: &[&str]| rest.iter().all(|cell| cell.trim().is_empty());
        if cells.get(self.cells..).is_some_and(is_padded) {
            let picked: Vec<_> = self.picked.iter().map(|&at| list::unquoted(cells[at])).collect();
            return Some(Ok(picked.join(",")));
        }
        let expected = format!("{} cells, as in the header", self.cells);
        let found = list::cells(line, self.delimiter).count();
        let fault = Fault::new(expected, found, "give every line the same cells");
        (self.width().is_some() && super::prose::is_mostly_rows(line)).then_some(Err(fault))
    }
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
