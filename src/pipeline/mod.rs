//! Where searches, stores and notation meet: one module for each job that a command does.

pub(crate) mod audit;
pub(crate) mod completion;
pub(crate) mod count;
pub(crate) mod enumerate;
pub(crate) mod lookup;
pub(crate) mod merge;
pub(crate) mod read;
mod runs;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod verify;
