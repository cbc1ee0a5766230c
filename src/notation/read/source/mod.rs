//! Where boards come from, and how the bytes of a file become text or typed rows.

mod archive;
mod folder;
mod npy;
mod text;
mod unwrap;
mod workbook;

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

pub use folder::walk_folder;
pub use text::Text;

use super::ReadOptions;
use super::segment::{Segment, Segmenter, Segments};
use crate::error::{Error, Result};
use unwrap::Container;

type Stream<'a> = Box<dyn Read + Send + 'a>;

/// A file, a folder or a stream, not yet opened.
pub struct Source<'a> {
    pub(super) name: String,
    /// Whether it was found in a folder or an archive, where logs may lie beside the boards.
    pub(super) is_member: bool,
    kind: Kind<'a>,
}

enum Kind<'a> {
    /// With the folders within it that are left out.
    Path(PathBuf, HashSet<PathBuf>),
    Stream(Stream<'a>),
    Sheet(Vec<Segment>),
    Failed(Error),
}

pub(super) enum Opened<'a> {
    File(Segments<'a>),
    /// A folder or an archive.
    Members(Vec<Source<'a>>),
}

impl<'a> Source<'a> {
    /// A file, or a folder with all that it holds.
    pub fn path(path: impl AsRef<Path>) -> Self {
        Self::path_without(path.as_ref(), HashSet::new())
    }

    /// A stream, and what messages call it. It needs no buffer around it.
    pub fn stream(name: &str, input: impl Read + Send + 'a) -> Self {
        Self { name: name.to_owned(), is_member: false, kind: Kind::Stream(Box::new(input)) }
    }

    pub(crate) fn path_without(path: &Path, left_out: HashSet<PathBuf>) -> Self {
        let name = path.display().to_string();
        Self { name, is_member: false, kind: Kind::Path(path.to_owned(), left_out) }
    }

    pub(super) fn leaves_out_folders(&self) -> bool {
        matches!(&self.kind, Kind::Path(_, left_out) if !left_out.is_empty())
    }

    pub(super) fn open(self, options: &ReadOptions) -> Result<Opened<'a>> {
        let failed = || Error::io("read", Path::new(&self.name));
        let input = match self.kind {
            Kind::Path(path, left_out) if path.is_dir() => return list(&path, &left_out),
            Kind::Path(path, _) => Box::new(File::open(path).map_err(failed())?),
            Kind::Stream(input) => input,
            Kind::Sheet(rows) => return Ok(Opened::File(Segments::of(rows))),
            Kind::Failed(error) => return Err(error),
        };
        let (container, input, is_compressed) = unwrap::decompressed(input).map_err(failed())?;
        Ok(match container {
            Container::Text(encoding) => {
                let text = Text::new(unwrap::utf8(input, encoding), is_compressed);
                Opened::File(Segments::Text(Segmenter::new(text)))
            }
            Container::Npy => {
                Opened::File(Segments::Typed(Box::new(npy::Arrays::new(input, is_compressed))))
            }
            Container::Tar | Container::Zip => {
                let members = archive::members(&self.name, container, input, options);
                Opened::Members(members.map_err(failed())?)
            }
        })
    }

    fn member(name: String, kind: Kind<'a>) -> Self {
        Self { name, is_member: true, kind }
    }

    fn held(name: String, bytes: Vec<u8>) -> Self {
        Self::member(name, Kind::Stream(Box::new(Cursor::new(bytes))))
    }
}

fn list<'a>(folder: &Path, left_out: &HashSet<PathBuf>) -> Result<Opened<'a>> {
    let source = |found: Result<PathBuf>| match found {
        Ok(path) => path.is_file().then(|| Source { is_member: true, ..Source::path(path) }),
        Err(error) => Some(Source::member(folder.display().to_string(), Kind::Failed(error))),
    };
    let walked = walk_folder(folder, |within| !left_out.contains(within));
    let files: Vec<_> = walked.into_iter().filter_map(source).collect();
    if files.is_empty() && left_out.is_empty() {
        return Err(Error::invalid(format!("the folder {} has no files", folder.display())));
    }
    Ok(Opened::Members(files))
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
