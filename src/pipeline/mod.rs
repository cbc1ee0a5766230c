//! Where searches, stores and notation meet: one module for each job.

pub(crate) mod completion;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod grading;
pub(crate) mod lookup;
pub(crate) mod merge;
mod parts;
pub(crate) mod puzzles;
mod random_access;
pub(crate) mod ranks;
mod read;
mod runs;
pub(crate) mod solve;
mod sorted;
pub(crate) mod stats;
pub(crate) mod verify;
pub(crate) mod write;
pub(crate) mod writer;
