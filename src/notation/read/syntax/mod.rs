//! What can be said of one line, without a look at its neighbours.

pub mod label;
pub mod list;
pub mod marks;
pub mod names;
pub mod plain;
pub mod prose;
pub mod runs;
pub mod small;
pub mod tokens;
pub mod words;
