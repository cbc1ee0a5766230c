//! Whether a store will fit on its disk.

use std::path::Path;

use crate::board::published;
use crate::error::{Error, Result};
use crate::store::{Format, Kind};

/// A share of a store, as a number of its tasks.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub tasks: usize,
    pub of: usize,
}

impl Share {
    /// About how many boards it stores.
    pub(super) fn boards(self, kind: Kind) -> u128 {
        let counts = published::estimate(kind.size.into());
        let all = if kind.stores_classes() { counts.unique } else { counts.all };
        all * self.tasks as u128 / self.of as u128
    }

    /// About how many bytes it takes. The bytes to a board are a line through those measured up
    /// to N = 19, and each of a task's two files wastes part of a disk block.
    fn bytes(self, kind: Kind) -> u128 {
        let size = u128::from(kind.size);
        let hundredths = match kind.format {
            Format::Text => 400 + 25 * size,
            Format::Packed => 28 + 5 * size,
        };
        self.boards(kind) * hundredths / 100 + 4096 * self.tasks as u128
    }

    /// Refuses a share if the disk of `folder` cannot take the `missing` tasks of it.
    pub(super) fn ensure_fits(
        self,
        missing: usize,
        kind: Kind,
        folder: &Path,
        reclaimable: u64,
    ) -> Result<()> {
        let packed = (kind.format == Format::Text)
            .then(|| self.bytes(Kind { format: Format::Packed, ..kind }));
        ensure_space(folder, Self { tasks: missing, ..self }.bytes(kind), reclaimable, packed)
    }
}

/// Refuses `needed` bytes if the disk of `folder`, which need not exist yet, has fewer.
pub(in crate::pipeline) fn ensure_space(
    folder: &Path,
    needed: u128,
    reclaimable: u64,
    packed: Option<u128>,
) -> Result<()> {
    let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    // A file system that will not say is left to refuse the writes itself.
    match fs4::available_space(existing).map(|free| free.saturating_add(reclaimable)) {
        Ok(available) if needed > available.into() => {
            Err(Error::NoSpace { path: folder.to_owned(), needed, available, packed })
        }
        _ => Ok(()),
    }
}
