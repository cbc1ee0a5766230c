//! How the eight symmetries are broken, so that a join finds about one member of each class.
//!
//! The northern rows, southern rows, western columns and eastern columns of a solution each have a
//! *pattern*, which says on which side each line has its queen. Symmetries exchange the four and
//! complement them. So patterns are ranked, and only solutions whose northern one ranks first are
//! listed. Where ranks tie, a class is found more than once.
//!
//! An odd board with a queen in the centre is treated alike. Otherwise its middle row and middle
//! column have a queen each, at different distances from the centre. Exactly one member of the
//! class has the farther in the north and the nearer in the west. Each place of the farther one is
//! a case.

use super::block::KEY_BITS;
use super::quadrant::{QuadrantLines, QuadrantQueens, QuadrantTable};
use crate::board::{OpenSquares, Square, TailCode};

/// The solutions with one place for the middle column's queen, or all those of an even board.
pub(super) struct Case {
    /// Reads the other columns. Its prefix is the row of that queen.
    pub code: TailCode,
    /// The west and the east, each with its northern and its southern quadrant.
    pub sides: [[QuadrantTable; 2]; 2],
    /// The lines in a quadrant, as a number and as a set.
    pub half: usize,
    pub all: QuadrantLines,
    /// The patterns with each number of lines, by rank.
    patterns: Vec<Vec<QuadrantLines>>,
    /// Whether ranks break the symmetry.
    is_ranked: bool,
}

/// The rows for the middle column's queen that make the cases of a board of `size`.
pub(super) fn middle_rows(size: usize) -> Vec<Option<u8>> {
    let half = size as u8 / 2;
    if size.is_multiple_of(2) {
        return vec![None];
    }
    (0..=half).filter(|row| row + 1 != half).map(Some).collect()
}

impl Case {
    pub(super) fn new(size: usize, middle_row: Option<u8>, lanes: usize) -> Self {
        let (half, code) = (size / 2, TailCode::new(size, middle_row.as_slice()));
        let mut open = OpenSquares::all(size as u32);
        if let Some(row) = middle_row.map(usize::from) {
            open.place(half, row as u32);
            for column in (0..size).filter(|&column| row < half && !(row < column && column < half))
            {
                open.close(Square::new(column as u32, half as u32));
            }
        }
        let quadrant = |east, south| QuadrantTable::new(&queens(&open, &code, east, south), lanes);
        let sides = [false, true].map(|east| [false, true].map(|south| quadrant(east, south)));

        let (all, mut patterns) =
            (((1usize << half) - 1) as QuadrantLines, vec![Vec::new(); half + 1]);
        (0..=all).for_each(|pattern| patterns[pattern.count_ones() as usize].push(pattern));
        patterns.iter_mut().for_each(|peers| peers.sort_by_key(|&pattern| rank(pattern, all)));
        let is_ranked = middle_row.is_none_or(|row| usize::from(row) == half);
        Self { code, sides, half, all, patterns, is_ranked }
    }

    /// The sets of northern rows that the west may have.
    pub(super) fn northern_patterns(&self) -> Vec<QuadrantLines> {
        // A mirror complements the pattern, so one of each two is enough. In the other cases the
        // first line is the middle row, whose queen is in the west.
        (0..=self.all).filter(|pattern| pattern & 1 == self.all & 1).collect()
    }

    /// The patterns of so many `lines` that may go with the `northern` one.
    pub(super) fn patterns(&self, lines: usize, northern: QuadrantLines) -> &[QuadrantLines] {
        let patterns = &self.patterns[lines];
        let least = if self.is_ranked { rank(northern, self.all) } else { 0 };
        &patterns[patterns.partition_point(|&pattern| rank(pattern, self.all) < least)..]
    }
}

/// A pattern ranks with its complement. Any such order is right, and those tried are equally fast.
fn rank(pattern: QuadrantLines, all: QuadrantLines) -> QuadrantLines {
    pattern.min(all ^ pattern)
}

/// For each column of a quadrant, the queens that it may have.
fn queens(
    open: &OpenSquares,
    code: &TailCode,
    east: bool,
    south: bool,
) -> Vec<Vec<QuadrantQueens>> {
    let (size, half) = (code.size(), code.size() / 2);
    // Lines are numbered from the centre outward, and places from the top or the left.
    let place = |later: bool, line: usize| if later { half + line } else { half - 1 - line };
    let queen = |row_line: usize, column_line: usize| {
        let (rank, place) = (place(south, row_line), place(east, column_line));
        let (row, column) =
            (usize::from(code.free_rows()[rank]), place + usize::from(east) * (size % 2));
        let diagonals = [row + column, row + size - 1 - column];
        // Only the diagonals nearer to the centre than `half` pass through two quadrants.
        let key = diagonals.iter().zip([0, KEY_BITS / 2]).map(|(&diagonal, first_bit)| {
            let shared = diagonal.abs_diff(size - 1) < half;
            if shared { 1 << (first_bit + diagonal + half - size) } else { 0 }
        });
        let ranks = (rank as u32) << (28 - 4 * (place % half));
        let own_diagonals = diagonals.map(|diagonal| diagonal % 24);
        (open.masks()[column] >> row & 1 == 1).then(|| {
            QuadrantQueens::queen([row_line, column_line], own_diagonals, key.sum(), ranks)
        })
    };
    (0..half).map(|column| (0..half).filter_map(|row| queen(row, column)).collect()).collect()
}
