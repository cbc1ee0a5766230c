//! The solve job.
