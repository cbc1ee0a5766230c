//! A head start for presets cut from a regular solution.
//!
//! The closed formulas put queens along a few straight lines, and pack the diagonals so tightly
//! that what is left of one after cutting out a stretch of columns has almost no other completion.
//! No random placing finds it. Carrying each line of queens on through the gap does, in one pass.

use super::bits::{Bits, DiagonalSet};
use super::deadline::{Deadline, Interrupt};
use super::residual::{Axis, Residual};
use super::tuning::{LINE_QUEENS, PATTERN_MISSING};
use crate::board::{EMPTY, Square};

/// Queens at peace that carry on the lines of the preset with these `rows`. None if it has no line.
pub(super) fn continued(
    rows: &[u32],
    board: &Residual,
    deadline: &Deadline,
) -> Result<Vec<Square>, Interrupt> {
    if board.missing() < PATTERN_MISSING {
        return Ok(Vec::new());
    }
    let mut continuation = None;
    for gap in board.lines[Axis::Column].chunk_by(|a, b| a + 1 == *b) {
        let (first, last) = (gap[0] as usize, gap[gap.len() - 1] as usize);
        if gap.len() < LINE_QUEENS {
            continue;
        }
        if let Some(line) = line_through(rows[..first].iter().rev()) {
            continuation.get_or_insert_with(|| Continuation::new(board)).carry(
                line,
                gap.iter(),
                deadline,
            )?;
        } else if let Some(line) = line_through(rows[last + 1..].iter()) {
            continuation.get_or_insert_with(|| Continuation::new(board)).carry(
                line,
                gap.iter().rev(),
                deadline,
            )?;
        }
    }
    Ok(continuation.map_or(Vec::new(), |continuation| continuation.queens))
}

/// The row of a line of queens at the edge of a gap, and its step into the gap.
struct Slope {
    row: i64,
    step: i64,
}

/// The line, if any, of the queens that lead away from a gap. The nearest few may be out of line.
fn line_through<'a>(rows: impl Iterator<Item = &'a u32>) -> Option<Slope> {
    let rows = rows.map_while(|&row| (row != EMPTY).then_some(i64::from(row)));
    let rows: Vec<_> = rows.take(2 * LINE_QUEENS).collect();
    (0..).zip(rows.windows(LINE_QUEENS)).find_map(|(distance, run)| {
        let step = run[0] - run[1];
        let straight = run.windows(2).all(|pair| pair[0] - pair[1] == step);
        straight.then_some(Slope { row: run[0] + distance * step, step })
    })
}

struct Continuation<'a> {
    board: &'a Residual,
    free_rows: Bits,
    closed: DiagonalSet,
    queens: Vec<Square>,
}

impl<'a> Continuation<'a> {
    fn new(board: &'a Residual) -> Self {
        let mut free_rows = Bits::new(board.size);
        board.lines[Axis::Row].iter().for_each(|&row| free_rows.insert(row));
        Self { board, free_rows, closed: board.closed.clone(), queens: Vec::new() }
    }

    /// Follows a line round the board as on a torus. Where it is closed, it may shift a little.
    fn carry<'c>(
        &mut self,
        Slope { mut row, step }: Slope,
        columns: impl Iterator<Item = &'c u32>,
        deadline: &Deadline,
    ) -> Result<(), Interrupt> {
        let size = i64::from(self.board.size);
        for &column in columns {
            deadline.proceed_at(column as usize)?;
            row += step;
            let at = |shift: i64| Square::new(column, (row + shift).rem_euclid(size) as u32);
            let fits = |&queen: &Square| {
                self.free_rows.has(queen.row) && self.board.is_open_beside(&self.closed, queen)
            };
            if let Some(queen) = [0, -1, 1, -2, 2, -3, 3].into_iter().map(at).find(fits) {
                row = queen.row.into();
                self.free_rows.flip(queen.row);
                self.closed.flip(queen);
                self.queens.push(queen);
            }
        }
        Ok(())
    }
}
