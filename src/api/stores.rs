//! Writing and reading stores.

pub use crate::pipeline::enumerate::{Existing, Timings, Written, enumerate, enumerate_with};
pub use crate::pipeline::merge::merge_stores;
pub use crate::pipeline::ranks::Ranks;
pub use crate::store::{Format, Store, StoreSpec};
