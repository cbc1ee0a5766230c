//! Exhaustive search.

pub(crate) mod backtrack;
pub(crate) mod count;
