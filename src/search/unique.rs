//! Searching for the least member of each class, by Takaken's bounds.
//!
//! Each symmetry brings another of the four border queens, seen from one of its ends, to the first
//! column. So in the least member no border queen is nearer to a corner than the first column's
//! is to the top. Closing those squares leaves little more than an eighth of the solutions, and
//! only boards with a tie on the border have to be compared with their images.
//!
//! ```text
//! . . o o o o . .
//! . o o o o o o .
//! Q o o o o o o o
//! . o o o o o o o
//! ```

use crate::board::{MAX_SEARCH_SIZE, OpenSquares, Square, Symmetry};

/// The bounds on the least members that begin with `prefix`, whose first row is in the upper half.
pub(crate) fn bounds(size: u32, prefix: &[u8]) -> OpenSquares {
    let mut open = OpenSquares::all(size);
    let (row, last) = (u32::from(prefix[0]), size - 1);
    for near in (0..row).flat_map(|near| [near, last - near]) {
        for (column, row) in [(near, 0), (near, last), (last, near)] {
            open.close(Square::new(column, row));
        }
    }
    // A corner queen ties with her transpose, and the second column then stands against row 1.
    if let [0, second, ..] = *prefix {
        (2..second.into()).for_each(|column| open.close(Square::new(column, 1)));
    }
    open
}

/// Whether a solution within `bounds` is the least of its class.
pub(crate) fn is_least(rows: &[u8]) -> bool {
    let first_queen = Square::new(0, rows[0].into());
    let ties = |symmetry: Symmetry| {
        let rival = symmetry.inverse().square(first_queen, rows.len() as u32);
        u32::from(rows[rival.column as usize]) == rival.row
    };
    let is_less = |symmetry: Symmetry| {
        let mut image = [0; MAX_SEARCH_SIZE as usize];
        symmetry.apply(rows, &mut image);
        image.iter().zip(rows).find(|(a, b)| a != b).is_some_and(|(a, b)| a < b)
    };
    !Symmetry::ALL[1..].iter().any(|&symmetry| ties(symmetry) && is_less(symmetry))
}
