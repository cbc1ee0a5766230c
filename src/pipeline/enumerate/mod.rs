//! Writing a store.

pub(super) mod layout;
pub(super) mod space;
mod stages;

use std::path::Path;

pub use stages::Timings;

use crate::error::Result;
use crate::runtime::Control;
use crate::store::{Folder, Store, StoreSpec};
use layout::Task;
use space::Share;

/// Searches for the solutions that `spec` asks for, and writes them as a store in `folder`.
///
/// Called again, it keeps the sound shards and writes the rest, so it resumes an interrupted run
/// and mends a damaged store. It refuses a folder that holds another store or has another writer,
/// and a store that would not fit on the disk.
///
/// ```
/// use queenside::{Control, StoreSpec};
///
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path().join("q10");
/// let store = queenside::enumerate(&folder, StoreSpec::new(10)?, &Control::new())?;
/// assert_eq!(store.len(), 724);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn enumerate(folder: impl AsRef<Path>, spec: StoreSpec, control: &Control) -> Result<Store> {
    enumerate_with(folder, spec, Existing::Resume, control).map(|written| written.store)
}

/// What becomes of a store that the folder already holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// The same store is finished or mended, and another is refused.
    Resume,
    /// It is replaced, unless it is an unfinished run of the same store. Other files stay.
    Replace,
}

/// A store, and what writing it took.
#[derive(Debug)]
#[non_exhaustive]
pub struct Written {
    /// The finished store.
    pub store: Store,
    /// How many of its shards were there from an earlier run.
    pub kept_shards: usize,
    /// The time in each stage.
    pub timings: Timings,
}

/// As [`enumerate`], but it can replace a store, and it says what it did.
pub fn enumerate_with(
    folder: impl AsRef<Path>,
    spec: StoreSpec,
    existing: Existing,
    control: &Control,
) -> Result<Written> {
    let (path, force) = (folder.as_ref(), existing == Existing::Replace);
    control.kernel()?;
    let all = layout::all_tasks(spec.kind);
    let own = layout::tasks_of(spec, &all);
    let share = Share { tasks: own.clone().count(), of: all.len() };
    if !path.exists() {
        share.ensure_fits(share.tasks, spec.kind, path, 0)?;
    }

    let mut folder = Folder::claim(path, spec, &layout::prefixes(own.clone()), force, control)?;
    let kept = folder.shards().len();
    let is_missing = |task: &&Task| {
        std::iter::once(&task.prefix)
            .chain(&task.mirror)
            .any(|prefix| !folder.shards().contains_key(prefix))
    };
    let missing: Vec<_> = own.filter(is_missing).collect();
    share.ensure_fits(missing.len(), spec.kind, path, folder.reclaimable())?;

    folder.begin()?;
    let expected = u64::try_from(share.boards(spec.kind)).unwrap_or(u64::MAX);
    let timings = stages::write(&mut folder, spec.kind, &missing, expected, control)?;
    Ok(Written { store: folder.finish()?, kept_shards: kept, timings })
}
