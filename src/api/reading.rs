//! Reading boards, and checking files of them.

pub use crate::notation::{Entry, Lookalikes, Origin, ReadOptions, Reader, Sources};
pub use crate::pipeline::verify::{
    Fault, FileReport, FileVerdict, Targets, Verification, verify, verify_files, verify_shards,
};
