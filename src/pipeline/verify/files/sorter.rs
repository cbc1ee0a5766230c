//! An external merge sort of keys and their places.
//!
//! Records fill a buffer, and a full buffer goes to a temporary file as one sorted run. Reading
//! merges the runs through a heap, so memory is the buffer and a small block for each run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::{ControlFlow, Range};

use super::key::Key;
use super::place::Place;
use crate::error::{Error, Result};
use crate::runtime::Control;

/// Records read from a run at a time.
const BLOCK: usize = 1 << 10;

/// The most records that one thread sorts at a time.
const SHARE: usize = 1 << 21;

pub(super) type PlacedKey<const WORDS: usize> = (Key<WORDS>, Place);

pub(super) struct KeySorter<const WORDS: usize> {
    buffer: Vec<PlacedKey<WORDS>>,
    capacity: usize,
    /// Holds the runs one after another. The system removes it, however the process ends.
    file: Option<File>,
    /// The records of each run, counted from the start of the file.
    runs: Vec<Range<u64>>,
}

impl<const WORDS: usize> KeySorter<WORDS> {
    const RECORD_BYTES: usize = 8 * (WORDS + 1);

    /// A sorter that keeps at most `capacity` records in memory.
    pub(super) fn holding(capacity: usize) -> Self {
        Self { buffer: Vec::new(), capacity, file: None, runs: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, record: PlacedKey<WORDS>) -> Result<()> {
        if self.buffer.len() == self.capacity {
            self.spill().map_err(on_disk)?;
        }
        self.buffer.push(record);
        Ok(())
    }

    pub(super) fn extend(
        &mut self,
        mut records: impl Iterator<Item = PlacedKey<WORDS>>,
    ) -> Result<()> {
        while let Some(first) = records.next() {
            self.push(first)?;
            self.buffer.extend(records.by_ref().take(self.capacity - self.buffer.len()));
        }
        Ok(())
    }

    /// Ends the pushing, and readies the records for `visit`.
    pub(super) fn sort(&mut self, control: &Control) -> Result<()> {
        if self.file.is_some() {
            self.spill().map_err(on_disk)?;
            self.buffer = Vec::new();
        }
        if self.buffer.len() > SHARE {
            control.pool()?.install(|| sort_in_shares(&mut self.buffer, control));
        } else {
            sort(&mut self.buffer);
        }
        control.proceed()
    }

    /// Shows `visitor` each record in order, until it breaks.
    pub(super) fn visit(
        &self,
        mut visitor: impl FnMut(PlacedKey<WORDS>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let Some(file) = &self.file else {
            let stop = self
                .buffer
                .iter()
                .map(|&record| visitor(record))
                .find(|flow| !matches!(flow, Ok(ControlFlow::Continue(()))));
            return stop.transpose().map(drop);
        };
        let mut runs: Vec<_> =
            self.runs.iter().map(|run| Run { rest: run.clone(), block: Vec::new() }).collect();
        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next(file).map_err(on_disk)?.map(|record| Reverse((record, index))));
        }
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((record, index)) = *head;
            if visitor(record)?.is_break() {
                break;
            }
            match runs[index].next(file).map_err(on_disk)? {
                Some(next) => *head = Reverse((next, index)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }

    #[cold]
    fn spill(&mut self) -> io::Result<()> {
        let file = self.file.take().map_or_else(tempfile::tempfile, Ok)?;
        let mut out = BufWriter::with_capacity(BLOCK * Self::RECORD_BYTES, self.file.insert(file));
        sort(&mut self.buffer);
        let start = self.runs.last().map_or(0, |run| run.end);
        self.runs.push(start..start + self.buffer.len() as u64);
        for (Key(key), Place(place)) in self.buffer.drain(..) {
            key.iter().chain([&place]).try_for_each(|word| out.write_all(&word.to_ne_bytes()))?;
        }
        out.flush()
    }
}

/// Splits the records around a likely median until each share is small, for the pool to sort. It
/// stops early if the caller does.
fn sort_in_shares<const WORDS: usize>(records: &mut [PlacedKey<WORDS>], control: &Control) {
    if control.proceed().is_err() {
        return;
    }
    let middle = if records.len() > SHARE { partition(records) } else { 0 };
    if middle == 0 {
        return sort(records);
    }
    let (low, high) = records.split_at_mut(middle);
    rayon::join(|| sort_in_shares(low, control), || sort_in_shares(high, control));
}

/// Moves the records whose first word is below the median of a sample to the front, without a
/// branch, and gives their number.
fn partition<const WORDS: usize>(records: &mut [PlacedKey<WORDS>]) -> usize {
    let word = |(Key(key), _): &PlacedKey<WORDS>| key[0];
    let mut sample: Vec<_> =
        records.iter().step_by(records.len().div_ceil(1_000)).map(word).collect();
    sample.sort_unstable();
    let (median, mut below) = (sample[sample.len() / 2], 0);
    for at in 0..records.len() {
        let is_below = word(&records[at]) < median;
        records.swap(at, below);
        below += usize::from(is_below);
    }
    below
}

/// Sorts by the first word alone, which compiles without branches, and then settles the ties.
fn sort<const WORDS: usize>(records: &mut [PlacedKey<WORDS>]) {
    records.sort_unstable_by_key(|(Key(key), _)| key[0]);
    records.chunk_by_mut(|(Key(a), _), (Key(b), _)| a[0] == b[0]).for_each(<[_]>::sort_unstable);
}

/// What is left of one run.
struct Run<const WORDS: usize> {
    rest: Range<u64>,
    /// The next records, last first.
    block: Vec<PlacedKey<WORDS>>,
}

impl<const WORDS: usize> Run<WORDS> {
    #[inline]
    fn next(&mut self, mut file: &File) -> io::Result<Option<PlacedKey<WORDS>>> {
        if self.block.is_empty() {
            let record_bytes = KeySorter::<WORDS>::RECORD_BYTES;
            let count = (self.rest.end - self.rest.start).min(BLOCK as u64);
            let mut bytes = vec![0; count as usize * record_bytes];
            file.seek(SeekFrom::Start(self.rest.start * record_bytes as u64))?;
            file.read_exact(&mut bytes)?;
            self.rest.start += count;
            self.block.extend(bytes.rchunks(record_bytes).map(|record| {
                let word = |index: usize| u64::from_ne_bytes(record.as_chunks().0[index]);
                (Key(std::array::from_fn(word)), Place(word(WORDS)))
            }));
        }
        Ok(self.block.pop())
    }
}

fn on_disk(error: io::Error) -> Error {
    let error = io::Error::new(error.kind(), format!("{error}; set TMPDIR to a folder with room"));
    Error::io("sort boards in", &std::env::temp_dir())(error)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Random;

    #[test]
    fn a_partition_keeps_equal_keys_together() {
        let random = &mut Random::new(1);
        let record = |place| (Key([u64::from(random.below(50))]), Place(place));
        let mut records: Vec<_> = (0..5_000).map(record).collect();
        let mut sorted = records.clone();
        sorted.sort_unstable();
        let middle = partition(&mut records);
        let (low, high) = records.split_at_mut(middle);
        sort(low);
        sort(high);
        assert!((2_000..3_000).contains(&middle) && records == sorted);
    }
}
