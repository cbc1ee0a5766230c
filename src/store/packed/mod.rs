//! The packed codec: sorted solutions as a walk through the tree of backtracking.
//!
//! After one solution, backtracking has a stack of open squares still to try, deepest column
//! first and top row first. The next solution branches off at one of them, so it costs the number
//! of squares passed over (a *skip*, one byte, which zstd then codes) and, for each later column,
//! which of its open squares it takes (a *choice*, in about log₂ of their number of bits). A queen
//! with one open square costs nothing.

mod decode;
mod encode;

pub(super) use decode::decode;
pub(super) use encode::{compress, encode};

use crate::board::MAX_SEARCH_SIZE;

const COLUMNS: usize = MAX_SEARCH_SIZE as usize;

/// A skip byte that counts this many squares and is followed by another.
const LONG_SKIP: u8 = u8::MAX;

/// What the queens on the left leave of one column.
#[derive(Clone, Copy)]
struct ColumnRoom {
    free: u32,
    rising: u32,
    falling: u32,
}

impl ColumnRoom {
    fn first(size: usize) -> Self {
        Self { free: u32::MAX >> (COLUMNS - size), rising: 0, falling: 0 }
    }

    fn open(self) -> u32 {
        self.free & !(self.rising | self.falling)
    }

    /// The open squares below `row`.
    fn below(self, row: u8) -> u32 {
        self.open() & (u32::MAX << 1) << row
    }

    /// The next column, once this one has the `queen` of that bit.
    fn after(self, queen: u32) -> Self {
        Self {
            free: self.free ^ queen,
            rising: (self.rising | queen) >> 1,
            falling: (self.falling | queen) << 1,
        }
    }
}

/// The length of the choice among `options` whose bits begin with `low`.
///
/// It has the bits that every option needs, and the next one too if setting that names an option.
const fn choice_bits(options: u32, low: u32) -> u32 {
    let bits = (options | 1).ilog2();
    bits + (low % (1 << bits) + (1 << bits) < options) as u32
}

/// The skips and the choices.
fn streams(plain: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&skips, rest) = plain.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(skips) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Batch;

    #[test]
    fn boards_that_share_little_round_trip_up_to_the_full_word() {
        for size in 4..=32 {
            let solve =
                |seed| crate::solve(size, &crate::Method::Repair, seed, &crate::Control::new());
            let attempts: Vec<_> = (0..30).map(|seed| solve(seed).unwrap()).collect();
            let distinct =
                std::collections::BTreeSet::from_iter(attempts.iter().flat_map(|at| at.solution()));
            let (mut boards, mut read) = (Batch::new(size as usize), Batch::new(size as usize));
            boards
                .bytes_mut()
                .extend(distinct.iter().flat_map(|board| board.rows()).map(|&row| row as u8));
            let mut plain = Vec::new();
            encode(boards.bytes(), boards.size(), &mut plain);
            let mut frame = Vec::new();
            compress(&plain, &mut zstd::zstd_safe::CCtx::create(), &mut frame).unwrap();
            assert_eq!(zstd::decode_all(&frame[..]).unwrap(), plain);
            decode(&plain, distinct.len(), &mut read).unwrap();
            assert_eq!(read, boards);
        }
    }
}
