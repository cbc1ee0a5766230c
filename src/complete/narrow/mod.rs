//! Exact search in vector registers, for boards with few open squares to a line.
//!
//! Hard boards are tight ones, whatever their size: a few dozen free lines, with a dozen open
//! squares each. Numbering each line's open squares from 0 shrinks such a board to a few hundred
//! bytes, which hold it by column and by row at once. A move is then an AND with a row of a table,
//! and one population count over all lines finds every dead end and every forced move. The table
//! has a row for each open square, which limits this search to 256 missing queens and 64 open
//! squares to a line.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod branch_weights;
mod cover;
mod descend;
mod planes;
mod search;
mod table;

pub(super) use cover::Cover;
pub(super) use search::Narrow;
