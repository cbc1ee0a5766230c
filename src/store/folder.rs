//! A folder while a store is written into it: the lock, what can be kept, and the manifest.
//!
//! A run marks the folder unfinished before it changes anything, and clears the mark after the
//! manifest is durable. Between the two, any crash leaves whole shards that the next run keeps.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::names::{self, LOCK, MANIFEST, UNFINISHED};
use super::{Manifest, Prefix, Shard, ShardEntry, Store, StoreSpec};
use crate::error::{Error, Result};
use crate::runtime::{Control, durable, ordered_map};

/// A folder that this process alone may write.
pub(crate) struct Folder {
    path: PathBuf,
    spec: StoreSpec,
    shards: BTreeMap<Prefix, ShardEntry>,
    /// Files of the store that cannot be kept.
    obsolete: Vec<PathBuf>,
    _lock: File,
}

impl Folder {
    /// Locks `path` for the store `spec`, whose shards have the ascending `prefixes`, and finds
    /// the sound ones that are already there. Nothing is changed yet.
    ///
    /// With `force`, any store there is to be replaced, except an unfinished run of this one.
    pub(crate) fn claim(
        path: &Path,
        spec: StoreSpec,
        prefixes: &[Prefix],
        force: bool,
        control: &Control,
    ) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::io("create", path))?;
        let lock_path = path.join(LOCK);
        let lock = File::options().create(true).append(true).open(&lock_path);
        let lock = lock.map_err(Error::io("write in", path))?;
        durable::lock(&lock, path)?;

        let occupied = |holds: String| Error::Occupied {
            path: path.to_owned(),
            holds,
            advice: "choose another folder, or replace it by enumerate --force",
        };
        let unfinished = path.join(UNFINISHED).exists();
        let claim = path.join(if unfinished { UNFINISHED } else { MANIFEST });
        let (keep, known) = match claim.exists().then(|| Manifest::read(&claim)) {
            Some(Ok(manifest)) if manifest.spec == spec => (unfinished || !force, true),
            _ if force => (false, false),
            Some(Ok(manifest)) => {
                return Err(occupied(format!("another store ({})", manifest.spec)));
            }
            Some(Err(Error::Damaged { .. })) | None => (true, false),
            Some(Err(error)) => return Err(error),
        };

        let mut files = names::list(path)?;
        files.retain(|file| names::is_shard(file) || names::is_shard_draft(file));
        let sound = |file: &Path| {
            let shard = Shard::open(file).ok().filter(|shard| {
                let header = shard.header();
                header.kind == spec.kind
                    && file.ends_with(header.file_name())
                    && prefixes.binary_search(&header.prefix).is_ok()
            })?;
            shard.check_frames().ok().map(|()| shard.entry().clone())
        };
        let (mut shards, mut obsolete) = (BTreeMap::new(), Vec::new());
        ordered_map(
            control,
            files,
            |file| (keep.then(|| sound(&file)).flatten(), file),
            |(entry, file)| {
                match entry {
                    Some(entry) => drop(shards.insert(entry.prefix.clone(), entry)),
                    // With no manifest to say whose it is, it may be all that is left of another store.
                    None if keep && !known && names::is_shard(&file) => {
                        return Err(occupied(format!(
                            "{}, which is no sound shard of this store",
                            file.display()
                        )));
                    }
                    None => obsolete.push(file),
                }
                Ok(())
            },
        )?;
        Ok(Self { path: path.to_owned(), spec, shards, obsolete, _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The shards that are done.
    pub(crate) fn shards(&self) -> &BTreeMap<Prefix, ShardEntry> {
        &self.shards
    }

    /// The bytes that `begin` will free.
    pub(crate) fn reclaimable(&self) -> u64 {
        self.obsolete.iter().filter_map(|file| fs::metadata(file).ok()).map(|file| file.len()).sum()
    }

    /// Marks the store unfinished, and removes what cannot be kept.
    pub(crate) fn begin(&mut self) -> Result<()> {
        let mark = Manifest { spec: self.spec, shards: Vec::new() };
        let mut remove_obsolete = || self.obsolete.drain(..).try_for_each(|file| remove(&file));
        match mark.write(&self.path.join(UNFINISHED)) {
            // A disk too full for the mark gets room first. A store that lacks shards is no less
            // plainly broken.
            Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::StorageFull => {
                remove_obsolete()?;
                mark.write(&self.path.join(UNFINISHED))?;
            }
            marked => marked.and_then(|()| remove_obsolete())?,
        }
        remove(&self.path.join(MANIFEST))
    }

    /// Records a shard, which must be committed before `finish`.
    pub(crate) fn add(&mut self, entry: ShardEntry) {
        self.shards.insert(entry.prefix.clone(), entry);
    }

    /// Writes the manifest, after the shards' names are durable, and clears the mark.
    pub(crate) fn finish(self) -> Result<Store> {
        durable::sync_folder(&self.path)?;
        let manifest = Manifest { spec: self.spec, shards: self.shards.into_values().collect() };
        manifest.write(&self.path.join(MANIFEST))?;
        remove(&self.path.join(UNFINISHED))?;
        durable::sync_folder(&self.path)?;
        Ok(Store::new(&self.path, manifest))
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Error::io("remove", path)(error))
        }
        _ => Ok(()),
    }
}
