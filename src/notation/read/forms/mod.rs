//! The forms of a board, one to a file. Each knows its own syntax, and nothing of its neighbours.

pub(super) mod cell;
pub(super) mod chess;
pub(super) mod comment;
pub(super) mod grid;
pub(super) mod grid_row;
pub(super) mod instance;
pub(super) mod label;
pub(super) mod list;
pub(super) mod members;
pub(super) mod names;
pub(super) mod numbers;
pub(super) mod numpy;
pub(super) mod object;
pub(super) mod plain;
pub(super) mod prose;
pub(super) mod rows;
pub(super) mod small;
pub(super) mod statement;
pub(super) mod table;
