//! Rows under a header, which says how wide the boards are and which cells hold them.

use std::sync::Arc;

use serde_json::Value;

use super::rows::is_surely_a_list;
use super::syntax::{list, marks, names, prose, words};
use super::{
    Body, Field, LEAST_LIKELY_SIZE, Parsed, Place, ReadOptions, Segment, SyntaxError, require,
};

pub struct Table {
    /// The line of the header.
    pub line: u64,
    pub delimiter: char,
    pub names: Vec<String>,
    /// What is wrong with the header is wrong with each row under it.
    pub layout: Parsed<Layout>,
    /// Whether each row begins with an index that the header does not name.
    pub has_index: bool,
}

pub enum Layout {
    /// The cells of a board from left to right, or those of a queen's row and column.
    Columns(Vec<usize>),
    /// Each cell is a value of its own.
    Records,
}

/// What forms see of a row or an object, if that is not the segment itself.
pub fn show(table: Option<&Table>, raw: &Segment, options: &ReadOptions) -> Option<Segment> {
    table.and_then(|table| table.pick(raw)).or_else(|| match &raw.body {
        Body::Cells(cells) => Some(raw.with(Place::Alone, unnamed(cells, raw.lines[0]))),
        Body::Record(fields) if options.field.is_empty() => numbered_members(raw, fields, options),
        _ => None,
    })
}

impl Table {
    /// Whether a row is a board of `size` as it stands.
    pub fn is_all_board(&self, size: usize) -> bool {
        let is_all =
            matches!(&self.layout, Ok(Layout::Columns(at)) if at.iter().copied().eq(0..size));
        is_all && !self.has_index && size == self.names.len()
    }

    /// The board's cells of a row, if the segment belongs to the table.
    fn pick(&self, raw: &Segment) -> Option<Segment> {
        let (width, text) = (self.names.len(), raw.text().unwrap_or(""));
        let mut cells = match &raw.body {
            Body::Cells(cells) => cells.clone(),
            _ if raw.place != Place::Alone || !text.contains(self.delimiter) => return None,
            _ if prose::is_rule(text) => return None,
            _ => words::cells(text, self.delimiter, 2 * width + 2),
        };
        // A spreadsheet pads rows, and titles too, with empty cells.
        let used = cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        let is_name = |(cell, name): (&String, &String)| cell.eq_ignore_ascii_case(name);
        if ["total", "totals", "sum"].iter().any(|word| cells[0].eq_ignore_ascii_case(word)) {
            return Some(raw.with(Place::Alone, Body::Text(cells.swap_remove(0))));
        } else if cells.len() == width && cells.iter().zip(&self.names).all(is_name) {
            // Tables that were joined repeat their header. Under spaces, the count starts anew.
            require(self.has_index || self.delimiter != ' ')?;
            return Some(raw.with(Place::Alone, Body::Layout));
        }
        // A first cell that the header has no name for is quoted, ends with a colon, or counts.
        let is_next = |index: u64| (raw.lines[0] - self.line).wrapping_sub(index) <= 1;
        let is_marked = (text.starts_with('"') && !text.ends_with('"')) || cells[0].ends_with(':');
        let named = self.names.iter().rposition(|name| !name.is_empty())? + 1;
        let is_index = used > named && (is_marked || cells[0].parse().is_ok_and(is_next));
        let is_remark = prose::is_comment(text) || text.starts_with('#');
        if cells.len() == width + 1 && (self.has_index || is_index) {
            cells.remove(0);
        } else if cells.len() < width || used > width || self.has_index {
            require(!is_remark && prose::is_mostly_rows(text))?;
            return Some(raw.with(Place::Picked, Body::Broken(self.misshapen(cells.len())?)));
        }
        let body = match &self.layout {
            Ok(Layout::Columns(places)) => self.columns(&cells, places, is_remark)?,
            Ok(Layout::Records) => self.record(&cells, raw.lines[0], is_remark)?,
            Err(fault) if cells.iter().any(|cell| words::is_row(cell)) => {
                Body::Broken(fault.clone())
            }
            Err(_) => return None,
        };
        let mut picked = raw.with(Place::Picked, body);
        picked.id = self.names.iter().position(|it| it == "id").and_then(|at| id_of(&cells[at]));
        Some(picked)
    }

    /// The fault of a row that has another number of cells than the header.
    fn misshapen(&self, cells: usize) -> Option<SyntaxError> {
        let width = self.names.len();
        let expected = match (&self.layout, self.delimiter) {
            (Ok(Layout::Records), _) => return None,
            _ if self.has_index => format!("an index and {width} cells, as in the lines above"),
            (_, ' ') if cells != width + 1 => return None,
            _ => format!("{width} cells as in the header, or an index that counts up"),
        };
        Some(fault!("{expected}", cells, "give every line the same cells"))
    }

    fn columns(&self, cells: &[String], places: &[usize], is_remark: bool) -> Option<Body> {
        let picked: Vec<_> = places.iter().map(|&at| without_decimal_comma(&cells[at])).collect();
        let values = picked.iter().filter(|cell| !cell.is_empty());
        let good = values.clone().filter(|cell| words::is_row(cell) || marks::are_marks(cell));
        // A title or another header has no values, or stands alone in its first cell.
        match (good.count(), values.count()) {
            (good, all) if good == all => {
                picked.iter().any(|&cell| cell != "-").then(|| body_of(&picked))
            }
            (0, 2..) => None,
            (_, 1) if words::has_word(&cells[0]) && !cells[0].starts_with('#') => None,
            _ if is_remark || self.delimiter == ' ' => None,
            _ => list::rows(picked.into_iter()).err().map(Body::Broken),
        }
    }

    fn record(&self, cells: &[String], line: u64, is_remark: bool) -> Option<Body> {
        require(!is_remark || cells[1..].iter().any(|cell| prose::may_hold_a_board(cell)))?;
        let field = |(name, cell): (&String, &String)| Field::string(name, cell, line);
        // pandas saves a series so, and R a vector. Its values may be those of one board.
        Some(match self.names == ["", "0"] || self.names == ["", "x"] {
            true if words::is_row(&cells[1]) || cells[1].is_empty() => body_of(&[&cells[1]]),
            true => Body::Record(vec![Field::string("board", &cells[1], line)]),
            false => Body::Record(self.names.iter().zip(cells).map(field).collect()),
        })
    }
}

/// The id of a record, as it was given.
pub fn id(fields: &[Field]) -> Option<Arc<Value>> {
    let Field { text, is_string, .. } = fields.iter().find(|field| field.name == "id")?;
    if *is_string { Some(Arc::new(text.as_str().into())) } else { id_of(text) }
}

/// A cell is a number if it is written as one, so `007` is text.
fn id_of(text: &str) -> Option<Arc<Value>> {
    let parsed = serde_json::from_str::<Value>(text).ok();
    let exact = parsed.filter(|value| !value.is_number() || value.to_string().as_str() == text);
    (!text.is_empty()).then(|| Arc::new(exact.unwrap_or_else(|| text.into())))
}

/// The cells of a board or of a grid's row, with an empty mark in each blank one.
fn body_of(cells: &[impl AsRef<str>]) -> Body {
    let filled =
        cells.iter().map(AsRef::as_ref).map(|cell| if cell.is_empty() { "_" } else { cell });
    let rows = list::rows(filled.clone()).ok().filter(|rows| is_surely_a_list(rows));
    rows.map_or_else(|| Body::Text(Vec::from_iter(filled).join(",")), Body::Rows)
}

/// A row of a sheet that no header explains, which is read as a line with the same cells.
fn unnamed(cells: &[String], line: u64) -> Body {
    match &Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()))[..] {
        [] => Body::Text(",".repeat(cells.len().max(2) - 1)),
        used if used.iter().all(|cell| words::is_row(cell) || cell.chars().count() == 1) => {
            body_of(cells)
        }
        [text] if is_like!(text, r"^[\[({]|\n") => {
            Body::Record(vec![Field::string("board", text, line)])
        }
        [text] => Body::Text(text.to_string()),
        _ => Body::Text(cells.join("\t")),
    }
}

/// The values of an object like `{"c0": 1, "c1": 3, ...}`, which is a row with its own header.
fn numbered_members(raw: &Segment, fields: &[Field], options: &ReadOptions) -> Option<Segment> {
    require(!fields.iter().any(|field| names::is_board_name(&field.name)))?;
    let keys = Vec::from_iter(fields.iter().map(|field| field.name.clone()));
    let places = names::numbered(&keys, |_| true)?;
    // Under bare numbers, some columns may be left out: they are pairs.
    let is_whole = |places: &Vec<_>| options.size.is_none_or(|size| size as usize == places.len());
    require(places.as_ref().is_ok_and(is_whole) || !keys.iter().all(|key| words::is_number(key)))?;
    let cell = |&at: &usize| {
        let Field { text, is_string, .. } = &fields[at];
        (text.len() < LEAST_LIKELY_SIZE || (words::is_row(text) && !is_string)).then_some(text)
    };
    let body = match places {
        Ok(places) => body_of(&places.iter().map(cell).collect::<Option<Vec<_>>>()?),
        Err(fault) => Body::Broken(fault),
    };
    let mut picked = raw.with(Place::Picked, body);
    picked.id = id(fields);
    Some(picked)
}

/// The `4` of `4,0`. `4,000` may be thousands, and stays as it is.
fn without_decimal_comma(cell: &str) -> &str {
    let cut = cell.split_once(',').filter(|_| is_like!(cell, r"^-?\d+,(0{1,2}|0{4,})$"));
    words::unquoted(cut.map_or(cell, |(whole, _)| whole))
}
