//! tar and zip archives, which are read as folders. NumPy's .npz and Excel's .xlsx are zip files.
//!
//! A folder is read in the order of its names, so the members wait in memory. All that one file
//! expands to counts against one limit, however its archives and compressed files nest.

use std::io::{self, Cursor, Read};
use std::path::Path;

use super::folder::{is_hidden, natural_order};
use super::unwrap::{Container, decompressed};
use super::{Kind, Source, Stream, workbook};
use crate::notation::limits::{MAX_ARCHIVE, MAX_ARCHIVE_DEPTH};
use crate::notation::read::syntax::label::names_a_figure;
use crate::notation::read::syntax::names::{ANSWER_NAMES, PUZZLE_NAMES, is_board_name};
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
    let mut unpacker = Unpacker { options: *options, held: 0, depth: 1 };
    let members = unpacker.members(name, container, input)?;
    if members.is_empty() { Err(io::Error::other("the archive has no files")) } else { Ok(members) }
}

pub struct Unpacker {
    options: ReadOptions,
    /// The bytes so far, and the archives that are open.
    held: u64,
    depth: usize,
}

impl Unpacker {
    fn members<'a>(
        &mut self,
        name: &str,
        kind: Container,
        mut input: Stream,
    ) -> io::Result<Vec<Source<'a>>> {
        let member = |path: &str, kind| Source::member(format!("{name}/{path}"), kind);
        let is_zip = kind == Container::Zip;
        let bytes = if is_zip { self.hold(&mut input, 0)? } else { Vec::new() };
        let mut files = if is_zip { self.unzip(&bytes)? } else { self.untar(input)? };
        // The workbook is opened only now that its parts are known to fit the limit.
        if is_zip && files.iter().any(|(path, _)| path == "xl/workbook.xml") {
            let sheets = workbook::sheets(&bytes, self)?.into_iter();
            return Ok(sheets.map(|(sheet, rows)| member(&sheet, Kind::Sheet(rows))).collect());
        }
        files.retain(|(path, _)| !Path::new(path).ancestors().any(is_hidden));
        files.sort_by(|(a, _), (b, _)| natural_order(a.as_ref(), b.as_ref()));
        self.choose_arrays(&mut files);
        let mut members = Vec::new();
        for (path, bytes) in files {
            let path = path.trim_start_matches("./");
            let (kind, mut input, is_compressed) = decompressed(Box::new(Cursor::new(bytes)))?;
            if !matches!(kind, Container::Tar | Container::Zip) {
                input =
                    if is_compressed { Box::new(Cursor::new(self.hold(input, 0)?)) } else { input };
                members.push(member(path, Kind::Stream(input)));
            } else if self.depth < MAX_ARCHIVE_DEPTH {
                self.depth += 1;
                members.extend(self.members(&format!("{name}/{path}"), kind, input)?);
                self.depth -= 1;
            } else {
                let message = format!("archives nest more than {MAX_ARCHIVE_DEPTH} deep");
                return Err(io::Error::other(message));
            }
        }
        Ok(members)
    }

    pub fn spend(&mut self, bytes: u64) -> io::Result<()> {
        self.held = self.held.saturating_add(bytes);
        let most = Bytes(MAX_ARCHIVE as u128);
        let refusal = || format!("an archive may expand to {most}; unpack it into a folder");
        (self.held <= MAX_ARCHIVE).then_some(()).ok_or_else(|| io::Error::other(refusal()))
    }

    /// Reads all of `input`, which claims to have `stated` bytes.
    fn hold(&mut self, input: impl Read, stated: u64) -> io::Result<Vec<u8>> {
        self.spend(stated.saturating_add(HEADER))?;
        let mut bytes = Vec::new();
        input.take(stated + MAX_ARCHIVE - self.held + 1).read_to_end(&mut bytes)?;
        let unstated = (bytes.len() as u64).checked_sub(stated);
        self.spend(unstated.ok_or_else(|| io::Error::other("the archive is cut short"))?)?;
        Ok(bytes)
    }

    fn untar(&mut self, input: Stream<'_>) -> io::Result<Files> {
        // The crate holds long names itself, so the stream is bounded as well.
        let mut archive = tar::Archive::new(input.take(MAX_ARCHIVE - self.held));
        let mut files = Vec::new();
        for entry in archive.entries()? {
            let entry = entry?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let (is_file, size) = (entry.header().entry_type().is_file(), entry.size());
            self.spend(path.len() as u64 + HEADER)?;
            files.extend(is_file.then_some((path, self.hold(entry, size)?)));
        }
        // A decompressor checks its checksum at the end.
        self.hold(archive.into_inner(), 0).map(|_| files)
    }

    fn unzip(&mut self, bytes: &[u8]) -> io::Result<Files> {
        let (mut archive, mut files) = (zip::ZipArchive::new(Cursor::new(bytes))?, Vec::new());
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let (path, is_file, size) = (file.name()?.into_owned(), file.is_file(), file.size());
            files.extend(is_file.then_some((path, self.hold(file, size)?)));
        }
        Ok(files)
    }

    /// The arrays of an .npz file are the fields of a record: their names say which are wanted.
    fn choose_arrays(&self, files: &mut Files) {
        let array = |path: &str| path.strip_suffix(".npy").map(str::to_lowercase);
        let names = Vec::from_iter(files.iter().filter_map(|(path, _)| array(path)));
        let has = |wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
        let field = [self.options.field.as_str()];
        let wanted: &[&str] = match self.options.take {
            _ if has(&field) => &field,
            Take::Puzzles if has(&PUZZLE_NAMES) && has(&ANSWER_NAMES) => &PUZZLE_NAMES,
            _ if has(&PUZZLE_NAMES) && has(&ANSWER_NAMES) => &ANSWER_NAMES,
            _ if !names.iter().any(|name| is_board_name(name)) => return,
            _ => {
                return files
                    .retain(|(path, _)| !array(path).is_some_and(|it| names_a_figure(&it)));
            }
        };
        files.retain(|(path, _)| array(path).is_some_and(|name| wanted.contains(&name.as_str())));
    }
}
