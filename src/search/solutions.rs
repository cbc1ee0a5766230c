//! Every solution of a size, as an iterator.

use super::kernel::MAX_LISTED_COLUMNS;
use super::{Searcher, units};
use crate::board::{MAX_SEARCH_SIZE, OpenSquares, Solution, widen};
use crate::error::{Result, ensure_within};
use crate::runtime::Kernel;

/// Every solution of a board of `size` from 1 to 32, in order.
///
/// They are found as they are asked for, on the calling thread, in constant memory.
///
/// ```
/// let mut solutions = queenside::solutions(8)?;
/// assert_eq!(solutions.next().unwrap().to_string(), "0 4 7 5 2 6 1 3");
/// assert_eq!(solutions.count(), 91);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn solutions(size: u32) -> Result<impl Iterator<Item = Solution> + Send> {
    ensure_within("N", size, 1..=MAX_SEARCH_SIZE)?;
    let mut searcher = Searcher::new(Kernel::Auto.resolve()?);
    let checked =
        |board: &[u8]| Solution::new(widen(board)).expect("the search finds only solutions");
    Ok(units(OpenSquares::all(size), MAX_LISTED_COLUMNS)
        .flat_map(move |unit| searcher.list(&unit).iter().map(checked).collect::<Vec<_>>()))
}
