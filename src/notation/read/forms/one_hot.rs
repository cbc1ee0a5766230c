//! A grid flattened into one line of N × N marks, row after row.

use crate::board::{Preset, Square};
use crate::notation::read::ReadOptions;
use crate::notation::read::block::Block;
use crate::notation::read::fault::Parsed;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{self, LEAST_LIKELY_SIZE};
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::marks::Row;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let (row, size) = flat(first)?;
    let is_usual = block.kept.style == Style::OneHot && block.kept.size == Some(size);
    let is_named = block.options.form == Some("one-hot") || block.options.size == Some(size as u32);
    // A row of a matrix has one queen, and a list has no zeros for its empty columns.
    let has_several = |row: &Row| (2..=size).contains(&queens(row).count());
    let may_be_list = row.is_list && queens(row).count() < size && block.kept.has_lists();
    // The rows of a wide grid may have several queens too, but not all of them.
    let mut is_likely = || {
        let mut ahead = (0..row.marks.len())
            .map_while(|at| flat(&*block.get(at)?).map(|(row, _)| has_several(row)));
        !may_be_list && ahead.all(|has_several| has_several)
    };
    let is_flat = is_usual
        || is_named
        || (row.count('0') > 0 || !row.is_list)
            && is_likely()
            && block.options.base.is_none_or(|_| queens(row).count() == size);
    is_flat
        .then(|| Item::of_board(board(row, size as u32, &block.options), Style::OneHot).taking(1))
}

/// The marks and N, if the line has a square number of marks, each a queen or empty.
fn flat(segment: &Segment) -> Option<(&Row, usize)> {
    segment.drawn().rows().find_map(|row| {
        let size = row.marks.len().isqrt();
        let is_plain = row.counts.iter().all(|&(mark, _)| "01Q.".contains(mark));
        (is_plain && size >= LEAST_LIKELY_SIZE && size * size == row.marks.len())
            .then_some((row, size))
    })
}

fn queens(row: &Row) -> impl Iterator<Item = u32> {
    (0..).zip(&row.marks).filter(|(_, mark)| matches!(mark, '1' | 'Q')).map(|(at, _)| at)
}

fn board(row: &Row, size: u32, options: &ReadOptions) -> Parsed<Preset> {
    let mut preset = rows::empty(size, options)?;
    queens(row).try_for_each(|at| preset.place(Square::new(at % size, at / size)))?;
    Ok(preset)
}
