//! One pass over a store for many probes. It decodes a frame once, and only if a probe may hit it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::probe::Probe;
use crate::board::{Batch, Symmetry, class_size};
use crate::error::{Error, Result};
use crate::pipeline::runs::{FrameRun, runs};
use crate::runtime::{Control, Kernel, ordered_map};
use crate::store::{Decoder, Store};

/// Which answers are kept. All are counted, until a first one ends its query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    None,
    First,
    All,
}

/// Some of the answers to one query.
pub(super) struct Hits {
    pub query: usize,
    pub count: u64,
    pub boards: Batch,
}

/// Gives `sink` the hits in the order of the store, whatever the threads, until it breaks.
pub(super) fn scan<E: From<Error>>(
    store: &Store,
    probes: &[Probe],
    keep: Keep,
    control: &Control,
    mut sink: impl FnMut(Hits) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let kernel = control.kernel()?;
    let queries = probes.last().map_or(0, |probe| probe.query + 1);
    // Only the sink ends a query, so a job that sees it ended skips only later hits.
    let ended: Vec<_> = (0..queries).map(|_| AtomicBool::new(false)).collect();
    let is_live = |probe: &Probe| !ended[probe.query].load(Relaxed);
    let jobs = (1..).zip(store.shards()).flat_map(|(number, entry)| {
        let live: Arc<[&Probe]> =
            probes.iter().filter(|probe| is_live(probe) && probe.admits(&entry.prefix)).collect();
        let runs = if live.is_empty() { Vec::new() } else { runs(store.shard(entry)) };
        runs.into_iter().map(move |run| (number, run, live.clone()))
    });
    let work = |(number, run, probes): (u64, Result<FrameRun>, Arc<[&Probe]>)| {
        let probes = probes.iter().copied().filter(|probe| is_live(probe)).collect();
        (number, run.and_then(|run| scan_run(run, probes, keep, kernel)))
    };
    ordered_map(control, jobs, work, |(number, found)| {
        for hits in found? {
            let query = &ended[hits.query];
            if query.load(Relaxed) {
                continue;
            }
            query.store(keep == Keep::First, Relaxed);
            if sink(hits)?.is_break() {
                ended.iter().for_each(|query| query.store(true, Relaxed));
            }
        }
        control.report(number, Some(store.shards().len() as u64), "shards");
        Ok(())
    })
}

fn scan_run(
    FrameRun { shard, frames }: FrameRun,
    mut probes: Vec<&Probe>,
    keep: Keep,
    kernel: Kernel,
) -> Result<Vec<Hits>> {
    let kind = shard.header().kind;
    let mut shard_end = shard.header().prefix.clone();
    shard_end.resize(kind.size(), kind.size - 1);
    let (mut decoder, mut found) = (Decoder::new(kind, kernel), Vec::new());
    for frame in frames {
        let first = &shard.frames()[frame].first;
        let next = shard.frames().get(frame + 1).map_or(&shard_end, |next| &next.first);
        let mut asking = probes.iter().filter(|probe| probe.admits_between(first, next)).peekable();
        if asking.peek().is_none() {
            continue;
        }
        let mut sieve = Sieve::new(shard.read(frame, &mut decoder)?, kind.stores_classes());
        let earlier = found.len();
        found.extend(asking.map(|probe| sieve.hits(probe, keep)).filter(|hits| hits.count > 0));
        if keep == Keep::First {
            let answered = &found[earlier..];
            probes.retain(|probe| {
                answered.binary_search_by_key(&probe.query, |hits| hits.query).is_err()
            });
        }
    }
    Ok(found)
}

/// A decoded frame, and for each square that a probe has asked about, the boards that use it.
struct Sieve<'a> {
    batch: &'a Batch,
    /// How many images of each board are distinct answers, where boards stand for classes.
    members: Option<Vec<u8>>,
    users: Vec<Option<Vec<u32>>>,
    candidates: Vec<u32>,
}

impl<'a> Sieve<'a> {
    fn new(batch: &'a Batch, stores_classes: bool) -> Self {
        let members =
            stores_classes.then(|| batch.iter().map(|board| class_size(board) as u8).collect());
        Self {
            batch,
            members,
            users: vec![None; batch.size() * batch.size()],
            candidates: Vec::new(),
        }
    }

    fn hits(&mut self, probe: &Probe, keep: Keep) -> Hits {
        let Self { batch, members, users, candidates } = self;
        let (rows, size) = (batch.bytes(), batch.size());
        let passes = |(column, open): (usize, u32)| {
            move |board: usize| open >> rows[board * size + column] & 1 == 1
        };
        let mut tests = probe.tests.iter().copied().peekable();
        candidates.clear();
        match tests.next_if(|(_, open)| open.is_power_of_two()) {
            Some(square @ (column, open)) => {
                let users = users[column * size + open.trailing_zeros() as usize]
                    .get_or_insert_with(|| {
                        let mut users = (0..batch.len() as u32).collect();
                        narrow(&mut users, passes(square));
                        users.shrink_to_fit();
                        users
                    });
                candidates.extend_from_slice(users);
            }
            None => candidates.extend(0..batch.len() as u32),
        }
        tests.for_each(|test| narrow(candidates, passes(test)));
        if let Some(members) = members {
            narrow(candidates, |board| probe.member < members[board].into());
        }

        let kept = match keep {
            Keep::None => 0,
            Keep::First => 1,
            Keep::All => candidates.len(),
        };
        let mut boards = Batch::new(size);
        for &board in candidates.iter().take(kept) {
            boards.push_image(batch.get(board as usize), Symmetry::ALL[probe.member]);
        }
        Hits { query: probe.query, count: candidates.len() as u64, boards }
    }
}

/// Keeps the boards that pass, without a branch on any of them.
fn narrow(boards: &mut Vec<u32>, passes: impl Fn(usize) -> bool) {
    let (all, mut kept) = (&mut boards[..], 0);
    for index in 0..all.len() {
        let board = all[index];
        all[kept] = board;
        kept += usize::from(passes(board as usize));
    }
    boards.truncate(kept);
}
