//! A bound from the diagonals, which settles boards that have lost too many long ones.
//!
//! The missing queens fill known rows and columns, so the sums of r + c, of r − c and of their
//! squares are the same in every completion. Give each diagonal d the value (d − a)(d − b), for any
//! a and b. The values of the diagonals that a completion uses then have a known total, which
//! cannot be less than the sum of all the negative values. The bound is tightest when a and b
//! bracket as many open diagonals as there are queens to place. It is a Lagrangian bound of the
//! linear relaxation, and costs one pass over the diagonals.

use super::Reason;
use super::residual::Residual;

/// Tests a board, given the rising and the falling diagonals that a completion may use, ascending.
pub(super) fn test(board: &Residual, open: &[Vec<u32>; 2]) -> Result<(), Reason> {
    let [(columns, column_squares), (rows, row_squares)] = board.lines.0.each_ref().map(|lines| {
        let numbers = lines.iter().map(|&line| i128::from(line));
        numbers.fold((0, 0), |(sum, squares), line| (sum + line, squares + line * line))
    });
    // A falling diagonal is numbered r − c + shift.
    let (queens, shift) = (board.missing() as i128, i128::from(board.size) - 1);
    let sums = [rows + columns, rows - columns + queens * shift];
    let mut total =
        2 * (row_squares + column_squares) + shift * (2 * (rows - columns) + queens * shift);
    let mut least = 0;
    for (open, sum) in open.iter().zip(sums) {
        let [a, b] = bracket(open, board.missing(), sum).ok_or(Reason::FewDiagonals)?;
        total += queens * a * b - (a + b) * sum;
        let values = open.iter().map(|&number| (i128::from(number) - a) * (i128::from(number) - b));
        least += values.filter(|&value| value < 0).sum::<i128>();
    }
    if total < least { Err(Reason::FewDiagonals) } else { Ok(()) }
}

/// The ends of two runs of `queens` diagonals, one a step after the other, whose sums lie on
/// either side of `sum`. There are none if every choice of diagonals misses it on the same side.
fn bracket(open: &[u32], queens: usize, sum: i128) -> Option<[i128; 2]> {
    let first = open.get(..queens)?;
    let mut run: i128 = first.iter().map(|&number| i128::from(number)).sum();
    if run >= sum {
        let ends = [first.first(), first.last()].map(|end| end.map_or(0, |&end| end.into()));
        return (run == sum).then_some(ends);
    }
    open.iter().zip(&open[queens..]).map(|(&a, &b)| [a.into(), b.into()]).find(|&[a, b]| {
        run += b - a;
        run >= sum
    })
}
