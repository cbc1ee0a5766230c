//! The squares of a small board where a queen may still stand.

use super::{Diagonal, MAX_SEARCH_SIZE, Preset, Square};

/// One mask for each column of a board of at most 32. Bit `r` is set when row `r` is open.
///
/// It says everything that narrows a search: a prefix, a preset, blocked squares, symmetry bounds.
/// A placed queen is a column with one open square.
///
/// ```text
/// . Q . .
/// . . . .     masks 0b1100, 0b0001, 0b1100, 0b1010
/// o . o .
/// o . o o
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpenSquares {
    size: usize,
    masks: [u32; MAX_SEARCH_SIZE as usize],
}

impl OpenSquares {
    /// An empty board of `size` from 1 to 32.
    pub(crate) fn all(size: u32) -> Self {
        Self::from_fn(size as usize, |_| u32::MAX)
    }

    /// The board whose column `c` is open in `mask(c)`. Bits past the last row are ignored.
    pub(crate) fn from_fn(size: usize, mut mask: impl FnMut(usize) -> u32) -> Self {
        let rows = u32::MAX >> (MAX_SEARCH_SIZE as usize - size);
        let masks =
            std::array::from_fn(|column| if column < size { mask(column) & rows } else { 0 });
        Self { size, masks }
    }

    /// What a preset of at most 32 columns leaves open.
    pub(crate) fn of(preset: &Preset) -> Self {
        let mut open = Self::all(preset.size());
        preset.blocked().iter().for_each(|&square| open.close(square));
        for &diagonal in preset.excluded() {
            for column in 0..preset.size() {
                let row = match diagonal {
                    Diagonal::Rising(sum) => sum.checked_sub(column),
                    Diagonal::Falling(number) => (number + column).checked_sub(preset.size() - 1),
                };
                open.masks[column as usize] &=
                    !row.and_then(|row| 1u32.checked_shl(row)).unwrap_or(0);
            }
        }
        preset.queens().for_each(|queen| open.place(queen.column as usize, queen.row));
        open
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn masks(&self) -> &[u32] {
        &self.masks[..self.size]
    }

    pub(crate) fn close(&mut self, square: Square) {
        self.masks[square.column as usize] &= !(1 << square.row);
    }

    /// Closes all that a queen there attacks. If her own square is closed, so is her whole column.
    pub(crate) fn place(&mut self, column: usize, row: u32) {
        let queen = 1u32 << row;
        let own = self.masks[column] & queen;
        for (other, mask) in self.masks[..self.size].iter_mut().enumerate() {
            let distance = other.abs_diff(column);
            *mask &= !(queen | queen << distance | queen >> distance);
        }
        self.masks[column] = own;
    }

    /// The boards that result from each queen that `column` can take, from the top row down.
    pub(crate) fn branches(self, column: usize) -> impl DoubleEndedIterator<Item = Self> {
        let rows = (0..self.size as u32).filter(move |row| self.masks[column] >> row & 1 == 1);
        rows.map(move |row| {
            let mut branch = self;
            branch.place(column, row);
            branch
        })
    }

    /// The columns with more than one open square, from left to right.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&column| self.masks[column].count_ones() > 1)
    }

    /// Places every queen that has one square left. `None` if that closes a whole column.
    pub(crate) fn settled(mut self) -> Option<Self> {
        let mut placed = 0u32;
        loop {
            let before = placed;
            for column in 0..self.size {
                let mask = self.masks[column];
                if mask == 0 {
                    return None;
                }
                if mask.is_power_of_two() && placed >> column & 1 == 0 {
                    self.place(column, mask.trailing_zeros());
                    placed |= 1 << column;
                }
            }
            if placed == before {
                return Some(self);
            }
        }
    }
}
