//! Completing presets from a store.
//!
//! A store is sorted, so queens in the first columns rule out whole shards and frames by their
//! first boards alone. A preset is therefore turned until its queens are as far left as they go.

mod probe;
mod scan;
mod verdicts;

use std::ops::ControlFlow;

pub use verdicts::Listed;

use crate::board::{Batch, published};
use crate::error::{Error, Result};
use crate::runtime::Control;
use crate::store::Store;
use probe::{Probe, Query};
use scan::{Keep, scan};

/// The most answers that are held at once to be sorted.
const SORTED_AT_ONCE: u128 = if cfg!(test) { 20 } else { 1 << 21 };

/// Refuses a whole store that, by its own count, cannot prove a preset impossible.
fn ensure_plausible(store: &Store) -> Result<()> {
    let held = store.tally().solutions;
    match published::counts(store.spec().size()) {
        Some(counts) if store.is_whole() && counts.all != held => Err(Error::damaged(
            store.folder(),
            format!("expected {} solutions in it, found {held}", counts.all),
        )),
        _ => Ok(()),
    }
}

fn probes(store: &Store, queries: &[Query]) -> Result<Vec<Probe>> {
    ensure_plausible(store)?;
    Ok(queries.iter().enumerate().flat_map(|(index, query)| query.probes(index, store)).collect())
}

/// One answer to each query, where there is any.
fn first(store: &Store, queries: &[Query], control: &Control) -> Result<Vec<Option<Vec<u8>>>> {
    let mut answers = vec![None; queries.len()];
    scan(store, &probes(store, queries)?, Keep::First, control, |hits| {
        answers[hits.query] = Some(hits.boards.get(0).to_vec());
        Result::<_>::Ok(ControlFlow::Continue(()))
    })?;
    Ok(answers)
}

/// The number of answers to each query.
fn count(store: &Store, queries: &[Query], control: &Control) -> Result<Vec<u128>> {
    let mut counts = vec![0; queries.len()];
    scan(store, &probes(store, queries)?, Keep::None, control, |hits| {
        counts[hits.query] += u128::from(hits.count);
        Result::<_>::Ok(ControlFlow::Continue(()))
    })?;
    Ok(counts)
}

/// Takes the number of a query and some of its answers.
type Sink<'a, E> = &'a mut dyn FnMut(usize, &Batch) -> Result<(), E>;

/// Gives `sink` the answers to each query in turn, in order, in bounded memory.
fn all<E: From<Error>>(
    store: &Store,
    queries: &[Query],
    control: &Control,
    sink: Sink<E>,
) -> Result<(), E> {
    if let [query] = queries {
        return all_of_one(store, query, control, sink);
    }
    // Queries share a pass as long as their answers fit in memory together.
    let counts = count(store, queries, control)?;
    let mut start = 0;
    while start < queries.len() {
        let mut total = 0;
        let fit = counts[start..].iter().take_while(|&count| {
            total += count;
            total <= SORTED_AT_ONCE
        });
        let group = &queries[start..start + fit.count().max(1)];
        let mut shifted = |query: usize, boards: &Batch| sink(start + query, boards);
        match group {
            [query] => all_of_one(store, query, control, &mut shifted)?,
            _ => drop(gather(store, &probes(store, group)?, control, &mut shifted)?),
        }
        start += group.len();
    }
    Ok(())
}

fn all_of_one<E: From<Error>>(
    store: &Store,
    query: &Query,
    control: &Control,
    sink: Sink<E>,
) -> Result<(), E> {
    let probes = probes(store, std::slice::from_ref(query))?;
    let in_order = matches!(probes[..], [Probe { member: 0, .. }]);
    if !in_order && gather(store, &probes, control, sink)? {
        Ok(())
    } else if store.kind().stores_classes() {
        all(store, &query.branches(), control, &mut |_, boards| sink(0, boards))
    } else {
        scan(store, query.unturned_probe().as_slice(), Keep::All, control, |hits| {
            sink(0, &hits.boards).map(ControlFlow::Continue)
        })
    }
}

/// Collects and sorts the answers before `sink` sees any. False, with none given, if too many.
fn gather<E: From<Error>>(
    store: &Store,
    probes: &[Probe],
    control: &Control,
    sink: Sink<E>,
) -> Result<bool, E> {
    let queries = probes.last().map_or(0, |probe| probe.query + 1);
    let (mut answers, mut total) = (vec![Batch::new(store.kind().size()); queries], 0);
    scan(store, probes, Keep::All, control, |hits| {
        answers[hits.query].bytes_mut().extend(hits.boards.bytes());
        total += u128::from(hits.count);
        Result::<_>::Ok(if total > SORTED_AT_ONCE {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    if total > SORTED_AT_ONCE {
        return Ok(false);
    }
    answers.iter().enumerate().try_for_each(|(query, boards)| sink(query, &boards.sorted()))?;
    Ok(true)
}

#[cfg(test)]
mod tests;
