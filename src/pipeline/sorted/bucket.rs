//! Buckets of words that overflow from memory into one temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result};

/// The words in a page. It is even, so that no page splits a record of two words.
const PAGE: usize = if cfg!(test) { 8 } else { 2048 };

/// Buckets that are being filled, and share one allowance of memory.
pub(super) struct Buckets {
    buckets: Vec<Bucket>,
    /// How many more full pages may stay in memory.
    room: usize,
    overflow: Arc<Overflow>,
}

/// Words in no order.
#[derive(Default)]
pub(super) struct Bucket {
    /// The page that is being filled.
    open: Vec<u64>,
    in_memory: Vec<Vec<u64>>,
    /// The file, the place of the latest page in it, and how many pages it has of this bucket.
    on_disk: Option<(Arc<Overflow>, u64, usize)>,
}

/// A nameless file, made on first use. The system removes it, however the process ends.
///
/// Each page in it is followed by the place of its bucket's page before, so memory holds no list.
struct Overflow {
    folder: PathBuf,
    file: Mutex<Option<File>>,
}

impl Buckets {
    /// `count` buckets, which keep about `bytes` in memory and the rest in a file in `folder`.
    pub(super) fn new(count: usize, bytes: usize, folder: &Path) -> Self {
        let overflow = Arc::new(Overflow { folder: folder.to_owned(), file: Mutex::new(None) });
        let buckets = std::iter::repeat_with(Bucket::default).take(count).collect();
        Self { buckets, room: bytes / (PAGE * size_of::<u64>()), overflow }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bucket: usize, word: u64) -> Result<()> {
        let open = &mut self.buckets[bucket].open;
        open.push(word);
        if open.len() == PAGE { self.close_page(bucket) } else { Ok(()) }
    }

    /// The open page is copied and used again, so that it stays in the cache.
    #[cold]
    fn close_page(&mut self, bucket: usize) -> Result<()> {
        let Bucket { open, in_memory, on_disk } = &mut self.buckets[bucket];
        if let Some(room) = self.room.checked_sub(1) {
            self.room = room;
            in_memory.push(open.clone());
        } else {
            let (before, pages) =
                on_disk.as_ref().map_or((0, 0), |&(_, place, pages)| (place, pages));
            let place = self.overflow.append(open, before)?;
            *on_disk = Some((self.overflow.clone(), place, pages + 1));
        }
        open.clear();
        Ok(())
    }

    /// Takes out a bucket that is complete.
    pub(super) fn take(&mut self, bucket: usize) -> Bucket {
        std::mem::take(&mut self.buckets[bucket])
    }
}

impl Bucket {
    pub(super) fn len(&self) -> usize {
        let on_disk = self.on_disk.as_ref().map_or(0, |&(.., pages)| pages);
        (self.in_memory.len() + on_disk) * PAGE + self.open.len()
    }

    pub(super) fn for_each_page(&self, mut visit: impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
        if let Some((overflow, latest, pages)) = &self.on_disk {
            let (mut page, mut place) = (vec![0; PAGE], *latest);
            for _ in 0..*pages {
                place = overflow.read(place, &mut page)?;
                visit(&page)?;
            }
        }
        self.in_memory.iter().chain([&self.open]).try_for_each(|page| visit(page))
    }

    /// Puts its own words back in another order, if it is all in memory, and says whether it did.
    pub(super) fn rearrange(&mut self, words: &[u64]) -> bool {
        let fits = self.on_disk.is_none() && words.len() == self.len();
        let pages = self.in_memory.iter_mut().chain([&mut self.open]).filter(|_| fits);
        pages.zip(words.chunks(PAGE)).for_each(|(page, words)| page.copy_from_slice(words));
        fits
    }
}

impl Overflow {
    /// Writes a page and the place of the one `before` it, and gives its own place.
    fn append(&self, page: &[u64], before: u64) -> Result<u64> {
        let mut bytes = Vec::with_capacity(PAGE + 1);
        bytes.extend(page.iter().chain([&before]).map(|word| word.to_ne_bytes()));
        self.with_file(|file| {
            let place = file.seek(SeekFrom::End(0))?;
            file.write_all(bytes.as_flattened()).map(|()| place)
        })
    }

    /// Reads the page at `place`, and gives the place of the one before it.
    fn read(&self, place: u64, page: &mut [u64]) -> Result<u64> {
        let mut bytes = [[0; 8]; PAGE + 1];
        self.with_file(|file| {
            file.seek(SeekFrom::Start(place))?;
            file.read_exact(bytes.as_flattened_mut())
        })?;
        page.iter_mut().zip(&bytes).for_each(|(word, &bytes)| *word = u64::from_ne_bytes(bytes));
        Ok(u64::from_ne_bytes(bytes[PAGE]))
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let opened = file.take().map_or_else(|| tempfile::tempfile_in(&self.folder), Ok);
        let done = opened.and_then(|opened| work(file.insert(opened)));
        done.map_err(Error::io("use a temporary file to sort boards in", &self.folder))
    }
}
