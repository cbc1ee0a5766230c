//! Pictures, as SVG: a board, a heat map of the squares, and the scores of a run.
//!
//! Each stands on a white card of its own, so it reads the same on a light page and a dark one.
//! Colours also differ in lightness, so they survive printing in grey.

mod board;
mod canvas;
mod frame;
mod heat_map;
mod marks;
mod plot;

pub(crate) use board::board_svg;
pub(crate) use heat_map::heat_map_svg;
pub use plot::Plot;
