//! Every valid board, as a key and a place: finds the repeats and the gaps.

use std::collections::{BTreeMap, BinaryHeap};
use std::hash::RandomState;
use std::ops::ControlFlow;

use super::gaps::least_missing;
use super::key::{Key, MAX_SHORT_SIZE};
use super::place::Place;
use super::sorter::Sorter;
use super::{MAX_LISTED, PROGRESS_STEP};
use crate::board::{MAX_SEARCH_SIZE, Solution};
use crate::error::Result;
use crate::runtime::Control;

/// Short keys kept in memory, at 16 bytes each: room for every solution of N = 16.
const SHORT_IN_MEMORY: usize = 1 << 24;
/// Long keys kept in memory, at 32 bytes each.
const LONG_IN_MEMORY: usize = 3 << 20;
/// How many missing solutions a report shows.
const MAX_EXAMPLES: u128 = 5;

pub(super) struct Ledger {
    short: Sorter<1>,
    long: Sorter<3>,
    hasher: RandomState,
    count: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    /// The distinct solutions of each size.
    pub distinct: BTreeMap<u32, u64>,
    pub repeats: u64,
    /// The repeats that were read first, each with the place of its original.
    pub earliest: BinaryHeap<(Place, Place)>,
    seen: u64,
}

impl Ledger {
    pub(super) fn new() -> Self {
        Self::holding(SHORT_IN_MEMORY, LONG_IN_MEMORY)
    }

    pub(super) fn holding(short: usize, long: usize) -> Self {
        let (short, long) = (Sorter::holding(short), Sorter::holding(long));
        Self { short, long, hasher: RandomState::new(), count: 0 }
    }

    pub(super) fn add(&mut self, solution: &[u32], place: Place) -> Result<()> {
        let mut narrow = [0; MAX_SEARCH_SIZE as usize];
        if let Some(narrow) = narrow.get_mut(..solution.len()) {
            narrow.iter_mut().zip(solution).for_each(|(byte, &row)| *byte = row as u8);
            return self.add_small(narrow, place);
        }
        self.count += 1;
        self.long.push((Key::hashed(solution, &self.hasher), place))
    }

    /// Adds a solution of at most 32 columns.
    #[inline]
    pub(super) fn add_small(&mut self, solution: &[u8], place: Place) -> Result<()> {
        self.count += 1;
        if solution.len() <= MAX_SHORT_SIZE {
            self.short.push((Key::packed(solution), place))
        } else {
            self.long.push((Key::packed(solution), place))
        }
    }

    /// Sorts the ledger and counts it. Nothing is added after this.
    pub(super) fn tally(&mut self, control: &Control) -> Result<Tally> {
        self.short.sort()?;
        self.long.sort()?;
        let mut tally = Tally::default();
        tally.add(&self.short, self.count, control)?;
        tally.add(&self.long, self.count, control)?;
        Ok(tally)
    }

    /// The least few of the solutions of `size` that are not here, of which there are `missing`.
    pub(super) fn first_missing(
        &self,
        size: u32,
        missing: u128,
        control: &Control,
    ) -> Result<Vec<Solution>> {
        let wanted = missing.min(MAX_EXAMPLES) as usize;
        if size as usize <= MAX_SHORT_SIZE {
            least_missing(&self.short, size, wanted, control)
        } else {
            least_missing(&self.long, size, wanted, control)
        }
    }
}

impl Tally {
    fn add<const WORDS: usize>(
        &mut self,
        sorter: &Sorter<WORDS>,
        total: u64,
        control: &Control,
    ) -> Result<()> {
        let mut original = None;
        sorter.visit(|(key, place)| {
            match original {
                Some((same, first)) if same == key => self.add_repeat(place, first),
                _ => {
                    original = Some((key, place));
                    *self.distinct.entry(key.size()).or_default() += 1;
                }
            }
            self.seen += 1;
            if self.seen.is_multiple_of(PROGRESS_STEP) {
                control.proceed()?;
                control.report(self.seen, Some(total), "sorted boards");
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    fn add_repeat(&mut self, again: Place, first: Place) {
        self.repeats += 1;
        if self.earliest.len() < MAX_LISTED {
            self.earliest.push((again, first));
        } else if let Some(mut latest) = self.earliest.peek_mut().filter(|latest| again < latest.0)
        {
            *latest = (again, first);
        }
    }
}
