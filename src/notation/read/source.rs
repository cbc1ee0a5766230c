//! Where boards come from: files, folders, standard input, or the argument itself.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{ReadOptions, Reader};
use crate::error::{Error, Result};
use crate::notation::limits::MAX_FOLDER_DEPTH;

/// One stream of boards.
#[derive(Debug)]
pub(super) enum Source {
    File(PathBuf),
    /// A file found in a folder, where logs and notes may lie beside the boards.
    Member(PathBuf),
    Stdin,
    /// The text itself, and the place of its argument if there are several.
    Text(String, Option<usize>),
    /// A folder that could not be listed, or holds no files.
    Unlisted(PathBuf, Error),
}

impl Source {
    /// The sources that command-line arguments name, in order.
    pub(super) fn list(arguments: &[OsString]) -> Vec<Self> {
        let mut sources = Vec::new();
        for (place, argument) in (1..).zip(arguments) {
            let (path, before) = (Path::new(argument), sources.len());
            match (argument.to_str(), fs::metadata(path)) {
                (Some("-"), _) => sources.push(Self::Stdin),
                (_, Ok(found)) if found.is_dir() => add_folder(path, 0, &mut sources),
                (Some(text), Err(_)) if !is_file_name(text) => {
                    sources.push(Self::Text(text.into(), (arguments.len() > 1).then_some(place)))
                }
                _ => sources.push(Self::File(path.to_owned())),
            }
            if sources.len() == before {
                let error = Error::invalid(format!("the folder {} has no files", path.display()));
                sources.push(Self::Unlisted(path.to_owned(), error));
            }
        }
        sources
    }

    /// What messages call this source.
    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Member(path) | Self::Unlisted(path, _) => {
                path.display().to_string()
            }
            Self::Stdin => "standard input".into(),
            Self::Text(_, None) => "argument".into(),
            Self::Text(_, Some(place)) => format!("argument#{place}"),
        }
    }

    pub(super) fn open(self, options: ReadOptions) -> Result<Reader<'static>> {
        let name = self.name();
        match self {
            Self::File(path) | Self::Member(path) => Reader::open(path, options),
            Self::Stdin => Ok(Reader::named(&name, io::stdin(), options)),
            Self::Text(text, _) => Ok(Reader::named(&name, io::Cursor::new(text), options)),
            Self::Unlisted(_, error) => Err(error),
        }
    }
}

/// Whether an argument that names nothing on disk was still meant as a file.
fn is_file_name(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(OsStr::to_str).unwrap_or("");
    let has_extension = extension.len() > 1
        && extension.chars().all(|letter| letter.is_ascii_alphanumeric())
        && extension.chars().any(|letter| letter.is_ascii_lowercase());
    let one_word = !text.contains([' ', '\t', '\n', ',', ';', '[', '(', '{']);
    let is_name = text.contains(char::is_alphabetic) || text.contains('/');
    let is_barren = || {
        let mut reader = Reader::new(text.as_bytes(), ReadOptions::new());
        reader.next();
        reader.is_barren()
    };
    has_extension || (one_word && is_name && is_barren())
}

fn add_folder(folder: &Path, depth: usize, sources: &mut Vec<Source>) {
    let names = if depth < MAX_FOLDER_DEPTH {
        let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name());
        fs::read_dir(folder).and_then(|entries| entries.map(name).collect::<io::Result<Vec<_>>>())
    } else {
        Err(io::Error::other(format!("folders nest more than {MAX_FOLDER_DEPTH} deep")))
    };
    let mut names = match names.map_err(Error::io("list", folder)) {
        Ok(names) => names,
        Err(error) => return sources.push(Source::Unlisted(folder.to_owned(), error)),
    };
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_by_cached_key(|name| (natural_key(name), name.clone()));
    for path in names.into_iter().map(|name| folder.join(name)) {
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => add_folder(&path, depth + 1, sources),
            // Reading a pipe or a device that happens to lie there could wait for ever.
            Ok(found) if !found.is_file() => {}
            _ => sources.push(Source::Member(path)),
        }
    }
}

/// Orders `part2` before `part10`, by padding every number to one width.
fn natural_key(name: &OsStr) -> Vec<u8> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let padding = if run[0].is_ascii_digit() { 32usize.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', padding).chain(run.iter().copied())
    });
    padded.collect()
}
