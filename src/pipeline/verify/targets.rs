//! What each path to verify is: a store, a shard, or another program's output.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::notation::MAX_FOLDER_DEPTH;
use crate::store::{Shard, names};

/// Paths, sorted by the check that each needs.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Targets {
    /// The stores that are named, and those within the folders that are.
    pub stores: Vec<PathBuf>,
    /// Shards named apart from their store.
    pub shards: Vec<PathBuf>,
    /// Files, folders and text. A folder may hold some of the stores.
    pub others: Vec<OsString>,
}

impl Targets {
    /// Sorts `arguments`.
    pub fn of(arguments: Vec<OsString>) -> Self {
        let mut targets = Self::default();
        for path in arguments.into_iter().map(PathBuf::from) {
            if names::is_bookkeeping(&path) {
                // `verify DIR/*` names two of them.
                targets.stores.push(folder_of(&path));
                targets.stores.dedup();
            } else if names::has_store(&path) {
                targets.stores.push(path);
            } else if Shard::is_at(&path) {
                targets.shards.push(path);
            } else {
                add_stores_within(&path, MAX_FOLDER_DEPTH, &mut targets.stores);
                targets.others.push(path.into());
            }
        }
        let is_in_a_store =
            |shard: &Path| names::is_shard(shard) && targets.stores.contains(&folder_of(shard));
        targets.shards.retain(|shard| !is_in_a_store(shard));
        targets
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().filter(|&folder| folder != Path::new("")).unwrap_or(Path::new(".")).to_owned()
}

/// A folder that cannot be listed is left to the reader of boards, which reports it.
fn add_stores_within(folder: &Path, depth: usize, stores: &mut Vec<PathBuf>) {
    let Some(depth) = depth.checked_sub(1) else { return };
    for path in names::list(folder).unwrap_or_default() {
        if names::is_hidden(&path) || !path.is_dir() {
            continue;
        }
        if names::has_store(&path) {
            stores.push(path);
        } else {
            add_stores_within(&path, depth, stores);
        }
    }
}
