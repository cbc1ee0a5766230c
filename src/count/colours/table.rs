//! A table of one colour's numbers of placements on given rows, by their columns.

use super::lists::Lists;
use crate::count::kernel::{Backend, LaneArray, Octet};
use crate::count::lines::{LineMask, members};

/// A *strip* for each pattern of odd columns, with a 16-bit cell for each pattern of even columns.
///
/// A cell that would overflow stays at `u16::MAX`.
pub(super) struct CountTable<B: Backend> {
    pub cells: Vec<LaneArray<B>>,
    /// The vectors in a strip.
    pub width: usize,
}

impl<B: Backend> CountTable<B> {
    /// The cells in a vector.
    pub const CELLS: usize = 4 * LaneArray::<B>::WORDS;

    pub(super) fn cell(&self, strip: usize, place: usize) -> u16 {
        let vector = &self.cells[strip * self.width + place / Self::CELLS];
        (vector.words()[place % Self::CELLS / 4] >> (place % 4 * 16)) as u16
    }

    /// Whether any cell is at `limit` or above.
    #[inline(always)]
    pub(super) fn reaches(&self, backend: B, limit: u16) -> bool {
        let each = |number: u16| LaneArray::splat(u64::from(number) * 0x0001_0001_0001_0001);
        let mut full = each(0);
        for &cells in &self.cells {
            // Only in a cell that is all ones does adding 1 to the lower bits carry into a one.
            let raised = backend.add_saturating(cells, each(u16::MAX - limit));
            full.set(full | ((raised & each(0x7fff)) + each(1)) & raised);
        }
        (full & each(0x8000)).any()
    }
}

/// Which strip of a table a placement on the odd columns counts in. Both lists are indexed by the
/// columns that it leaves free.
#[derive(Default)]
pub(super) struct StripIndex {
    pub strips: Vec<u16>,
    /// For a placement that lacks one queen, the columns in which that queen leads to a strip.
    pub last_columns: Vec<u16>,
}

impl StripIndex {
    /// Indexes `patterns`, and gives the columns that they use.
    pub(super) fn fill(&mut self, patterns: &[LineMask]) -> LineMask {
        let columns = patterns.iter().fold(0, |columns, pattern| columns | pattern);
        self.strips.resize(columns as usize + 1, 0);
        self.last_columns.clear();
        self.last_columns.resize(columns as usize + 1, 0);
        for (strip, &pattern) in (0..).zip(patterns) {
            let free = (columns ^ pattern) as usize;
            self.strips[free] = strip;
            members(pattern).for_each(|last| self.last_columns[free | 1 << last] |= 1 << last);
        }
        columns
    }
}

/// Without queens on odd columns, the table's one strip is the lengths of the lists.
pub(super) fn count_lists<B: Backend>(lists: &Lists, table: &mut CountTable<B>) {
    let len = |list: &[Octet]| {
        list.iter().flat_map(|octet| octet.0).filter(|&word| word != Octet::FILLER).count()
    };
    let mut lens: Vec<u64> = lists.iter().map(|list| len(list).min(0xffff) as u64).collect();
    lens.resize(table.width * CountTable::<B>::CELLS, 0);
    for (vector, lens) in table.cells.iter_mut().zip(lens.chunks(CountTable::<B>::CELLS)) {
        *vector = LaneArray::from_fn(|word| {
            (0..4).map(|cell| lens[4 * word + cell] << (16 * cell)).sum()
        });
    }
}
