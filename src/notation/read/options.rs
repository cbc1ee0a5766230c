//! What the text of a board cannot say for itself.

/// Settles what the text of a board leaves open. The default suits text that this crate writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) base: Option<u32>,
    pub(super) by_row: bool,
    pub(super) size: Option<u32>,
    pub(super) diagonals: Option<usize>,
}

impl ReadOptions {
    /// Recognises everything by content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Numbers the rows from 1, so that `0` is an empty column, or else from 0.
    ///
    /// Unless told, rows count from 0, but for a full board that holds N and no 0.
    #[must_use]
    pub fn with_one_based(self, one_based: bool) -> Self {
        Self { base: Some(one_based.into()), ..self }
    }

    /// Reads a list as the column of each row's queen.
    #[must_use]
    pub fn with_by_row(self, by_row: bool) -> Self {
        Self { by_row, ..self }
    }

    /// Gives N, for forms that do not state it. A board that states another N is an error.
    #[must_use]
    pub fn with_size(self, size: u32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Keeps only the first `count` of an instance's excluded diagonals.
    #[must_use]
    pub fn with_diagonals(self, count: usize) -> Self {
        Self { diagonals: Some(count), ..self }
    }
}
