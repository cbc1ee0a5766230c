//! The sheets of an Excel workbook, as rows of cells.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use calamine::{Data, Reader, Xlsx};

use super::archive::Unpacker;
use crate::notation::read::syntax::prose;
use crate::notation::read::{Body, Segment};

/// Each sheet that has cells, with its name. A row's line is its number in the sheet.
pub fn sheets(bytes: &[u8], room: &mut Unpacker) -> io::Result<Vec<(String, Vec<Segment>)>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(io::Error::other)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        // Cell by cell, because two cells far apart would make a whole range huge.
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(io::Error::other)?;
        let mut cells = BTreeMap::new();
        while let Some(cell) = reader.next_cell().map_err(io::Error::other)? {
            let text = Data::from(cell.get_value().clone()).to_string();
            let text = prose::clean(text.as_bytes()).trim().to_owned();
            room.spend(text.len() as u64)?;
            cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
        }
        let rows = rows(cells, room)?;
        sheets.extend((!rows.is_empty()).then_some((name, rows)));
    }
    Ok(sheets)
}

/// The rows as a CSV file of the sheet would have them, from the first used cell to the last.
fn rows(mut cells: BTreeMap<(u32, u32), String>, room: &mut Unpacker) -> io::Result<Vec<Segment>> {
    let span = |side: fn(&(u32, u32)) -> u32| {
        let places = || cells.keys().map(side);
        places().min().unwrap_or(1)..=places().max().unwrap_or(0)
    };
    let (rows, columns) = (span(|at| at.0), span(|at| at.1));
    let bytes_of_row = size_of::<Segment>() + size_of::<String>() * columns.size_hint().0;
    room.spend((rows.size_hint().0 as u64).saturating_mul(bytes_of_row as u64))?;
    let row = |row: u32| {
        let texts = columns.clone().map(|column| cells.remove(&(row, column)).unwrap_or_default());
        Segment::new(u64::from(row) + 1, Body::Cells(texts.collect()))
    };
    Ok(rows.map(row).collect())
}
