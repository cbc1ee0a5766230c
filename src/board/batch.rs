//! Many small boards in one allocation, as they pass between searches and stores.

use std::slice::ChunksExact;

use super::{MAX_SEARCH_SIZE, Solution, Symmetry};
use crate::error::Result;

/// Full boards of one size from 1 to 32, a byte to a column. Every byte is below the size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    size: usize,
    rows: Vec<u8>,
}

impl Batch {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, rows: Vec::new() }
    }

    /// N, the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.rows.len() / self.size
    }

    /// Whether it has no boards.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn get(&self, index: usize) -> &[u8] {
        &self.rows[index * self.size..][..self.size]
    }

    /// The rows of each board.
    pub fn iter(&self) -> ChunksExact<'_, u8> {
        self.rows.chunks_exact(self.size)
    }

    /// Each board, once it has passed the checker.
    pub fn solutions(&self) -> impl Iterator<Item = Result<Solution>> {
        self.iter().map(|board| Solution::new(widen(board)))
    }

    /// The boards, end to end.
    pub fn bytes(&self) -> &[u8] {
        &self.rows
    }

    /// The boards end to end, for code that fills a batch in bulk and keeps its promises.
    pub(crate) fn bytes_mut(&mut self) -> &mut Vec<u8> {
        &mut self.rows
    }

    pub(crate) fn push(&mut self, board: &[u8]) {
        debug_assert_eq!(board.len(), self.size);
        self.rows.extend_from_slice(board);
    }

    /// Adds the image of `board` under `symmetry`.
    pub(crate) fn push_image(&mut self, board: &[u8], symmetry: Symmetry) {
        if symmetry == Symmetry::IDENTITY {
            return self.push(board);
        }
        let start = self.rows.len();
        self.rows.resize(start + self.size, 0);
        symmetry.apply(board, &mut self.rows[start..]);
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&[u8]) -> bool) {
        let mut end = 0;
        for start in (0..self.rows.len()).step_by(self.size) {
            if keep(&self.rows[start..start + self.size]) {
                self.rows.copy_within(start..start + self.size, end);
                end += self.size;
            }
        }
        self.rows.truncate(end);
    }

    /// Turns each board upside down and reverses their order, so an ascending batch stays one.
    pub(crate) fn mirrored(&self) -> Self {
        const WIDEST: usize = MAX_SEARCH_SIZE as usize;
        let (mut rows, last) = (vec![0; self.rows.len() + WIDEST], self.size as u8 - 1);
        let starts = (0..self.rows.len()).step_by(self.size);
        for (to, from) in starts.clone().zip(starts.rev()) {
            // A fixed width is one vector. What runs over is written again by the next board.
            match self.rows[from..].first_chunk::<WIDEST>() {
                Some(board) => rows[to..to + WIDEST].copy_from_slice(board),
                None => {
                    rows[to..to + self.size].copy_from_slice(&self.rows[from..from + self.size])
                }
            }
        }
        rows.truncate(self.rows.len());
        rows.iter_mut().for_each(|row| *row = last - *row);
        Self { size: self.size, rows }
    }

    /// The same boards in ascending order.
    pub(crate) fn sorted(&self) -> Self {
        // Twelve rows of five bits decide most comparisons without a look at the boards.
        let head =
            |board: &[u8]| board.iter().take(12).fold(0, |head, &row| head << 5 | u64::from(row));
        let mut boards: Vec<_> = self.iter().map(|board| (head(board), board)).collect();
        boards.sort_unstable();
        let mut sorted = Self { size: self.size, rows: Vec::with_capacity(self.rows.len()) };
        boards.iter().for_each(|(_, board)| sorted.push(board));
        sorted
    }
}

/// The rows of a small board, in the width that boards of any size have.
pub(crate) fn widen(board: &[u8]) -> Vec<u32> {
    board.iter().map(|&row| row.into()).collect()
}
