//! Weights on lines, which decide the structured boards that defeat both repair and search.
//!
//! A block of queens or a band of closed squares makes some diagonals scarce all over the board.
//! Search cannot see that, and random queens waste the scarce diagonals. Scaling finds how scarce
//! each line is. Its weights either prove that the queens cannot fit, or show repair where they do.

mod bound;
mod guided;
pub(super) mod lines;
pub(super) mod scaling;
#[cfg(test)]
mod tests;
pub(super) mod turn;
