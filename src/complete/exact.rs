//! The choice between the two exact searches.

use super::deadline::Deadline;
use super::diagonal_bound;
use super::evidence::{Evidence, TurnsEnd};
use super::narrow::{Cover, Narrow};
use super::residual::Residual;
use super::tree::AnyTree;
use super::verdict::Reason;
use super::wide::Wide;
use crate::runtime::Random;

/// The fastest search that can hold `board`, unless its diagonals show that there is no need.
pub(super) fn search_of<'a>(
    board: &'a Residual,
    random: &mut Random,
    deadline: &'a Deadline<'a>,
) -> Result<AnyTree<'a>, TurnsEnd<'a>> {
    let test = |open| {
        diagonal_bound::test(board, &open, deadline)?.map_err(|values| {
            TurnsEnd::Impossible(Reason::FewDiagonals, Evidence::Weights(Box::new(values)))
        })
    };
    if !board.is_tiny() {
        if let Some(cover) = Cover::new(board, random) {
            test(cover.open_diagonals())?;
            return Ok(Box::new(Narrow::new(cover, deadline.kernel()?)));
        }
        test(board.closed.absent(deadline)?)?;
        deadline.proceed()?;
    }
    Ok(Box::new(Wide::new(board, random, deadline)?))
}
