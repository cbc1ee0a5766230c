//! Writing and reading stores.

pub use crate::pipeline::merge::merge_stores;
pub use crate::pipeline::ranks::Ranks;
pub use crate::pipeline::write::{Existing, Timings, Written, convert, enumerate, enumerate_with};
pub use crate::store::{Format, Store, StoreSpec};
