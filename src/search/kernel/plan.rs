//! Open squares, turned into the constants that each depth of the search needs.

use crate::board::{Batch, MAX_SEARCH_SIZE, OpenSquares};

/// How many columns ahead a child must still have an open square. Each costs six instructions.
pub(super) const LOOKAHEAD: usize = 3;

/// A key is two words of six rows, five bits each, the earliest column highest.
pub(super) const ROW_BITS: usize = 5;
pub(super) const ROWS_PER_WORD: usize = 6;

/// The most undecided columns that keys can tell apart. The last column takes the row left over.
pub(in crate::search) const MAX_LISTED_COLUMNS: usize = 2 * ROWS_PER_WORD + 1;

/// A search over the undecided columns only. The queens already placed are in its masks.
pub(in crate::search) struct Plan {
    /// The rows of the decided columns.
    decided: [u8; MAX_SEARCH_SIZE as usize],
    undecided: Vec<usize>,
    /// The rows that no decided column holds.
    pub(super) free: u32,
    /// The open rows of the first undecided column.
    pub(super) first: u32,
    steps: Vec<Step>,
}

/// The placing of one column's queen.
pub(super) struct Step {
    /// The distance to each of the next undecided columns, and its open rows.
    pub ahead: [(u32, u32); LOOKAHEAD],
    /// The rows that no later column can take.
    pub due: u32,
    /// Which word of the key takes this row, and how far up.
    pub key_word: usize,
    pub key_shift: u32,
}

impl Plan {
    /// The plan for `open`, which is settled, so it has no undecided column or at least two.
    pub(in crate::search) fn new(open: &OpenSquares) -> Self {
        let masks = open.masks();
        let undecided: Vec<_> = open.undecided().collect();
        let rows_of = |columns: &[usize]| columns.iter().fold(0, |rows, &at| rows | masks[at]);
        let step = |depth: usize| Step {
            // Near the end, the last column stands in for those that are not there.
            ahead: std::array::from_fn(|skip| {
                let column = undecided[(depth + 1 + skip).min(undecided.len() - 1)];
                ((column - undecided[depth]) as u32, masks[column])
            }),
            due: !rows_of(&undecided[depth + 1..]),
            key_word: depth / ROWS_PER_WORD,
            key_shift: ((ROWS_PER_WORD - 1 - depth % ROWS_PER_WORD) * ROW_BITS) as u32,
        };
        let mut decided = [0; MAX_SEARCH_SIZE as usize];
        decided.iter_mut().zip(masks).for_each(|(row, mask)| *row = mask.trailing_zeros() as u8);
        Self {
            decided,
            free: rows_of(&undecided),
            first: undecided.first().map_or(0, |&column| masks[column]),
            steps: (0..undecided.len().saturating_sub(1)).map(step).collect(),
            undecided,
        }
    }

    /// One for each undecided column but the last, whose queen the look ahead finds.
    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether every column is decided. Then there is one solution, and any key stands for it.
    pub(in crate::search) fn is_solved(&self) -> bool {
        self.undecided.is_empty()
    }

    /// Appends the solution that each key stands for.
    pub(in crate::search) fn unfold(&self, keys: &[u64], batch: &mut Batch) {
        let size = batch.size();
        let bytes = batch.bytes_mut();
        let start = bytes.len();
        let Some((&last, keyed)) = self.undecided.split_last() else {
            return bytes.extend_from_slice(&self.decided[..size]);
        };
        // Each board is first stamped whole, with a fixed width that runs into the next.
        bytes.resize(start + keys.len() * size + self.decided.len(), 0);
        let sum_of_free: u8 =
            (0..32).filter(|row| self.free >> row & 1 == 1).fold(0, u8::wrapping_add);
        for (index, &key) in keys.iter().enumerate() {
            let board = bytes[start + index * size..].first_chunk_mut().expect("there is room");
            *board = self.decided;
            let (mut key, mut left_over) =
                (key << (64 - 2 * ROWS_PER_WORD * ROW_BITS), sum_of_free);
            for &column in keyed {
                key = key.rotate_left(ROW_BITS as u32);
                let row = key as u8 % 32;
                board[column % 32] = row;
                left_over = left_over.wrapping_sub(row);
            }
            board[last] = left_over;
        }
        bytes.truncate(start + keys.len() * size);
    }
}
