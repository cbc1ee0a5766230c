//! The walk through a folder.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::notation::limits::MAX_FOLDER_DEPTH;

/// All that lies within `folder` and is not hidden, in natural order. A subfolder is entered if
/// `enters` says so.
///
/// Links are followed, but each file and folder is met once, however many links lead to it.
pub fn walk_folder(folder: &Path, enters: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true);
    let mut walk = walk.sort_by(|a, b| natural_order(a.path(), b.path())).into_iter();
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A link to a folder above it has no error of the system, and nothing new.
                let error = error.into_io_error().filter(|_| path == folder || !is_hidden(&path));
                found.extend(error.map(|error| Err(Error::io("read", &path)(error))));
                continue;
            }
        };
        let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
        let is_new = (entry.depth() == 0 || !is_hidden(path))
            && seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        let is_too_deep = is_folder && entry.depth() == MAX_FOLDER_DEPTH;
        if is_folder && (!is_new || is_too_deep || !enters(path)) {
            walk.skip_current_dir();
        }
        if is_new && is_too_deep {
            let error = io::Error::other(format!("folders nest more than {MAX_FOLDER_DEPTH} deep"));
            found.push(Err(Error::io("list", path)(error)));
        } else if is_new && entry.depth() > 0 {
            found.push(Ok(entry.into_path()));
        }
    }
    found
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Puts `part2` before `part10`, in each part of the paths.
pub fn natural_order(a: &Path, b: &Path) -> Ordering {
    let compare =
        |(a, b): (&OsStr, &OsStr)| natord::compare(&a.to_string_lossy(), &b.to_string_lossy());
    a.iter().zip(b).map(compare).find(|order| order.is_ne()).unwrap_or(a.cmp(b))
}
