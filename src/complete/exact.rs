//! The choice between the two exact searches.

use super::diagonal_bound::{self, DiagonalValues};
use super::narrow::{Cover, Narrow};
use super::residual::Residual;
use super::tree::AnyTree;
use super::wide::Wide;
use crate::runtime::{Kernel, Random};

/// The fastest search that can hold `board`, unless its diagonals show that there is no need.
pub(super) fn search_of<'a>(
    board: &'a Residual,
    kernel: Kernel,
    random: &mut Random,
) -> Result<AnyTree<'a>, DiagonalValues> {
    if !board.is_tiny() {
        if let Some(cover) = Cover::new(board, random) {
            diagonal_bound::test(board, &cover.open_diagonals())?;
            return Ok(Box::new(Narrow::new(cover, kernel)));
        }
        diagonal_bound::test(board, &board.closed.absent())?;
    }
    Ok(Box::new(Wide::new(board, random)))
}
