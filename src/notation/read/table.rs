//! Rows under a header, which says how wide the boards are and which cells hold them.

use std::sync::Arc;

use serde_json::Value;

use super::ReadOptions;
use super::fault::{Parsed, SyntaxError};
use super::rows::{LEAST_LIKELY_SIZE, is_surely_a_list};
use super::segment::{Body, Field, Place, Segment};
use super::syntax::{list, marks, names, prose, words};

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
    /// The cells of a board, from left to right.
    Columns(Vec<usize>),
    /// The cells of a queen's row and column.
    Queens([usize; 2]),
    /// Each cell is a value of its own.
    Records,
}

/// What forms see of a row or an object, if that is not the segment itself.
pub fn show(table: Option<&Table>, raw: &Segment, options: &ReadOptions) -> Option<Segment> {
    let picked = table.and_then(|table| table.pick(raw));
    match &raw.body {
        _ if picked.is_some() => picked,
        Body::Cells(cells) => Some(unnamed(raw, cells)),
        Body::Record(fields) if options.field.is_empty() => numbered_members(raw, fields, options),
        _ => None,
    }
}

impl Table {
    /// The delimiter, unless only spaces part the cells.
    pub fn delimiter(&self) -> Option<u8> {
        (self.delimiter != ' ').then_some(self.delimiter as u8)
    }

    /// Whether a row is a board of `size` as it stands.
    pub fn is_all_board(&self, size: Option<usize>) -> bool {
        let all = 0..self.names.len();
        let is_all = matches!(&self.layout, Ok(Layout::Columns(at)) if at.iter().copied().eq(all));
        is_all && !self.has_index && size == Some(self.names.len())
    }

    /// The board's cells of a row, if the segment belongs to the table.
    pub fn pick(&self, raw: &Segment) -> Option<Segment> {
        let width = self.names.len();
        let mut cells = match &raw.body {
            Body::Cells(cells) => cells.clone(),
            Body::Text(text) if raw.place == Place::Alone && text.contains(self.delimiter) => {
                (!prose::is_rule(text))
                    .then(|| words::cells(text, self.delimiter, 2 * width + 2))?
            }
            _ => return None,
        };
        let text = raw.text().unwrap_or("");
        let first = cells.first()?.to_lowercase();
        if ["total", "totals", "sum"].contains(&first.as_str()) {
            return Some(raw.with(Place::Alone, Body::Text(cells.swap_remove(0))));
        }
        // A spreadsheet pads rows, and titles too, with empty cells.
        let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let is_indexed = cells.len() == width + 1 && (self.has_index || self.is_index(raw, &first));
        if is_indexed {
            cells.remove(0);
        } else if cells.len() < width || used > width || self.has_index {
            return self
                .misshapen(text, cells.len())
                .map(|fault| raw.with(Place::Picked, Body::Broken(fault)));
        }
        let is_remark =
            prose::is_comment(text) || first.strip_prefix('#').is_some_and(words::is_number);
        let body = match &self.layout {
            _ if used == 0 => return None,
            Ok(Layout::Columns(places)) => self.columns(&cells, places, is_remark)?,
            Ok(Layout::Queens(places)) => self.columns(&cells, places, is_remark)?,
            Ok(Layout::Records) => self.record(&cells, raw.line, is_remark)?,
            Err(fault) if cells.iter().any(|cell| words::is_row(cell)) => {
                Body::Broken(fault.clone())
            }
            Err(_) => return None,
        };
        let mut picked = raw.with(Place::Picked, body);
        picked.id =
            self.names.iter().position(|name| name == "id").and_then(|at| id(&cells[at], false));
        Some(picked)
    }

    /// Whether a first cell that the header has no name for is quoted, or counts the rows.
    fn is_index(&self, raw: &Segment, first: &str) -> bool {
        let is_next =
            |index: u64| (raw.line - self.line).checked_sub(index).is_some_and(|lag| lag <= 1);
        let is_named = |text: &str| text.starts_with('"') && !text.ends_with('"');
        let has_blank_end = raw.text().is_none_or(|text| text.ends_with(self.delimiter));
        !has_blank_end && (first.parse().is_ok_and(is_next) || raw.text().is_some_and(is_named))
    }

    /// The fault of a row with other cells than the header. Any other line is left as it is.
    fn misshapen(&self, text: &str, cells: usize) -> Option<SyntaxError> {
        let width = self.names.len();
        let is_row =
            prose::is_mostly_rows(text) && !prose::is_comment(text) && !text.starts_with('#');
        let expected = match self.delimiter {
            _ if !is_row || matches!(self.layout, Ok(Layout::Records)) => return None,
            _ if self.has_index => format!("an index and {width} cells, as in the lines above"),
            ' ' if cells != width + 1 => return None,
            _ => format!("{width} cells as in the header, or an index that counts up"),
        };
        Some(SyntaxError::new(expected, cells, "give every line the same cells"))
    }

    fn columns(&self, cells: &[String], places: &[usize], is_remark: bool) -> Option<Body> {
        let picked: Vec<_> = places.iter().map(|&at| without_decimal_comma(&cells[at])).collect();
        let is_value = |cell: &&&str| words::is_row(cell) || marks::are_marks(cell);
        let values = picked.iter().filter(|cell| !cell.is_empty());
        let (good, all) = (values.clone().filter(is_value).count(), values.count());
        // A title or another header has few values, or stands alone in its first cell.
        let is_title = all == 1 && words::has_word(&cells[0]) && !cells[0].starts_with('#');
        match good == all {
            true if picked.iter().all(|&cell| cell == "-") => None,
            true => Some(body_of(&picked)),
            false if is_remark || is_title || (good == 0 && all > 1) || self.delimiter == ' ' => {
                None
            }
            false => list::rows(picked.into_iter()).err().map(Body::Broken),
        }
    }

    fn record(&self, cells: &[String], line: u64, is_remark: bool) -> Option<Body> {
        let is_header =
            cells.iter().zip(&self.names).all(|(cell, name)| cell.eq_ignore_ascii_case(name));
        let has_board = || cells[1..].iter().any(|cell| prose::may_hold_a_board(cell));
        if is_header || (is_remark && !has_board()) {
            return None;
        }
        // pandas saves a series so. Its values may be those of one board.
        if self.names == ["", "0"] && (words::is_row(&cells[1]) || cells[1].is_empty()) {
            return Some(body_of(&[&cells[1]]));
        }
        let field = |(name, cell): (&String, &String)| {
            let name = if name == "0" { "board" } else { name };
            Field { name: name.to_owned(), text: cell.clone(), is_string: true, line }
        };
        Some(Body::Record(self.names.iter().zip(cells).map(field).collect()))
    }
}

/// An id as it was given. Only JSON tells a string from a number by itself.
pub fn id(text: &str, is_surely_text: bool) -> Option<Arc<Value>> {
    let parsed = serde_json::from_str::<Value>(text).ok().filter(|_| !is_surely_text);
    let exact = parsed.filter(|value| !value.is_number() || value.to_string().as_str() == text);
    (!text.is_empty()).then(|| Arc::new(exact.unwrap_or_else(|| text.into())))
}

/// The cells of a board or of a grid's row, with an empty mark in each blank one.
fn body_of(cells: &[&str]) -> Body {
    let filled = cells.iter().map(|&cell| if cell.is_empty() { "_" } else { cell });
    match list::rows(filled.clone()) {
        Ok(rows) if is_surely_a_list(&rows) => Body::Rows(rows),
        _ => Body::Text(filled.collect::<Vec<_>>().join(",")),
    }
}

/// A row of a sheet that no header explains, which is read as a line with the same cells.
fn unnamed(raw: &Segment, cells: &[String]) -> Segment {
    let used: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
    let body = match used[..] {
        [] => Body::Text(",".repeat(cells.len().max(2) - 1)),
        _ if used.iter().all(|cell| words::is_row(cell) || cell.chars().count() == 1) => {
            body_of(&Vec::from_iter(cells.iter().map(String::as_str)))
        }
        [text] if !text.contains('\n') && !text.starts_with(['[', '(', '{']) => {
            Body::Text(text.clone())
        }
        [text] => {
            let (name, text) = ("board".into(), text.clone());
            Body::Record(vec![Field { name, text, is_string: true, line: raw.line }])
        }
        _ => Body::Text(cells.join("\t")),
    };
    raw.with(Place::Alone, body)
}

/// The values of an object like `{"c0": 1, "c1": 3, ...}`, which is a row with its own header.
fn numbered_members(raw: &Segment, fields: &[Field], options: &ReadOptions) -> Option<Segment> {
    let is_scalar = |field: &Field| {
        field.text.len() < LEAST_LIKELY_SIZE || words::is_row(&field.text) && !field.is_string
    };
    if fields.len() < LEAST_LIKELY_SIZE
        || fields.iter().any(|field| names::is_board_name(&field.name))
    {
        return None;
    }
    let keys: Vec<_> = fields.iter().map(|field| field.name.clone()).collect();
    let are_numbers = keys.iter().all(|key| words::is_number(key));
    let body = match names::numbered(&keys)? {
        // Under bare numbers, some columns may be left out: they are pairs.
        Ok(places)
            if are_numbers && options.size.is_some_and(|size| size as usize != places.len()) =>
        {
            return None;
        }
        Ok(places) if !places.iter().all(|&at| is_scalar(&fields[at])) => return None,
        Ok(places) => body_of(&Vec::from_iter(places.iter().map(|&at| fields[at].text.as_str()))),
        Err(_) if are_numbers => return None,
        Err(fault) => Body::Broken(fault),
    };
    let mut picked = raw.with(Place::Picked, body);
    picked.id = fields
        .iter()
        .find(|field| field.name == "id")
        .and_then(|field| id(&field.text, field.is_string));
    Some(picked)
}

/// The `4` of `4,0`. `4,000` may be thousands, and stays as it is.
fn without_decimal_comma(cell: &str) -> &str {
    let is_whole = |(whole, zeros): &(&str, &str)| {
        words::is_row(whole) && zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0')
    };
    words::unquoted(cell.split_once(',').filter(is_whole).map_or(cell, |(whole, _)| whole))
}
