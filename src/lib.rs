//! Enumerate, verify, count and complete N-Queens solutions.
//!
//! A board is its Y-coordinate string: for each column from the left, the row of its queen, from 0
//! at the top. `_` is an empty column.
//!
//! | to | call |
//! |---|---|
//! | iterate over the solutions of a size | [`solutions`] |
//! | count them | [`count`], [`count_unique`] |
//! | find one | [`solve`] |
//! | read presets, in any notation | [`Reader`], or `parse` for one [`Preset`] |
//! | complete a preset, or prove it impossible | [`complete`], [`count_completions`], [`for_each_completion`] |
//! | draw a preset at random | [`random_preset`], [`solvable_preset`] |
//! | write, check and query a store | [`enumerate`], [`verify`], [`Store`] |
//!
//! ```
//! use queenside::{CompleteOptions, Control, Preset, Store, StoreSpec, Verdict};
//!
//! let control = Control::new();
//! assert_eq!(queenside::count(10, &control)?, 724);
//!
//! let preset: Preset = "_ 4 _ 3 _ _ _ _".parse()?;
//! let completion = queenside::complete(&preset, &CompleteOptions::new(), &control)?;
//! assert!(matches!(completion.verdict, Verdict::Solved(_)));
//!
//! # let scratch = tempfile::tempdir().unwrap();
//! # let folder = scratch.path().join("q8");
//! queenside::enumerate(&folder, StoreSpec::new(8)?, &control)?;
//! assert!(queenside::verify(&folder, &control)?.is_complete());
//! assert_eq!(Store::open(&folder)?.count_completions(&preset, &control)?, 2);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! The library never prints or exits. Long calls take a [`Control`], and every failure is an
//! [`Error`]. The default feature `cli` builds the `queenside` command; turn it off to leave out
//! the crates that only the command needs.

// First, because it defines the macros that compile functions for an instruction set.
#[macro_use]
mod runtime;

mod api;
mod board;
mod complete;
mod count;
mod draw;
mod error;
mod evolve;
mod notation;
mod pipeline;
mod puzzle;
mod search;
mod store;
mod words;

pub use api::*;
pub use board::{Batch, Completions, Diagonal, Flaw, MAX_SIZE, Preset, Solution, Square, Symmetry};
pub use draw::Plot;
pub use error::{Error, Result};
pub use evolve::{Chromosome, Generation, Genetic, Memetic};
pub use pipeline::lookup::Listed;
pub use pipeline::solve::{Answer, Attempt, Backtracking, Effort, Method, Runs, Solver, solve};
pub use pipeline::stats::{Stats, completion_stats};
pub use runtime::{Control, Kernel, Part, Progress};
pub use search::backtrack::{Move, Stop};
pub use search::solutions;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
