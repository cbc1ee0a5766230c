//! Sets of up to sixteen rows or columns, as bits.

pub(super) type LineMask = u32;

/// The members of a set, lowest first.
#[inline(always)]
pub(super) fn members(mut set: LineMask) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The sum of the distances between the lines of `set` and the others of `all`.
pub(super) fn separation(set: LineMask, all: LineMask) -> u32 {
    let distances = |one: u32| members(all ^ set).map(move |other| one.abs_diff(other));
    members(set).flat_map(distances).sum()
}
