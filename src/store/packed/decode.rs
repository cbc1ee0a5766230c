//! Reading packed frames. Whatever the bytes, the boards that come out have no attack.

use super::{COLUMNS, Column, LONG_SKIP, choice_bits, streams};
use crate::board::Batch;
use crate::store::Undecodable;
use crate::store::bits::peek;

/// A choice takes at most five bits, so eleven fit in what one `peek` gives.
const CHOICES_PER_PEEK: usize = 11;

/// The latest board, as backtracking would hold it.
struct Walk {
    columns: [Column; COLUMNS],
    /// The open squares below each column's queen.
    untried: [u32; COLUMNS],
    rows: [u8; COLUMNS],
}

impl Walk {
    /// A walk whose first branch is any square of the first column.
    fn new(size: usize) -> Self {
        let mut walk = Self {
            columns: [Column::first(size); COLUMNS],
            untried: [0; COLUMNS],
            rows: [0; COLUMNS],
        };
        walk.untried[0] = walk.columns[0].open();
        walk
    }

    /// Puts a queen on `row` of `column`, which `state` describes, and describes the next.
    #[inline(always)]
    fn place(&mut self, column: usize, state: Column, row: u8) -> Column {
        let column = column % COLUMNS;
        self.columns[column] = state;
        self.untried[column] = state.below(row);
        self.rows[column] = row;
        state.after(row)
    }
}

/// The row of the square of that rank. The usual small ranks take no branch.
fn select(mut squares: u32, rank: u32) -> u8 {
    let rest = |squares: u32| squares & squares.wrapping_sub(1);
    for _ in 0..rank / 4 * 4 {
        squares = rest(squares);
    }
    squares = std::hint::select_unpredictable(rank & 2 == 0, squares, rest(rest(squares)));
    std::hint::select_unpredictable(rank & 1 == 0, squares, rest(squares)).trailing_zeros() as u8
}

/// Fills `batch` with the `count` boards that `plain` holds.
#[inline(always)]
pub(in crate::store) fn decode(
    plain: &[u8],
    count: usize,
    batch: &mut Batch,
) -> Result<(), Undecodable> {
    let (skips, choices) =
        streams(plain).ok_or_else(|| Undecodable::frame("its skips overrun it"))?;
    let (mut skips, mut position) = (skips.iter(), 0);
    let size = batch.size();
    let mut walk = Walk::new(size);
    // Each board is written with a fixed width, which runs into the next.
    let rows = batch.bytes_mut();
    rows.resize(count * size + COLUMNS, 0);
    for board in 0..count {
        let dead_end = || Undecodable::at(board, "its code leads to no solution");
        let mut skip = 0;
        loop {
            let &byte = skips.next().ok_or_else(dead_end)?;
            skip += u32::from(byte);
            if byte != LONG_SKIP {
                break;
            }
        }
        let mut branch = size - 1;
        while let Some(rest) = skip.checked_sub(walk.untried[branch % COLUMNS].count_ones()) {
            (skip, branch) = (rest, branch.checked_sub(1).ok_or_else(dead_end)?);
        }
        let mut state =
            walk.place(branch, walk.columns[branch], select(walk.untried[branch], skip));
        let mut window = peek(choices, position);
        for column in branch + 1..size {
            if state.open() == 0 {
                return Err(dead_end());
            }
            if (column - branch).is_multiple_of(CHOICES_PER_PEEK) {
                window = peek(choices, position);
            }
            let bits = choice_bits(state.open().count_ones(), window as u32);
            state = walk.place(column, state, select(state.open(), (window % (1 << bits)) as u32));
            window >>= bits;
            position += bits as usize;
        }
        rows[board * size..][..COLUMNS].copy_from_slice(&walk.rows);
    }
    rows.truncate(count * size);
    if skips.len() > 0 || position.div_ceil(8) != choices.len() {
        return Err(Undecodable::frame("its code and its boards end in different places"));
    }
    Ok(())
}
