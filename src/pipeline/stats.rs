//! How often each square is used, and how symmetric the solutions are.

use super::runs::{Run, runs};
use crate::board::{Square, Symmetry, check, class_size};
use crate::error::Result;
use crate::runtime::{Control, Kernel, ordered_map};
use crate::store::{Decoder, Store};

/// The sizes that a class can have.
pub(crate) const CLASS_SIZES: [usize; 4] = [8, 4, 2, 1];

/// Counts over the solutions that a store lists.
pub(crate) struct Stats {
    /// How many have a queen on each square, at `column * size + row`.
    pub uses: Vec<u64>,
    /// How many classes have each number of members. A class counts where its least member is.
    pub classes: [u64; 9],
}

pub(crate) fn stats(store: &Store, control: &Control) -> Result<Stats> {
    let (kind, kernel) = (store.kind(), control.kernel()?);
    let (mut total, mut done) = (Stats::new(kind.size()), 0);
    let jobs = store.shards().iter().flat_map(|entry| runs(store.shard(entry)));
    ordered_map(
        control,
        jobs,
        |run| count(run?, kernel),
        |counted| {
            let Stats { uses, classes } = counted?;
            done += uses[..kind.size()].iter().sum::<u64>();
            let sums = total.uses.iter_mut().chain(&mut total.classes);
            sums.zip(uses.into_iter().chain(classes)).for_each(|(sum, more)| *sum += more);
            control.report(done, store.len().try_into().ok(), "solutions");
            Result::<()>::Ok(())
        },
    )?;
    if kind.expands() {
        total.uses = spread(&total.uses, kind.size.into());
    }
    Ok(total)
}

impl Stats {
    fn new(size: usize) -> Self {
        Self { uses: vec![0; size * size], classes: [0; 9] }
    }
}

/// Counts a run. A board that stands for its class counts once for each member.
fn count(Run { shard, frames }: Run, kernel: Kernel) -> Result<Stats> {
    let kind = shard.header().kind;
    let (mut decoder, mut stats) = (Decoder::new(kind, kernel), Stats::new(kind.size()));
    for frame in frames {
        for board in shard.read(frame, &mut decoder)?.iter() {
            let members = if kind.stores_classes() {
                Some(class_size(board))
            } else {
                check::class_led_by(board).map(|members| members as usize)
            };
            members.into_iter().for_each(|members| stats.classes[members] += 1);
            let weight = members.filter(|_| kind.expands()).unwrap_or(1) as u64;
            for (column, &row) in stats.uses.chunks_exact_mut(kind.size()).zip(board) {
                column[usize::from(row)] += weight;
            }
        }
    }
    Ok(stats)
}

/// Shares each square's uses evenly among its eight images.
fn spread(uses: &[u64], size: u32) -> Vec<u64> {
    let squares = (0..size).flat_map(|column| (0..size).map(move |row| Square::new(column, row)));
    let mean_over_images = |square| {
        let images = Symmetry::ALL.map(|symmetry| symmetry.square(square, size));
        images.iter().map(|image| uses[(image.column * size + image.row) as usize]).sum::<u64>() / 8
    };
    squares.map(mean_over_images).collect()
}
