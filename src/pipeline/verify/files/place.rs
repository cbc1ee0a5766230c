//! Where a board was read, in one word.

use std::sync::Arc;

use crate::error::{Result, ensure_within};
use crate::notation::Origin;

const LINE_BITS: u32 = 40;

/// A file's number and a line. Places are ordered as they were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(pub u64);

/// The names of the files, in the order of reading.
#[derive(Default)]
pub(super) struct Files(Vec<Arc<str>>);

impl Files {
    #[inline]
    pub(super) fn place(&mut self, origin: &Origin) -> Result<Place> {
        if !self.0.last().is_some_and(|last| Arc::ptr_eq(last, origin.shared_name())) {
            self.0.push(origin.shared_name().clone());
            ensure_within("the number of files", self.count(), 1..=1u64 << (64 - LINE_BITS))?;
        }
        Ok(self.line_of_latest(origin.line))
    }

    #[inline]
    pub(super) fn line_of_latest(&self, line: u64) -> Place {
        Place(((self.count() - 1) << LINE_BITS) | (line % (1 << LINE_BITS)))
    }

    pub(super) fn origin(&self, Place(word): Place) -> Origin {
        Origin::new(self.0[(word >> LINE_BITS) as usize].clone(), word % (1 << LINE_BITS))
    }

    pub(super) fn count(&self) -> u64 {
        self.0.len() as u64
    }
}
