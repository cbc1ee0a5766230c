//! Counting.

pub use crate::count::CountMethod;
pub use crate::pipeline::count::{
    Count, CountJob, count, count_unique, is_count_file, merge_counts,
};
