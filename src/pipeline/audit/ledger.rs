//! Every valid board, as a key and a place: finds the repeats and the gaps.

use std::collections::{BTreeMap, BinaryHeap};
use std::hash::RandomState;
use std::ops::ControlFlow;

use super::key::{self, MAX_SHORT_SIZE};
use super::place::Place;
use super::sorter::Sorter;
use super::{MAX_LISTED, PROGRESS_STEP};
use crate::board::Solution;
use crate::error::Result;
use crate::runtime::Control;
use crate::search::solutions;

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

    #[inline]
    pub(super) fn add(&mut self, solution: &[u32], place: Place) -> Result<()> {
        self.count += 1;
        if solution.len() <= MAX_SHORT_SIZE as usize {
            self.short.push((key::short(solution), place))
        } else {
            self.long.push((key::long(solution, &self.hasher), place))
        }
    }

    /// Sorts the ledger and counts it. Nothing is added after this.
    pub(super) fn tally(&mut self, control: &Control) -> Result<Tally> {
        self.short.sort()?;
        self.long.sort()?;
        let mut tally = Tally::default();
        tally.add(&self.short, key::size_of_short, self.count, control)?;
        tally.add(&self.long, key::size_of_long, self.count, control)?;
        Ok(tally)
    }

    /// The least few of the solutions of `size` that are not here, of which there are `missing`.
    pub(super) fn first_missing(
        &self,
        size: u32,
        missing: u128,
        control: &Control,
    ) -> Result<Vec<Solution>> {
        let gaps = Gaps { size, wanted: missing.min(MAX_EXAMPLES) as usize, control };
        if size <= MAX_SHORT_SIZE {
            gaps.find(&self.short, key::short, key::size_of_short)
        } else {
            gaps.find(&self.long, |rows| key::long(rows, &self.hasher), key::size_of_long)
        }
    }
}

impl Tally {
    fn add<const WORDS: usize>(
        &mut self,
        sorter: &Sorter<WORDS>,
        size_of: impl Fn([u64; WORDS]) -> u32,
        total: u64,
        control: &Control,
    ) -> Result<()> {
        let mut original = None;
        sorter.visit(|(key, place)| {
            match original {
                Some((same, first)) if same == key => self.add_repeat(place, first),
                _ => {
                    original = Some((key, place));
                    *self.distinct.entry(size_of(key)).or_default() += 1;
                }
            }
            self.seen += 1;
            if self.seen % PROGRESS_STEP == 0 {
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

struct Gaps<'a> {
    size: u32,
    wanted: usize,
    control: &'a Control,
}

impl Gaps<'_> {
    /// Walks the search and the ledger side by side, since both are in order.
    fn find<const WORDS: usize>(
        &self,
        sorter: &Sorter<WORDS>,
        key_of: impl Fn(&[u32]) -> [u64; WORDS],
        size_of: impl Fn([u64; WORDS]) -> u32,
    ) -> Result<Vec<Solution>> {
        let (mut all, mut missing) = (solutions(self.size)?, Vec::new());
        let (mut previous, mut searched) = (None, 0);
        sorter.visit(|(key, _)| {
            if previous.replace(key) != Some(key) && size_of(key) == self.size {
                let before = all.by_ref().take_while(|solution| key_of(solution.rows()) != key);
                missing.extend(before.take(self.wanted - missing.len()));
                searched += 1;
                if searched % PROGRESS_STEP == 0 {
                    self.control.proceed()?;
                    self.control.report(searched, None, "solutions searched");
                }
            }
            Ok(if missing.len() < self.wanted {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        missing.extend(all.take(self.wanted - missing.len()));
        Ok(missing)
    }
}
