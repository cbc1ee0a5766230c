//! Cutting a search into units of work, in the order of their solutions.

use crate::board::OpenSquares;

/// Decides columns from the left until at most `undecided` are left.
///
/// The units are settled, and come one at a time, so there may be any number of them.
pub(crate) fn units(open: OpenSquares, undecided: usize) -> impl Iterator<Item = OpenSquares> {
    let mut pending = vec![open];
    std::iter::from_fn(move || {
        loop {
            let Some(unit) = pending.pop()?.settled() else { continue };
            if unit.undecided().count() <= undecided {
                return Some(unit);
            }
            pending.extend(unit.branches(unit.undecided().next()?).rev());
        }
    })
}

/// The undecided columns that leave a unit some ten thousand solutions and some milliseconds.
///
/// On a larger board the queens already placed close more of what is left, so it takes more.
pub(crate) fn unit_columns(size: usize) -> usize {
    match size {
        ..=19 => 14,
        20..=23 => 15,
        24..=27 => 16,
        _ => 17,
    }
}
