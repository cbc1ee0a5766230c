//! Reading packed frames. Whatever the bytes, the boards that come out have no attack.

use std::hint::select_unpredictable;

use super::{COLUMNS, ColumnRoom, LONG_SKIP, choice_bits, streams};
use crate::board::Batch;
use crate::store::Undecodable;
use crate::store::bits::peek;

/// The bits of the longest choice, and those that one `peek` is sure to give.
const CHOICE_BITS: usize = COLUMNS.ilog2() as usize;
const PEEKED_BITS: usize = 57;

/// By the number of open squares and by the next bits, the choice and its length.
static CHOICES: [[[u8; 2]; 1 << CHOICE_BITS]; COLUMNS + 1] = {
    let mut choices = [[[0; 2]; 1 << CHOICE_BITS]; COLUMNS + 1];
    let mut entry = 0;
    while entry < (COLUMNS + 1) << CHOICE_BITS {
        let (options, next) = (entry >> CHOICE_BITS, entry % (1 << CHOICE_BITS));
        let bits = choice_bits(options as u32, next as u32);
        choices[options][next] = [(next % (1 << bits)) as u8, bits as u8];
        entry += 1;
    }
    choices
};

/// The latest board, as backtracking would hold it.
struct Walk {
    columns: [ColumnRoom; COLUMNS],
    /// The open squares below each column's queen.
    untried: [u32; COLUMNS],
    rows: [u8; COLUMNS],
}

impl Walk {
    /// A walk whose first branch is any square of the first column.
    fn new(size: usize) -> Self {
        let mut walk = Self {
            columns: [ColumnRoom::first(size); COLUMNS],
            untried: [0; COLUMNS],
            rows: [0; COLUMNS],
        };
        walk.untried[0] = walk.columns[0].open();
        walk
    }

    /// Puts a queen on the first of `squares` in `column`, which `state` describes, and describes
    /// the next column. If there is no square, it leaves a row free for good.
    #[inline(always)]
    fn place(&mut self, column: usize, state: ColumnRoom, squares: u32) -> ColumnRoom {
        let column = column % COLUMNS;
        self.columns[column] = state;
        self.untried[column] = without_first(squares);
        self.rows[column] = squares.trailing_zeros() as u8;
        state.after(squares & squares.wrapping_neg())
    }
}

fn without_first(squares: u32) -> u32 {
    squares & squares.wrapping_sub(1)
}

/// The `squares` from the one of that rank on. The usual small ranks take no branch.
#[inline(always)]
fn from_rank(mut squares: u32, rank: u32) -> u32 {
    if rank >= 4 {
        squares = (0..rank / 4 * 4).fold(squares, |squares, _| without_first(squares));
    }
    squares = select_unpredictable(rank & 2 == 0, squares, without_first(without_first(squares)));
    squares & squares.wrapping_sub(rank & 1)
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
            walk.place(branch, walk.columns[branch], from_rank(walk.untried[branch], skip));
        let (mut window, mut used) = (peek(choices, position), 0);
        for column in branch + 1..size {
            if used > PEEKED_BITS - CHOICE_BITS {
                position += std::mem::take(&mut used);
                window = peek(choices, position);
            }
            let next = (window >> used) as usize % (1 << CHOICE_BITS);
            let [choice, bits] = CHOICES[state.open().count_ones() as usize][next];
            state = walk.place(column, state, from_rank(state.open(), choice.into()));
            used += usize::from(bits);
        }
        if state.free != 0 {
            return Err(dead_end());
        }
        position += used;
        rows[board * size..][..COLUMNS].copy_from_slice(&walk.rows);
    }
    rows.truncate(count * size);
    if skips.len() > 0 || position.div_ceil(8) != choices.len() {
        return Err(Undecodable::frame("its code and its boards end in different places"));
    }
    Ok(())
}
