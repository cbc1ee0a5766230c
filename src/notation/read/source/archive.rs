//! tar and zip archives, which are read as folders. NumPy's .npz and Excel's .xlsx are zip files.
//!
//! A folder is read in the order of its names, so the members wait in memory. All that one file
//! expands to counts against one limit, however its archives and compressed files nest.

use std::io::{self, Cursor, Read};
use std::path::{Component, Path};

use super::folder::{is_hidden, natural_order};
use super::unwrap::{Container, decompressed};
use super::{Kind, Source, Stream, workbook};
use crate::notation::limits::{MAX_ARCHIVE, MAX_ARCHIVE_DEPTH};
use crate::notation::read::syntax::names::{ANSWER_NAMES, PUZZLE_NAMES};
use crate::notation::read::{ReadOptions, Take};
use crate::words::Bytes;

/// What a member costs beside its bytes, as in a tar archive.
const HEADER: u64 = 512;

type Files = Vec<(String, Vec<u8>)>;

/// The files within the archive called `name`, and within any archives in it.
pub fn members<'a>(
    name: &str,
    container: Container,
    input: Stream<'_>,
    options: &ReadOptions,
) -> io::Result<Vec<Source<'a>>> {
    let mut unpacker = Unpacker { options, room: Room(MAX_ARCHIVE as u64), members: Vec::new() };
    unpacker.add_archive(name, container, input, 1)?;
    if unpacker.members.is_empty() {
        return Err(io::Error::other("the archive has no files"));
    }
    Ok(unpacker.members)
}

/// The bytes that may still be held.
pub struct Room(u64);

impl Room {
    pub fn spend(&mut self, bytes: u64) -> io::Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| {
            let most = Bytes(MAX_ARCHIVE as u128);
            io::Error::other(format!("an archive may expand to {most}; unpack it into a folder"))
        })?;
        Ok(())
    }

    /// Reads all of `input`, which claims to have `stated` bytes.
    fn hold(&mut self, input: impl Read, stated: u64) -> io::Result<Vec<u8>> {
        self.spend(stated.saturating_add(HEADER))?;
        let mut bytes = Vec::new();
        input.take(stated + self.0 + 1).read_to_end(&mut bytes)?;
        let unstated = (bytes.len() as u64).checked_sub(stated);
        self.spend(unstated.ok_or_else(|| io::Error::other("the archive is cut short"))?)?;
        Ok(bytes)
    }
}

struct Unpacker<'a, 'o> {
    options: &'o ReadOptions,
    room: Room,
    members: Vec<Source<'a>>,
}

impl Unpacker<'_, '_> {
    fn add_archive(
        &mut self,
        name: &str,
        container: Container,
        input: Stream<'_>,
        depth: usize,
    ) -> io::Result<()> {
        if depth > MAX_ARCHIVE_DEPTH {
            let message = format!("archives nest more than {MAX_ARCHIVE_DEPTH} deep");
            return Err(io::Error::other(message));
        }
        let mut files = if container == Container::Tar {
            self.untar(input)?
        } else {
            let bytes = self.room.hold(input, 0)?;
            let files = self.unzip(&bytes)?;
            // The workbook is opened only now that its parts are known to fit the limit.
            if files.iter().any(|(path, _)| path == "xl/workbook.xml") {
                drop(files);
                for (sheet, rows) in workbook::sheets(&bytes, &mut self.room)? {
                    self.members.push(Source::member(format!("{name}/{sheet}"), Kind::Sheet(rows)));
                }
                return Ok(());
            }
            files
        };
        files.retain(|(path, _)| !Path::new(path).ancestors().any(is_hidden));
        files.sort_by(|(a, _), (b, _)| {
            let orders = parts(a).zip(parts(b)).map(|(a, b)| natural_order(a, b));
            orders.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then).then(a.cmp(b))
        });
        self.choose_arrays(&mut files);
        for (path, bytes) in files {
            let name = format!("{name}/{}", path.trim_start_matches("./"));
            match decompressed(Box::new(Cursor::new(bytes)))? {
                (within @ (Container::Tar | Container::Zip), input, _) => {
                    self.add_archive(&name, within, input, depth + 1)?;
                }
                (_, input, true) => {
                    self.members.push(Source::held(name, self.room.hold(input, 0)?))
                }
                (_, input, false) => self.members.push(Source::member(name, Kind::Stream(input))),
            }
        }
        Ok(())
    }

    fn untar(&mut self, input: Stream<'_>) -> io::Result<Files> {
        // The crate holds long names itself, so the stream is bounded as well.
        let mut archive = tar::Archive::new(input.take(self.room.0));
        let mut files = Vec::new();
        for entry in archive.entries()? {
            let entry = entry?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let (is_file, size) = (entry.header().entry_type().is_file(), entry.size());
            self.room.spend(path.len() as u64 + HEADER)?;
            let bytes = self.room.hold(entry, size)?;
            files.extend(is_file.then_some((path, bytes)));
        }
        // A decompressor checks its checksum at the end.
        self.room.hold(archive.into_inner(), 0)?;
        Ok(files)
    }

    fn unzip(&mut self, bytes: &[u8]) -> io::Result<Files> {
        let (mut archive, mut files) = (zip::ZipArchive::new(Cursor::new(bytes))?, Vec::new());
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let (path, is_file, size) = (file.name()?.into_owned(), file.is_file(), file.size());
            let bytes = self.room.hold(file, size)?;
            files.extend(is_file.then_some((path, bytes)));
        }
        Ok(files)
    }

    /// The arrays of an .npz file are the fields of a record: one name may say which is wanted.
    fn choose_arrays(&self, files: &mut Files) {
        let is_named = |path: &str, names: &[&str]| {
            path.strip_suffix(".npy").is_some_and(|name| names.contains(&&*name.to_lowercase()))
        };
        let has = |names: &[&str]| files.iter().any(|(path, _)| is_named(path, names));
        let field = [self.options.field.as_str()];
        let wanted: &[&str] = match self.options.take {
            _ if has(&field) => &field,
            _ if !has(&PUZZLE_NAMES) || !has(&ANSWER_NAMES) => return,
            Take::Puzzles => &PUZZLE_NAMES,
            Take::Boards | Take::Answers => &ANSWER_NAMES,
        };
        files.retain(|(path, _)| is_named(path, wanted));
    }
}

fn parts(path: &str) -> impl Iterator<Item = &std::ffi::OsStr> {
    Path::new(path).components().filter(|part| *part != Component::CurDir).map(Component::as_os_str)
}
