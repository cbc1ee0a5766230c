//! The rows of a grid on one line: `..Q., Q..., ...Q, .Q..`, as Java prints a list of strings.

use crate::notation::limits::MAX_GRID_SIZE;
use crate::notation::read::block::Block;
use crate::notation::read::reading::Reading;
use crate::notation::read::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::segment::{Body, Place, Segment, Segments};
use crate::notation::read::syntax::{label, marks, words};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let rows = words::split(label::split(first.text()?).1).take(MAX_GRID_SIZE as usize + 1);
    let width = rows.clone().next()?.chars().count();
    let is_row = |row: &str| row.chars().count() == width && row.chars().all(marks::is_known);
    let least = if first.is_enclosed() { 2 } else { LEAST_LIKELY_SIZE };
    let is_grid = width >= least && rows.clone().count() == width && rows.clone().all(is_row);
    if !is_grid || !rows.clone().any(|row| row.contains(['Q', 'q'])) {
        return None;
    }
    let rows = rows.map(|row| first.with(Place::Nested, Body::Text(row.into())));
    Some(Reading {
        length: 1,
        items: block.read_within(Segments::of(rows.collect()), &block.options),
    })
}
