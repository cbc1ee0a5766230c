//! Half boards: the peaceful unions of a placement in the north with one in the south.

use std::hint::black_box;
use std::ops::Range;

use super::quadrant::{PADDING, QuadrantTable};
use crate::search::kernel::Lanes;

/// More than the halves of any join. It is a power of two, so that a mask bounds an index.
const CAPACITY: usize = 1 << 13;
const WIDEST_VECTOR: usize = 16;

/// The halves on one side of a join.
pub(super) struct HalfFields {
    fields: Box<[[u32; CAPACITY + WIDEST_VECTOR]; 2]>,
    len: usize,
    /// Vectors of `PADDING` and of zeros. Were the compiler to see that all their lanes are alike,
    /// it would pack both sides of each union, which takes twice as long.
    masks: [[u32; WIDEST_VECTOR]; 2],
}

impl HalfFields {
    pub(super) fn new() -> Self {
        let fields = vec![[0; CAPACITY + WIDEST_VECTOR]; 2].try_into().expect("there are two");
        Self { fields, len: 0, masks: black_box([[PADDING; WIDEST_VECTOR], [0; WIDEST_VECTOR]]) }
    }

    /// The diagonals of each that reach the other side.
    pub(super) fn keys(&self) -> &[u32] {
        &self.fields[0][..CAPACITY][..self.len]
    }

    /// The ranks of the rows of each, four bits to a column, from the highest bits down.
    pub(super) fn ranks(&self) -> &[u32] {
        &self.fields[1][..self.len]
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds the unions of some placements of two quadrants. Vectors run along the `many`.
    #[inline(always)]
    pub(super) fn unite<L: Lanes>(
        &mut self,
        l: L,
        (few, singles): (&QuadrantTable, Range<usize>),
        (many, vectors): (&QuadrantTable, Range<usize>),
    ) {
        let ([keys, ranks], mut len) = (&mut *self.fields, self.len);
        let (padding, zeros) = (l.load(&self.masks[0]), l.load(&self.masks[1]));
        let singles = few.keys[singles.clone()].iter().zip(&few.ranks[singles]);
        for start in vectors.step_by(L::WIDTH) {
            let (other_keys, other_ranks) =
                (l.load(&many.keys[start..]), l.load(&many.ranks[start..]));
            for (&key, &rank) in singles.clone() {
                let key = l.or(l.splat(key), padding);
                let peaceful = l.nonzero(l.unless(l.splat(u32::MAX), l.and(key, other_keys)));
                l.pack(peaceful, l.or(key, other_keys), &mut keys[len % CAPACITY..]);
                l.pack(
                    peaceful,
                    l.or(l.or(l.splat(rank), zeros), other_ranks),
                    &mut ranks[len % CAPACITY..],
                );
                len += l.count(peaceful);
            }
        }
        self.len = len;
    }
}
