//! Reading boards, and checking files of them.

pub use crate::notation::{
    Content, Entry, Event, Misfit, Origin, ReadOptions, Reader, Setting, Skip, Skips, Source, Take,
};
pub use crate::pipeline::verify::{
    Cause, Fault, FileCheck, FileFaults, FileReport, FileVerdict, Pattern, SizeReport, Targets,
    Verification, verify, verify_shards,
};
