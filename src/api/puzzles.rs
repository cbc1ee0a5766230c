//! Random presets and puzzles.

pub use crate::pipeline::puzzles::{
    Puzzle, PuzzleSpec, Supply, difficulty, puzzles, random_preset, solvable_preset,
};
