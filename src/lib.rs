//! Enumerate, verify, count and complete N-Queens solutions.
#![allow(dead_code, unused_imports)]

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
