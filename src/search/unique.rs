//! Searching for the least member of each class, by Takaken's bounds.
//!
//! Each symmetry brings another of the four border queens, seen from one of its ends, to the first
//! column. So in the least member no border queen is nearer to a corner than the first column's
//! is to the top. Closing those squares leaves little more than an eighth of the solutions, and
//! those are then compared with their images.
//!
//! ```text
//! . . o o o o . .
//! . o o o o o o .
//! Q o o o o o o o
//! . o o o o o o o
//! ```

use crate::board::{Group, MAX_SEARCH_SIZE, OpenSquares, Square, Symmetry, TailCode, UnionTable};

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

/// Keeps the boards of `group` that are the least of their classes.
///
/// The first three columns of the eight images nearly always decide it, and one table gives all of
/// them, in 16 bits for each image.
pub(crate) fn keep_least(group: &mut Group) {
    /// The lowest and the highest bit of each image's 16, but for the board itself.
    const ONES: u128 = u128::MAX / 0xFFFF - 1;
    const SIGNS: u128 = ONES << 15;
    if group.tails.is_empty() {
        return;
    }
    let code = group.code;
    let table = UnionTable::new(&code, |queen| {
        let images = Symmetry::ALL.iter().map(|turn| turn.square(queen, code.size() as u32));
        let early = (0..).zip(images).filter(|(_, image)| image.column < 3);
        early.map(|(at, image)| u128::from(image.row) << (16 * at + 10 - 5 * image.column)).sum()
    });
    group.retain(|tail| {
        let beginnings = table.of(tail);
        let margins = (beginnings | SIGNS) - u128::from(beginnings as u16) * ONES;
        let none_less = margins & SIGNS == SIGNS;
        let all_greater = (margins - ONES) & SIGNS == SIGNS;
        if none_less == all_greater { none_less } else { is_least(&code, tail) }
    });
}

#[cold]
fn is_least(code: &TailCode, tail: u64) -> bool {
    let (board, size) = (code.board(tail), code.size());
    Symmetry::ALL[1..].iter().all(|symmetry| {
        let mut image = [0; MAX_SEARCH_SIZE as usize];
        symmetry.apply(&board[..size], &mut image);
        image[..size] >= board[..size]
    })
}
