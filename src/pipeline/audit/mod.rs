//! The audit job.
