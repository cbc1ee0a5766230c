//! What pandas adds to a CSV file, where it reads as boards too. It earns a remark, not a guess.

use super::Origin;
use crate::board::Preset;

/// An index is suspected once this many lines have counted up.
const INDEXED_LINES: u64 = 3;

/// Watches the first boards of each source.
#[derive(Debug, Default)]
pub struct Lookalikes {
    /// How many lines, from the first, have begun with their own number.
    counted: u64,
}

impl Lookalikes {
    /// The remark that this board earns, if any.
    #[inline]
    pub fn remark(&mut self, origin: &Origin, board: &Preset) -> Option<String> {
        if origin.line > INDEXED_LINES {
            return None;
        }
        let (rows, before) = (board.rows(), if origin.line == 1 { 0 } else { self.counted });
        let counts = origin.line == before + 1 && u64::from(rows[0]) == before;
        self.counted = if counts { origin.line } else { 0 };
        let is_table = || [".csv", ".tsv"].iter().any(|ending| origin.name().ends_with(ending));
        let what = if origin.line == 1 && rows.len() > 1 && rows.iter().copied().eq(0..board.size())
        {
            "this may be the header"
        } else if self.counted == INDEXED_LINES && is_table() {
            "the first column may be the index"
        } else {
            return None;
        };
        Some(format!(
            "{origin}: {what} that pandas writes; remove it, or write with index=False, header=False"
        ))
    }
}
