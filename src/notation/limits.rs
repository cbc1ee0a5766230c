//! The limits of reading and writing. Nothing is written that would be too large to read back.

/// The widest grid.
pub(super) const MAX_GRID_SIZE: u32 = 2_000;

/// The largest board written as squares, FEN or a JSON object, all of which must fit `MAX_TEXT`.
pub(super) const MAX_SPELLED_SIZE: u32 = 1_000_000;
