//! A board that has passed the checker.

use std::fmt;

use super::{MAX_SIZE, check};
use crate::error::{Result, ensure_within};

/// N queens on an N × N board, no two attacking. Every value has passed the checker.
///
/// It prints as its Y-coordinate string, and solutions are ordered by their rows.
///
/// ```
/// // . . Q .
/// // Q . . .
/// // . . . Q
/// // . Q . .
/// let solution = queenside::Solution::new(vec![1, 3, 0, 2])?;
/// assert_eq!(solution.to_string(), "1 3 0 2");
/// assert!(queenside::Solution::new(vec![0, 1, 2, 3]).is_err());
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    rows: Vec<u32>,
}

impl Solution {
    /// Checks the board that has a queen in row `rows[c]` of each column `c`.
    pub fn new(rows: Vec<u32>) -> Result<Self> {
        ensure_within("N", rows.len() as u64, 1..=MAX_SIZE)?;
        check::solution(&rows)?;
        Ok(Self { rows })
    }

    /// N, the number of columns.
    pub fn size(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The row of each column's queen.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The row of each column's queen, without a copy.
    pub fn into_rows(self) -> Vec<u32> {
        self.rows
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::preset::write_rows(f, &self.rows)
    }
}
