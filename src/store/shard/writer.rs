//! Writing a shard, from its first frame or from its last.

use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::{HEADER_FRAME, Header, INDEX_FRAME, Index, skippable};
use crate::error::{Error, Result};
use crate::runtime::durable::Draft;
use crate::runtime::record::{self, Record};
use crate::store::{Frame, ShardEntry};

/// Frames that arrive backwards wait in memory up to this size, and in a nameless file past it.
const SPOOL_BYTES: usize = 8 << 20;

pub(crate) struct ShardWriter {
    header: Header,
    header_bytes: usize,
    index: Index,
    draft: Draft,
    folder: PathBuf,
    /// The frames so far, when they arrive last first.
    spool: Option<SpooledTempFile>,
}

impl ShardWriter {
    /// Begins a shard in `folder`. If `backwards`, each run of frames precedes the run before it.
    pub(crate) fn create(folder: &Path, header: Header, backwards: bool) -> Result<Self> {
        let mut draft = Draft::create(&folder.join(header.file_name()))?;
        let head = skippable(HEADER_FRAME, &header.seal());
        draft.write(&head)?;
        let spool = backwards.then(|| tempfile::spooled_tempfile_in(SPOOL_BYTES, folder));
        let (index, folder) = (Index::default(), folder.to_owned());
        Ok(Self { header, header_bytes: head.len(), index, draft, folder, spool })
    }

    /// Adds a run of ascending frames.
    pub(crate) fn add(&mut self, mut frames: Vec<Frame>) -> Result<()> {
        if self.spool.is_some() {
            frames.reverse();
        }
        for Frame { entry, bytes } in frames {
            match &mut self.spool {
                Some(spool) => {
                    spool.write_all(&bytes).map_err(Error::io("write in", &self.folder))?
                }
                None => self.draft.write(&bytes)?,
            }
            self.index.0.push(entry);
        }
        Ok(())
    }

    /// The whole shard, still to be committed, and its line in the manifest.
    pub(crate) fn finish(mut self) -> Result<(Draft, ShardEntry)> {
        let frame_bytes: u64 = self.index.0.iter().map(|frame| u64::from(frame.bytes)).sum();
        if let Some(mut spool) = self.spool {
            self.index.0.reverse();
            let (mut start, mut bytes) = (frame_bytes, Vec::new());
            for frame in &self.index.0 {
                start -= u64::from(frame.bytes);
                bytes.resize(frame.bytes as usize, 0);
                let read =
                    spool.seek(SeekFrom::Start(start)).and_then(|_| spool.read_exact(&mut bytes));
                read.map_err(Error::io("read back from", &self.folder))?;
                self.draft.write(&bytes)?;
            }
        }
        let index = self.index.seal();
        let mut tail = skippable(INDEX_FRAME, &index);
        tail.extend(self.index.seek_table(self.header_bytes, tail.len()));
        self.draft.write(&tail)?;
        let bytes = (self.header_bytes + tail.len()) as u64 + frame_bytes;
        Ok((self.draft, self.index.entry(&self.header, bytes, record::checksum(&index))))
    }
}
