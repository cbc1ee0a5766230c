//! The one place where files are mapped into memory.
//!
//! # Contract
//!
//! A mapping is sound while nobody changes or shortens the file. This crate never does: a file
//! gets its name only when it is whole, and is replaced or removed only by name, which leaves a
//! mapping with the old bytes. Another program that edits a store while it is read breaks the
//! contract, as it would for any reader that maps.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::path::Path;

use memmap2::Mmap;

use crate::error::{Error, Result};

pub(super) fn map(path: &Path) -> Result<Mmap> {
    let mapped = fs::metadata(path).and_then(|metadata| {
        // Opening a named pipe would wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // SAFETY: the file does not change while it is mapped, by the contract above.
        unsafe { Mmap::map(&File::open(path)?) }
    });
    mapped.map_err(Error::io("read", path))
}
