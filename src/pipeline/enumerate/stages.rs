//! The stages that solutions pass on their way to disk, each fed over bounded channels.
//!
//! ```text
//! producers: search, sort -> encoders: serialise, compress -> writer -> syncers
//! ```
//!
//! Producers and encoders share the rayon pool, so the threads go where the work is. The writer
//! is the calling thread. Syncers only wait for the disk.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crossbeam_channel::{Sender, bounded};

use super::layout::{Task, open_squares};
use crate::board::{Batch, OpenSquares};
use crate::error::{Error, Result};
use crate::runtime::durable::Draft;
use crate::runtime::{Control, Kernel, in_stages};
use crate::search::{Searcher, unique, unit_columns, units};
use crate::store::{Encoder, Folder, Frame, Header, Kind, Prefix, ShardWriter};

/// Shards that wait for the disk at once. A journal commits those that wait together as one.
const SYNCERS: usize = 4;

/// The time in each stage, summed over threads.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Timings {
    /// Finding the solutions.
    pub search: Duration,
    /// Putting them in order.
    pub sort: Duration,
    /// Turning them into text or packed bits.
    pub serialise: Duration,
    /// Making zstd frames of that.
    pub compress: Duration,
    /// Writing the files.
    pub write: Duration,
}

/// One shard to write.
struct Target {
    prefix: Prefix,
    mirrored: bool,
}

/// A unit of a task, as one stage hands it to the next.
struct Unit<'a, Load> {
    targets: &'a [Target],
    /// `None` comes after the last unit of a task.
    load: Option<Load>,
    timings: Timings,
}

/// Writes the shards of `tasks` that `folder` lacks. `expected` is about how many boards it will hold.
pub(super) fn write(
    folder: &mut Folder,
    kind: Kind,
    tasks: &[&Task],
    expected: u64,
    control: &Control,
) -> Result<Timings> {
    let (drafts, unsynced) = bounded::<Draft>(4 * SYNCERS);
    std::thread::scope(|scope| {
        let syncer = |unsynced: crossbeam_channel::Receiver<Draft>| {
            scope.spawn(move || unsynced.iter().try_for_each(Draft::commit))
        };
        let syncers = [(); SYNCERS].map(|()| syncer(unsynced.clone()));
        drop(unsynced);
        let written = run(folder, kind, tasks, expected, drafts, control);
        syncers
            .into_iter()
            .try_for_each(|syncer| syncer.join().expect("a syncer does not panic"))?;
        written
    })
}

fn run(
    folder: &mut Folder,
    kind: Kind,
    tasks: &[&Task],
    expected: u64,
    drafts: Sender<Draft>,
    control: &Control,
) -> Result<Timings> {
    let kernel = control.kernel()?;
    let targets: Vec<_> = tasks.iter().map(|task| missing_targets(task, folder)).collect();
    let work = tasks.iter().zip(&targets).flat_map(|(task, targets)| {
        let loads = units(open_squares(kind, &task.prefix), unit_columns(kind.size()))
            .map(Some)
            .chain([None]);
        loads.map(move |load| Unit { targets, load, timings: Timings::default() })
    });
    let (produce, encode) = (|unit| produce(unit, kind, kernel), |unit| encode(unit, kind, kernel));

    let mut total = Timings::default();
    let mut stored: u64 = folder.shards().values().map(|shard| shard.stored).sum();
    let mut writers = Vec::new();
    in_stages(control, &AtomicBool::new(false), |stages| {
        for Unit { targets, load, timings } in stages.map(stages.map(work, &produce), &encode) {
            control.proceed()?;
            let began = Instant::now();
            for Target { prefix, mirrored } in &targets[writers.len()..] {
                writers.push(ShardWriter::create(
                    folder.path(),
                    Header { kind, prefix: prefix.clone() },
                    *mirrored,
                )?);
            }
            let mut finished = Vec::new();
            if let Some(runs) = load {
                stored +=
                    runs.iter().flatten().map(|frame| u64::from(frame.entry.stored)).sum::<u64>();
                writers.iter_mut().zip(runs).try_for_each(|(writer, frames)| writer.add(frames))?;
            } else {
                finished = writers.drain(..).map(ShardWriter::finish).collect::<Result<_>>()?;
            }
            total.add(Timings { write: began.elapsed(), ..timings });
            for (draft, entry) in finished {
                // The syncers leave only on an error, which their join reports.
                drafts.send(draft).map_err(|_| Error::Cancelled)?;
                folder.add(entry);
            }
            control.report(stored, Some(expected), "boards");
        }
        Ok(total)
    })
}

fn missing_targets(task: &Task, folder: &Folder) -> Vec<Target> {
    let shards = [(Some(&task.prefix), false), (task.mirror.as_ref(), true)];
    let missing = |(prefix, mirrored): (Option<&Prefix>, bool)| {
        prefix
            .filter(|prefix| !folder.shards().contains_key(*prefix))
            .map(|prefix| Target { prefix: prefix.clone(), mirrored })
    };
    shards.into_iter().filter_map(missing).collect()
}

/// The boards to store from one unit, in order.
fn produce(unit: Unit<'_, OpenSquares>, kind: Kind, kernel: Kernel) -> Unit<'_, Batch> {
    let (began, mut searcher) = (Instant::now(), Searcher::new(kernel));
    let mut load = unit.load.map(|open| searcher.list(&open));
    if let Some(batch) = load.as_mut().filter(|_| kind.stores_classes()) {
        batch.retain(unique::is_least);
    }
    let sort = searcher.time_sorting();
    Unit {
        targets: unit.targets,
        load,
        timings: Timings { search: began.elapsed() - sort, sort, ..unit.timings },
    }
}

/// The frames that a batch gives each target.
fn encode(unit: Unit<'_, Batch>, kind: Kind, kernel: Kernel) -> Unit<'_, Vec<Vec<Frame>>> {
    let (began, mut encoder) = (Instant::now(), Encoder::new(kind, kernel));
    let load = unit.load.map(|batch| {
        let frames = |target: &Target| {
            if target.mirrored { encoder.encode(&batch.mirrored()) } else { encoder.encode(&batch) }
        };
        unit.targets.iter().map(frames).collect()
    });
    let compress = encoder.time_compressing();
    Unit {
        targets: unit.targets,
        load,
        timings: Timings { serialise: began.elapsed() - compress, compress, ..unit.timings },
    }
}

impl Timings {
    fn add(&mut self, other: Self) {
        self.search += other.search;
        self.sort += other.sort;
        self.serialise += other.serialise;
        self.compress += other.compress;
        self.write += other.write;
    }
}
