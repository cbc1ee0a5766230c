//! Random presets, puzzles, and grading.

pub use crate::pipeline::grading::{Grade, Graded, Mistake, Paper, Response, grade, grade_papers};
pub use crate::pipeline::puzzles::{
    Puzzle, PuzzleSpec, Supply, difficulty, puzzles, random_preset, solvable_preset,
};
