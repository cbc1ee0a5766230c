//! The boards of a list of arguments, as one batch.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use super::source::Source;
use super::{Entry, Misfit, Notes, Origin, ReadOptions, Reader};
use crate::error::{Error, Result};

/// The boards of files, folders, standard input and literal text, in order.
///
/// A source that cannot be read is one entry, which holds the error. A file without boards is an
/// error if it was named, and is skipped if it was found in a folder.
pub struct Sources {
    waiting: std::vec::IntoIter<Source>,
    options: ReadOptions,
    /// The open source, and whether it may be skipped.
    current: Option<(Reader<'static>, bool)>,
    has_entries: bool,
    skipped: Vec<String>,
    notes: Notes,
}

impl Sources {
    /// The sources that `arguments` name.
    pub fn new(arguments: &[OsString], options: ReadOptions) -> Self {
        let waiting = Source::list(arguments).into_iter();
        Self {
            waiting,
            options,
            current: None,
            has_entries: false,
            skipped: Vec::new(),
            notes: Notes::default(),
        }
    }

    /// Leaves out what folders hold within `stores`. A folder that holds only stores is no error.
    pub fn outside(self, stores: &[PathBuf]) -> Self {
        let stores: HashSet<_> = stores.iter().map(PathBuf::as_path).collect();
        let is_stored = |source: &Source| matches!(source, Source::Member(path) if path.ancestors().any(|up| stores.contains(up)));
        let (stored, waiting): (Vec<_>, Vec<_>) = self.waiting.partition(is_stored);
        Self { waiting: waiting.into_iter(), has_entries: !stored.is_empty(), ..self }
    }

    /// The files skipped since the last call.
    pub fn take_skipped(&mut self) -> Vec<String> {
        std::mem::take(&mut self.skipped)
    }

    /// What was noticed in the sources that were read to their end.
    pub(crate) fn into_notes(self) -> Notes {
        self.notes
    }

    /// Why the latest entry is an error, if it is a list of numbers that does not fit its board.
    #[inline]
    pub(crate) fn take_misfit(&mut self) -> Option<Misfit> {
        self.current.as_mut()?.0.misfit.take()
    }

    /// Hands over, with their lines, the solutions that directly follow the latest board and have
    /// its size. They have passed the checker, and come several times faster than entries do.
    #[inline]
    pub(crate) fn skim(&mut self, take: impl FnMut(u64, &[u8]) -> Result<()>) -> Result<()> {
        self.current.as_mut().map_or(Ok(()), |(reader, _)| reader.parser.skim(take))
    }

    fn next_entry(&mut self) -> Option<Entry> {
        loop {
            if let Some((reader, may_skip)) = &mut self.current {
                match reader.next_entry() {
                    Some(entry) if *may_skip && reader.is_barren() => {
                        self.skipped.push(entry.origin.name().to_owned());
                    }
                    Some(entry) => return Some(entry),
                    None => self.notes.add(&reader.name, &reader.parser.found),
                }
                self.current = None;
            }
            let Some(source) = self.waiting.next() else { return self.all_skipped() };
            let (name, may_skip) = (source.name(), matches!(source, Source::Member(_)));
            match source.open(self.options) {
                Ok(reader) => self.current = Some((reader, may_skip)),
                Err(error) => {
                    return Some(Entry { origin: Origin::new(name.into(), 0), preset: Err(error) });
                }
            }
        }
    }

    fn all_skipped(&self) -> Option<Entry> {
        let name = self.skipped.first().filter(|_| !self.has_entries)?;
        let error = Error::invalid(format!("found no boards in {name} or any file beside it"));
        Some(Entry { origin: Origin::new(name.as_str().into(), 0), preset: Err(error) })
    }
}

impl Iterator for Sources {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let entry = self.next_entry();
        self.has_entries = true;
        entry
    }
}
