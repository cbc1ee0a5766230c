//! What can be said of one line, without a look at its neighbours.

pub mod chess;
pub mod label;
pub mod list;
pub mod marks;
pub mod names;
pub mod numbers;
pub mod plain;
pub mod prose;
mod runs;
pub mod small;
pub mod words;
