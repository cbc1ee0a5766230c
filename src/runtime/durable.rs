//! Files that are whole or absent after a crash: write under another name, sync, rename.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// The name that a file has while it is written.
pub(crate) fn draft_path(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".tmp");
    name.into()
}

/// A file on its way to its name. Dropped before `commit`, it is removed.
pub(crate) struct Draft {
    file: File,
    draft: PathBuf,
    path: PathBuf,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let draft = draft_path(path);
        // A draft left by a crash is unlinked, so that a link in its place is never followed.
        let _ = fs::remove_file(&draft);
        let file = File::create_new(&draft).map_err(Error::io("create", &draft))?;
        Ok(Self { file, draft, path: path.to_owned() })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(Error::io("write", &self.draft))
    }

    /// Syncs the bytes and gives the file its name. `sync_folder` makes that name durable.
    pub(crate) fn commit(self) -> Result<()> {
        self.file.sync_data().map_err(Error::io("write", &self.draft))?;
        fs::rename(&self.draft, &self.path).map_err(Error::io("create", &self.path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.draft);
    }
}

/// Replaces the file at `path` with `bytes`, in one durable step.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write(bytes)?;
    draft.commit()?;
    sync_folder(path.parent().filter(|parent| parent != &Path::new("")).unwrap_or(Path::new(".")))
}

/// Makes the names in a folder durable, where the system has a call for that.
pub(crate) fn sync_folder(folder: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(folder).and_then(|file| file.sync_all()).map_err(Error::io("sync", folder))?;
    }
    Ok(())
}

/// Takes the writer's lock on `file`, which stands for `path`. It ends when the file is closed.
///
/// Some cluster file systems have no locks. There the write goes ahead without one.
pub(crate) fn lock(file: &File, path: &Path) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Locked { path: path.to_owned() }),
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
            Err(Error::io("lock", path)(error))
        }
        _ => Ok(()),
    }
}
