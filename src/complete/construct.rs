//! The closed formula: a solution for every N but 2 and 3, with no search, known since Pauls.
//!
//! The odd rows and then the even rows make two flights of knight's moves. They clash only when N
//! leaves 2 or 3 on division by 6, and then three queens move. It takes constant time and memory.

use super::staircase::{Construction, Flight};
use crate::error::{Result, ensure_within};

/// The largest board whose rows are streamed, and never held.
const MAX_STREAMED_SIZE: u32 = 4_000_000_000;

/// The solution that the closed formula gives, for N up to 4,000,000,000, in constant memory.
///
/// It is checked like any other, and fails the check for N = 2 and 3, which have none.
///
/// ```
/// let solution = queenside::construct(3_000_000_000)?;
/// assert_eq!(solution.rows().take(3).collect::<Vec<_>>(), [1, 3, 5]);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn construct(size: u32) -> Result<Construction> {
    ensure_within("N", size, 1..=MAX_STREAMED_SIZE)?;
    let rest = |first_row| Flight { first_row, queens: size.saturating_sub(first_row).div_ceil(2) };
    let one = |first_row| Flight { first_row, queens: 1 };
    Ok(Construction::checked(match size % 6 {
        2 => vec![rest(1), one(2), one(0), rest(6), one(4)],
        3 => vec![rest(3), one(1), rest(4), one(0), one(2)],
        _ => vec![rest(1), rest(0)],
    })?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::check;

    #[test]
    fn solves_every_size_up_to_2000() {
        for size in [1].into_iter().chain(4..=2000) {
            let rows: Vec<_> = construct(size).unwrap().rows().collect();
            assert_eq!((rows.len(), check::solution(&rows)), (size as usize, Ok(())));
        }
    }

    #[test]
    fn passes_its_check_at_the_limit_and_fails_it_without_a_solution() {
        assert!((0..6).all(|less| construct(MAX_STREAMED_SIZE - less).is_ok()));
        assert!([0, 2, 3, MAX_STREAMED_SIZE + 1].iter().all(|&size| construct(size).is_err()));
    }
}
