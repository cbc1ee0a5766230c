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
// Without the command line, the code that serves only it is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod complete;
mod draw;
mod error;
mod evolve;
mod notation;
mod pipeline;
mod runtime;
mod search;
mod store;

pub use board::{Diagonal, Flaw, Preset, Solution, Square};
pub use complete::{Completion, Reason, Verdict};
pub use error::{Error, Result};
pub use evolve::{Chromosome, Genetic, Memetic};
pub use notation::{ReadOptions, Reader};
pub use pipeline::completion::{
    CompleteOptions, complete, count_completions, for_each_completion, random_preset,
    solvable_preset,
};
pub use pipeline::count::{count, count_unique};
pub use pipeline::enumerate::enumerate;
pub use pipeline::solve::{Answer, Attempt, Effort, Method, solve};
pub use pipeline::verify::{Fault, Verification, verify};
pub use runtime::{Control, Kernel, Part, Progress};
pub use search::solutions;
pub use store::{Format, Store, StoreSpec};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
