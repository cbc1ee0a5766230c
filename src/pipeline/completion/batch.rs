//! Many presets on many threads, in order and in bounded memory.
//!
//! Small presets go to the pool in chunks, so that handing them over costs less than solving them.
//! A huge one waits for the others and runs alone, so that few are ever in memory at once.

use std::iter::{self, Peekable};

use super::completer::FEW_MISSING;
use super::{CompleteOptions, Completer};
use crate::board::{MAX_SEARCH_SIZE, Preset};
use crate::complete::{Busy, Drawer};
use crate::error::Error;
use crate::notation::Entry;
use crate::runtime::{Control, Random, ordered_map};

/// A chunk is closed once it has this many columns.
const CHUNK_COLUMNS: u32 = 4096;
/// A board with more columns than this runs alone.
const HUGE_SIZE: u32 = 1 << 20;

/// What a batch asks of each preset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    First,
    Count,
}

impl Question {
    /// The room that an entry takes in a chunk, or `None` if it must run alone.
    fn weight(self, entry: &Entry) -> Option<u32> {
        let Ok(preset) = &entry.preset else { return Some(1) };
        let size = preset.size();
        let long_count = || size as usize > FEW_MISSING + preset.queens().count();
        if size > HUGE_SIZE {
            None
        } else if self == Self::Count && long_count() {
            // The kernels spread over the pool, which they cannot do from inside it.
            (size > MAX_SEARCH_SIZE).then_some(CHUNK_COLUMNS)
        } else if !preset.is_restricted() {
            Some(size)
        } else {
            Some(CHUNK_COLUMNS)
        }
    }

    fn chunk(self, entries: &mut Peekable<impl Iterator<Item = Entry>>) -> Option<Vec<Entry>> {
        let (mut chunk, mut columns) = (Vec::new(), 0);
        while columns < CHUNK_COLUMNS {
            let Some(weight) = entries.peek().and_then(|entry| self.weight(entry)) else { break };
            columns += weight;
            chunk.extend(entries.next());
        }
        (!chunk.is_empty()).then_some(chunk)
    }
}

/// Runs `work` on each entry, and hands `sink` the results in order, a few at a time.
pub(crate) fn each_preset<Done: Send, E: From<Error>>(
    entries: impl Iterator<Item = Entry>,
    question: Question,
    options: CompleteOptions,
    control: &Control,
    work: impl Fn(&mut Completer, Entry) -> Done + Sync,
    mut sink: impl FnMut(Vec<Done>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut entries, busy, silent) = (entries.peekable(), Busy::default(), control.silent());
    let answer = |chunk: Vec<Entry>, control: &Control| -> Vec<Done> {
        let mut completer = Completer::new(options, control, &busy);
        chunk.into_iter().map(|entry| work(&mut completer, entry)).collect()
    };
    let mut answered = 0;
    loop {
        let Some(first) = question.chunk(&mut entries) else {
            let Some(alone) = entries.next() else { return Ok(()) };
            sink(answer(vec![alone], control))?;
            continue;
        };
        // A lone chunk needs no pool, and can show its own progress.
        if entries.peek().is_none() {
            return sink(answer(first, control));
        }
        let chunks = iter::once(first).chain(iter::from_fn(|| question.chunk(&mut entries)));
        ordered_map(
            control,
            chunks,
            |chunk| answer(chunk, &silent),
            |done| {
                answered += done.len() as u64;
                control.report(answered, None, "presets");
                sink(done)
            },
        )?;
    }
}

/// Hands `sink` the first `boards` presets of a seed, in order.
pub(crate) fn random_presets<E: From<Error>>(
    drawer: &Drawer,
    boards: u64,
    seed: u64,
    control: &Control,
    mut sink: impl FnMut(&Preset) -> Result<(), E>,
) -> Result<(), E> {
    let step = CHUNK_COLUMNS.div_ceil(drawer.size());
    let chunks =
        (0..boards).step_by(step as usize).map(|first| (first..boards).take(step as usize));
    let alone = drawer.size() > HUGE_SIZE || boards <= step.into();
    let control = if alone { &control.clone().with_threads(1) } else { control };
    let mut drawn = 0;
    ordered_map(
        control,
        chunks,
        |chunk| chunk.map(|index| drawer.draw(Random::stream(seed, index), control)).collect(),
        |presets: Result<Vec<_>, _>| {
            let presets = presets?;
            drawn += presets.len() as u64;
            control.report(drawn, Some(boards), "presets");
            presets.iter().try_for_each(&mut sink)
        },
    )
}
