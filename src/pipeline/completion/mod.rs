//! The completion job.
