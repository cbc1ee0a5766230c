//! Counts solutions without visiting them, by joining half boards.
//!
//! A solution is a west half and an east half that use complementary rows and share no diagonal.
//! For each way to deal out the rows, this lists the halves of both sides, reduces each to the
//! diagonals that cross the middle, and counts the disjoint pairs, hundreds to an instruction. The
//! halves are put together from quadrants in the same way. The plan is Evgeny Kluev's. It wins over
//! backtracking because a half is made once and serves many solutions, and it pays with memory:
//! tens of megabytes for each thread, from N = 22 on.
//!
//! `schedule` numbers the joins, `quadrant` and `half` make their lists, `join` counts the pairs,
//! and `worker` weights them for the symmetry that `patterns` breaks.

#[macro_use]
mod kernel;

mod diagonals;
mod half;
mod join;
mod patterns;
mod quadrant;
mod schedule;
mod side;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::error::Result;
use crate::runtime::{Control, Part, ordered_map};
use kernel::Backend;
use quadrant::Quadrant;
pub(crate) use schedule::SCHEME;
use schedule::{Schedule, Step};
pub(crate) use worker::SYMMETRIES;
use worker::Worker;

/// Counts the solutions of one size, or their classes, a run of positions at a time.
///
/// What it adds up is a *weight*: 1 for each solution, or `SYMMETRIES` for each class. The weight of
/// a part is the same on every machine, and is that of a whole number of classes.
pub(crate) struct Counter {
    unique: bool,
    quadrant: Quadrant,
    schedule: Schedule,
}

impl Counter {
    /// The counter for a `size` from 1 to 32.
    pub(crate) fn new(size: u32, unique: bool) -> Self {
        let schedule = Schedule::new(size, schedule::pinned_columns(size));
        Self { unique, quadrant: Quadrant::new(size), schedule }
    }

    pub(crate) fn positions(&self, part: Part) -> Range<u64> {
        self.schedule.positions(part)
    }

    /// Counts `positions` in order. Now and then, and at the end, `reached` is given the first
    /// position not yet counted, and the weight found since its last call.
    pub(crate) fn run(
        &self,
        positions: Range<u64>,
        control: &Control,
        mut reached: impl FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        let (kernel, end) = (control.kernel()?, positions.end);
        if self.quadrant.size == 1 {
            // There are no halves. The centre is the one solution, and a class by itself.
            let weight = if self.unique { SYMMETRIES } else { 1 };
            return reached(end, if positions.is_empty() { 0 } else { weight });
        }
        with_backend!(kernel, |backend| self.run_on(backend, positions, control, &mut reached))?;
        reached(end, 0)
    }

    fn run_on<B: Backend>(
        &self,
        backend: B,
        positions: Range<u64>,
        control: &Control,
        reached: &mut dyn FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        let mut steps = self.schedule.steps(&self.quadrant.patterns, positions);
        let jobs = std::iter::from_fn(|| {
            let job: Vec<Step> = steps.by_ref().take(steps_per_job(self.quadrant.size)).collect();
            Some((job.last()?.position + 1, job))
        });
        let idle = Mutex::new(Vec::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let weigh = |(next, job): (u64, Vec<Step>)| {
            let worker = idle().pop();
            let mut worker = worker.unwrap_or_else(|| Worker::new(backend));
            let weight =
                job.iter().map(|step| worker.weigh(&self.quadrant, step, self.unique)).sum();
            idle().push(worker);
            (next, weight)
        };
        ordered_map(control, jobs, weigh, |(next, weight)| reached(next, weight))
    }
}

/// Enough steps to keep a thread busy for some milliseconds.
fn steps_per_job(size: u32) -> usize {
    match size {
        ..=17 => 128,
        18..=19 => 64,
        20..=21 => 8,
        _ => 1,
    }
}
