//! Counts one step, weighting each solution for the images of it that are left out.
//!
//! Of the eight images of a solution, those are counted in which the north has the lowest rank of
//! the four patterns and lacks its outermost row. If the west or the east has that rank too, the
//! south must rank no higher than the side opposite. So one image is counted, with weight 8, unless
//! ranks tie: north with south, or the two of the rows with the two of the columns. Each tie
//! doubles the images and halves their weight, and tied images lie in the same unit.
//!
//! Classes are counted by Burnside's lemma: their number, times 8, is the sum over all solutions of
//! how many symmetries fix each. Only the half turn and the two quarter turns can fix one.

use super::diagonals::{self, half_turn, quarter_turn};
use super::half::Halves;
use super::join::JoinBuffers;
use super::quadrant::{Quadrant, QuadrantRows};
use super::schedule::JoinStep;
use crate::count::SYMMETRIES;
use crate::count::kernel::Backend;

/// One thread's buffers.
pub(super) struct HalfWorker<B: Backend> {
    backend: B,
    west: Halves,
    east: Halves,
    join: JoinBuffers<B>,
}

impl<B: Backend> HalfWorker<B> {
    pub(super) fn new(backend: B) -> Self {
        Self {
            backend,
            west: Halves::default(),
            east: Halves::default(),
            join: JoinBuffers::new(backend),
        }
    }

    /// The step's share of the solutions, or if `unique` of the classes, in eighths of a class.
    pub(super) fn weigh(&mut self, quadrant: &Quadrant, step: &JoinStep, unique: bool) -> u64 {
        let backend = self.backend;
        for (halves, western) in [(&mut self.west, true), (&mut self.east, false)] {
            vectorised!(backend, halves.build(backend, quadrant, step, western));
        }
        let fixed = if unique { self.weigh_symmetric(quadrant, step) } else { 0 };
        let contested = diagonals::crossing(quadrant.size) & !step.taken;
        for halves in [&mut self.west, &mut self.east] {
            vectorised!(backend, halves.make_keys(contested));
        }
        fixed + self.weigh_pairs(step, contested.count_ones())
    }

    fn weigh_pairs(&mut self, step: &JoinStep, bits: u32) -> u64 {
        let Self { west, east, join, .. } = self;
        let Some((low, high)) = step.ranks else {
            return SYMMETRIES * join.count(&west.list, &east.list, bits);
        };
        let (orders, weight) = if low == high { (1, SYMMETRIES / 2) } else { (2, SYMMETRIES) };
        let mut tied = 0;
        for order in 0..orders {
            let western = &west.list[west.ties[order].clone()];
            tied += join.count(western, &east.list[east.ties[1 - order].clone()], bits);
        }
        // The other pairs are counted in one join. Two more bits of the key rule out each pair in
        // which one half has the lower rank and the other has at most the higher.
        for (halves, marks) in [(&mut *west, [0b01, 0b10]), (&mut *east, [0b10, 0b01])] {
            for (tie, mark) in halves.ties.iter().zip(marks) {
                halves.list[..tie.end].iter_mut().for_each(|key| *key |= mark << bits);
            }
        }
        weight * join.count(&west.list, &east.list, bits + 2) + weight / 2 * tied
    }

    /// The weight of the solutions that a turn fixes, once for each such turn.
    fn weigh_symmetric(&self, quadrant: &Quadrant, step: &JoinStep) -> u64 {
        let (once_tied, twice_tied) = (SYMMETRIES / 2, SYMMETRIES / 4);
        let mut weight = 0;
        if step.symmetric {
            let (ties, len) = (self.west.ties[0].end, self.west.list.len());
            weight += twice_tied * self.west.count_symmetric(0..ties, step.taken);
            weight += once_tied * self.west.count_symmetric(ties..len, step.taken);
        }
        if let Some(rows) = step.quarter {
            // A quarter turn takes the quadrant's rows to columns, so its queens avoid those
            // columns.
            let found = quadrant.placements(QuadrantRows { rows, rising: 0 }, rows, 0);
            let peaceful = |&&own: &&u64| own & (quarter_turn(own) | half_turn(own)) == 0;
            weight += 2 * twice_tied * found.placements.iter().filter(peaceful).count() as u64;
        }
        weight
    }
}
