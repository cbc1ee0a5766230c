//! Which shards a store has, and which part writes each. It depends on the spec alone.

use crate::board::OpenSquares;
use crate::search::unique;
use crate::store::{Kind, Prefix, StoreSpec};

/// One search: the solutions that begin with a prefix.
pub(in crate::pipeline) struct Task {
    pub prefix: Prefix,
    /// The shard that is this one upside down, which needs no search of its own.
    pub mirror: Option<Prefix>,
}

/// The columns that a shard's prefix fixes: few files on small boards, small files on large ones.
fn prefix_length(size: usize) -> usize {
    match size {
        ..=13 => 1,
        14..=17 => 2,
        18..=21 => 3,
        _ => 4,
    }
}

/// The squares open to the stored boards that begin with `prefix`.
pub(in crate::pipeline) fn open_squares(kind: Kind, prefix: &[u8]) -> OpenSquares {
    let size = kind.size.into();
    let mut open =
        if kind.stores_classes() { unique::bounds(size, prefix) } else { OpenSquares::all(size) };
    prefix.iter().enumerate().for_each(|(column, &row)| open.place(column, row.into()));
    open
}

/// The tasks of the whole store, in order. Only first queens in the upper half are searched.
pub(in crate::pipeline) fn all_tasks(kind: Kind) -> Vec<Task> {
    let mut prefixes: Vec<Prefix> = (0..kind.size.div_ceil(2)).map(|row| vec![row]).collect();
    for column in 1..prefix_length(kind.size()) {
        let longer = |prefix: &Prefix| {
            let (open, prefix) = (open_squares(kind, prefix).masks()[column], prefix.clone());
            (0..kind.size)
                .filter(move |row| open >> row & 1 == 1)
                .map(move |row| [&prefix[..], &[row]].concat())
        };
        prefixes = prefixes.iter().flat_map(longer).collect();
    }
    let task = |prefix: Prefix| {
        let mirror: Prefix = prefix.iter().map(|row| kind.size - 1 - row).collect();
        // In the middle row of an odd board, a prefix may be its own mirror or follow it.
        match prefix.cmp(&mirror) {
            _ if kind.stores_classes() => Some(Task { prefix, mirror: None }),
            std::cmp::Ordering::Less => Some(Task { prefix, mirror: Some(mirror) }),
            std::cmp::Ordering::Equal => Some(Task { prefix, mirror: None }),
            std::cmp::Ordering::Greater => None,
        }
    };
    prefixes.into_iter().filter_map(task).collect()
}

/// The tasks of one part. They are dealt in turn, since neighbours cost about the same.
pub(in crate::pipeline) fn tasks_of(
    spec: StoreSpec,
    all: &[Task],
) -> impl Iterator<Item = &Task> + Clone {
    all.iter().skip(spec.part().index() as usize - 1).step_by(spec.part().of() as usize)
}

/// The prefixes of the shards that `tasks` write, ascending.
pub(in crate::pipeline) fn prefixes<'a>(tasks: impl Iterator<Item = &'a Task>) -> Vec<Prefix> {
    let both = |task: &Task| std::iter::once(task.prefix.clone()).chain(task.mirror.clone());
    let mut prefixes: Vec<_> = tasks.flat_map(both).collect();
    prefixes.sort_unstable();
    prefixes
}
