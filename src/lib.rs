//! Enumerate, verify, count and complete N-Queens solutions.
//!
//! A board is its Y-coordinate string: for each column from the left, the row of its queen, from 0
//! at the top. `_` is an empty column.
//!
//! | to | call |
//! |---|---|
//! | iterate over the solutions of a size | [`solutions`] |
//! | count them | [`count`], [`count_unique`]; in parts, [`CountJob`] and [`merge_counts`] |
//! | estimate a count past exact reach | [`estimate`] |
//! | find one | [`solve`], [`Solver`], [`construct`], [`Backtracking`] |
//! | read boards, in any notation | [`Reader`], or `parse` for one [`Preset`] or [`Solution`] |
//! | write or draw them | [`Writer`] |
//! | turn them | [`Symmetry`], [`Solution::canonical`], [`Preset::canonical`] |
//! | check another program's solutions | [`verify`], [`FileCheck`] |
//! | complete a preset, or prove it impossible | [`complete`], [`count_completions`], [`for_each_completion`]; in batches and with proofs, [`Completer`] |
//! | draw presets and puzzles, and grade answers | [`random_preset`], [`solvable_preset`], [`puzzles`], [`difficulty`], [`grade`] |
//! | write and check a store | [`enumerate`], [`convert`], [`merge_stores`], [`verify`] |
//! | read, sample and query it | [`Store`] |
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
//! The library never prints or exits. Calls that work on many threads take a [`Control`], which
//! can also cancel them or time them out, and every failure is an [`Error`]. The default feature
//! `cli` builds the `queenside` command; turn it off to leave out the crates that only it needs.

// First, because it defines the macros that compile functions for an instruction set.
#[macro_use]
mod runtime;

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

pub use board::{Batch, Completions, Diagonal, Flaw, MAX_SIZE, Preset, Solution, Square, Symmetry};
pub use complete::{Completion, CompletionCount, Construction, Reason, Verdict, construct};
pub use count::CountMethod;
pub use draw::Plot;
pub use error::{Error, Result};
pub use evolve::{Chromosome, Generation, Genetic, Memetic};
pub use notation::{
    Content, Entry, Event, Misfit, Origin, ReadOptions, Reader, Setting, Skip, Skips, Source, Take,
};
pub use notation::{Form, NoBoard};
pub use pipeline::completion::{
    CompleteOptions, Completer, Question, complete, count_completions, for_each_completion,
};
pub use pipeline::count::{Count, CountJob, count, count_unique, is_count_file, merge_counts};
pub use pipeline::estimate::{Estimate, EstimateOptions, estimate};
pub use pipeline::grading::{Grade, Graded, Mistake, Paper, Response, grade, grade_papers};
pub use pipeline::lookup::Listed;
pub use pipeline::merge::merge_stores;
pub use pipeline::puzzles::{
    Puzzle, PuzzleSpec, Supply, difficulty, puzzles, random_preset, solvable_preset,
};
pub use pipeline::ranks::Ranks;
pub use pipeline::solve::{Answer, Attempt, Backtracking, Effort, Method, Runs, Solver, solve};
pub use pipeline::stats::{Stats, completion_stats};
pub use pipeline::verify::{
    Cause, Fault, FileCheck, FileFaults, FileReport, FileVerdict, Pattern, SizeReport, Targets,
    Verification, verify, verify_shards,
};
pub use pipeline::write::{Existing, Timings, Written, convert, enumerate, enumerate_with};
pub use pipeline::writer::{WriteOptions, Writer};
pub use runtime::{Control, Kernel, Part, Progress};
pub use search::backtrack::{Move, Stop};
pub use search::solutions;
pub use store::{Format, Store, StoreSpec};
pub use words::Bytes;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
