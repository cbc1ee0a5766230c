//! Reading a store's solutions by rank: a window of them, or a sample.
//!
//! The manifest and the indexes count what each shard and frame lists, so only the frames that
//! hold a wanted rank are read.

use std::iter::Peekable;
use std::ops::Range;

use super::runs::{Run, runs};
use crate::board::{Batch, Solution, Symmetry, class_size, widen};
use crate::error::{Error, Result, ensure_within};
use crate::runtime::{Control, Kernel, Random, ordered_map};
use crate::store::{Decoder, Store};

/// The ranks still wanted, ascending.
pub(crate) enum Ranks {
    Window(Range<u128>),
    Drawn(Peekable<Box<dyn Iterator<Item = u128> + Send>>),
}

/// The ranks wanted of one frame, from its start.
enum Pick {
    Window(Range<usize>),
    Drawn(Vec<usize>),
}

impl Ranks {
    /// `count` ranks of `window`, each set of them as likely as any other.
    pub(crate) fn sample(window: Range<u128>, count: u64, seed: u64) -> Result<Self> {
        let total = u64::try_from(window.end - window.start).unwrap_or(u64::MAX);
        ensure_within("the size of the sample", count, 0..=total)?;
        let mut random = Random::new(seed);
        let in_window = move |rank: u64| window.start + u128::from(rank);
        let ranks: Box<dyn Iterator<Item = u128> + Send> = if count > total / 64 {
            // Knuth's selection sampling: a draw for every rank, and no memory.
            let mut wanted = count;
            let chosen = move |rank: &u64| {
                let chosen = random.below_wide(total - rank) < wanted;
                wanted -= u64::from(chosen);
                chosen
            };
            Box::new((0..total).filter(chosen).map(in_window))
        } else {
            let mut drawn = Vec::new();
            drawn.try_reserve_exact(count as usize).map_err(|_| {
                Error::invalid(format!("the ranks of a sample of {count} do not fit in memory"))
            })?;
            while (drawn.len() as u64) < count {
                drawn.resize_with(count as usize, || random.below_wide(total));
                drawn.sort_unstable();
                drawn.dedup();
            }
            Box::new(drawn.into_iter().map(in_window))
        };
        Ok(Self::Drawn(ranks.peekable()))
    }

    fn any_below(&mut self, end: u128) -> bool {
        match self {
            Self::Window(window) => window.start < window.end.min(end),
            Self::Drawn(ranks) => ranks.peek().is_some_and(|&rank| rank < end),
        }
    }

    /// Takes the ranks in `frame`. None is below it.
    fn take(&mut self, frame: Range<u128>) -> Option<Pick> {
        let within = |rank: u128| (rank - frame.start) as usize;
        self.any_below(frame.end).then(|| match self {
            Self::Window(window) => {
                let end = window.end.min(frame.end);
                Pick::Window(within(std::mem::replace(&mut window.start, end))..within(end))
            }
            Self::Drawn(ranks) => {
                let below_end = std::iter::from_fn(|| ranks.next_if(|&rank| rank < frame.end));
                Pick::Drawn(below_end.map(within).collect())
            }
        })
    }
}

/// Hands the solutions of `ranks` to `sink` in order, after `prepare` has had them in the pool.
pub(crate) fn read<Prepared: Send, E: From<Error>>(
    store: &Store,
    ranks: Ranks,
    control: &Control,
    prepare: impl Fn(Batch) -> Prepared + Sync,
    mut sink: impl FnMut(Prepared) -> Result<(), E>,
) -> Result<(), E> {
    let kernel = control.kernel()?;
    let work = |job: Result<Job>| job?.read(kernel).map(&prepare);
    ordered_map(control, jobs(store, ranks), work, |prepared| sink(prepared?))
}

impl Store {
    /// The solutions that the store lists, from rank `skip` on, which it reaches by seeking.
    ///
    /// A text store lists them in order, and a packed store class by class.
    ///
    /// ```
    /// # use queenside::{Control, Store, StoreSpec};
    /// # let scratch = tempfile::tempdir().unwrap();
    /// # let folder = scratch.path().join("q8");
    /// # queenside::enumerate(&folder, StoreSpec::new(8)?, &Control::new())?;
    /// let store = Store::open(&folder)?;
    /// let last = store.solutions(91).next().unwrap()?;
    /// assert_eq!(last.to_string(), "7 3 0 2 5 1 6 4");
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn solutions(&self, skip: u128) -> impl Iterator<Item = Result<Solution>> + Send {
        jobs(self, Ranks::Window(skip..u128::MAX)).flat_map(|job| {
            match job.and_then(|job| job.read(Kernel::Auto.resolve()?)) {
                Ok(batch) => batch.iter().map(|board| Solution::new(widen(board))).collect(),
                Err(error) => vec![Err(error)],
            }
        })
    }
}

/// A run of frames, and what is wanted of each.
struct Job {
    run: Run,
    picks: Vec<Option<Pick>>,
}

fn jobs(store: &Store, mut ranks: Ranks) -> impl Iterator<Item = Result<Job>> + Send {
    let (kind, mut end) = (store.kind(), 0);
    store.shards().iter().flat_map(move |entry| {
        let mut start = end;
        end += kind.listed(entry.tally());
        if start == end || !ranks.any_below(end) {
            return Vec::new();
        }
        let mut job = |run: Run| {
            let pick = |frame: usize| {
                let listed = kind.listed(run.shard.frames()[frame].tally());
                start += listed;
                ranks.take(start - listed..start)
            };
            let picks: Vec<_> = run.frames.clone().map(pick).collect();
            picks.iter().any(Option::is_some).then_some(Job { run, picks })
        };
        let jobs = runs(store.shard(entry))
            .into_iter()
            .filter_map(|run| run.map(&mut job).transpose())
            .collect();
        // A shard that did not open leaves its ranks behind.
        ranks.take(start..end);
        jobs
    })
}

impl Job {
    fn read(self, kernel: Kernel) -> Result<Batch> {
        let Run { shard, frames } = self.run;
        let kind = shard.header().kind;
        let (mut decoder, mut picked) = (Decoder::new(kind, kernel), Batch::new(kind.size()));
        for (frame, pick) in frames.zip(self.picks) {
            let Some(pick) = pick else { continue };
            let stored = shard.read(frame, &mut decoder)?;
            match pick {
                Pick::Window(ranks) if kind.expands() => pick_members(stored, ranks, &mut picked),
                Pick::Drawn(ranks) if kind.expands() => pick_members(stored, ranks, &mut picked),
                Pick::Window(ranks) => picked
                    .bytes_mut()
                    .extend(&stored.bytes()[ranks.start * kind.size()..ranks.end * kind.size()]),
                Pick::Drawn(ranks) => {
                    ranks.into_iter().for_each(|rank| picked.push(stored.get(rank)))
                }
            }
        }
        Ok(picked)
    }
}

/// Adds the boards that have these ascending `ranks` among the members of `classes`.
fn pick_members(classes: &Batch, ranks: impl IntoIterator<Item = usize>, picked: &mut Batch) {
    let (mut ranks, mut start) = (ranks.into_iter().peekable(), 0);
    for board in classes.iter() {
        let end = start + class_size(board);
        while let Some(rank) = ranks.next_if(|&rank| rank < end) {
            picked.push_image(board, Symmetry::ALL[rank - start]);
        }
        start = end;
    }
}
