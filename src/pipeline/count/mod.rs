//! The count job.
