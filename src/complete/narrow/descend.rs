//! The inner loop of the narrow search, written once for every instruction set and shape.

use super::table::Table;
use super::vector::{LANES, Plane, Vector};
use super::{Branch, Narrow};
use crate::complete::tree::{Effort, Step};
use crate::complete::tuning::PLANE_WORK;

type Position<const GROUPS: usize, const PLANES: usize> = [[Plane; PLANES]; GROUPS];

/// The open squares of a lane, as a mask, given the planes of its group.
#[inline(always)]
pub(super) fn open_in(planes: &[Plane], lane: usize) -> u64 {
    planes.iter().rev().fold(0, |open, plane| open << 8 | u64::from(plane.0[lane % LANES]))
}

/// A position in registers.
struct Node<'a, V: Vector, const GROUPS: usize, const PLANES: usize> {
    vector: V,
    table: &'a Table,
    open: [[V::Bytes; PLANES]; GROUPS],
    counts: [V::Bytes; GROUPS],
    filled: [u64; GROUPS],
}

impl<'a, V: Vector, const GROUPS: usize, const PLANES: usize> Node<'a, V, GROUPS, PLANES> {
    #[inline(always)]
    fn new(
        vector: V,
        table: &'a Table,
        position: &Position<GROUPS, PLANES>,
        filled: [u64; GROUPS],
    ) -> Self {
        let blank = vector.load(&Plane([0; LANES]));
        let mut open = [[blank; PLANES]; GROUPS];
        for (open, plane) in open.as_flattened_mut().iter_mut().zip(position.as_flattened()) {
            *open = vector.load(plane);
        }
        Self { vector, table, open, counts: [blank; GROUPS], filled }
    }

    #[inline(always)]
    fn move_at(&self, lane: usize, place: u32) -> u16 {
        self.table.moves[lane * PLANES * 8 + place as usize]
    }

    #[inline(always)]
    fn make(&mut self, made: u16) {
        let made = usize::from(made);
        let spared = &self.table.spared.as_chunks::<PLANES>().0.as_chunks::<GROUPS>().0[made];
        let fills = self.table.fills.as_chunks::<GROUPS>().0[made];
        for group in 0..GROUPS {
            for (open, plane) in self.open[group].iter_mut().zip(&spared[group]) {
                *open = self.vector.and(*open, self.vector.load(plane));
            }
            self.filled[group] |= fills[group];
        }
    }

    /// Makes every forced move, and leaves the position in `kept`. Fails with the dead lanes.
    #[inline(always)]
    fn propagate(&mut self, kept: &mut Position<GROUPS, PLANES>) -> Result<(), [u64; GROUPS]> {
        let any = |lanes: [u64; GROUPS]| lanes.iter().fold(0, |all, lanes| all | lanes) != 0;
        loop {
            let (mut dead, mut forced) = ([0; GROUPS], [0; GROUPS]);
            for group in 0..GROUPS {
                let counts = self.vector.count(&self.open[group]);
                dead[group] = self.vector.lanes_with(counts, 0);
                forced[group] = self.vector.lanes_with(counts, 1) & !self.filled[group];
                self.counts[group] = counts;
                for (plane, &open) in kept[group].iter_mut().zip(&self.open[group]) {
                    *plane = self.vector.store(open);
                }
            }
            if any(dead) {
                return Err(dead);
            } else if !any(forced) {
                return Ok(());
            }
            // Two forced queens that attack each other show up as dead lanes in the next count.
            // Making just the first and the last spares a loop whose length no processor can guess.
            let (mut first, mut last) = (usize::MAX, 0);
            for (group, lanes) in forced.into_iter().enumerate() {
                if lanes != 0 {
                    first = first.min(group * LANES + lanes.trailing_zeros() as usize);
                    last = group * LANES + lanes.ilog2() as usize;
                }
            }
            for lane in [first, last] {
                let place = open_in(&kept[lane / LANES], lane).trailing_zeros();
                self.make(self.move_at(lane, place));
            }
        }
    }

    /// The unfilled lane with the least product of open squares and ease.
    #[inline(always)]
    fn tightest_lane(&self, ease: &[f32]) -> usize {
        // Positive floats are ordered as their bits are, and the lowest bits can carry the lane.
        let lane_bits = (GROUPS * LANES - 1) as u32;
        let mut least = u32::MAX;
        for (group, ease) in ease.as_chunks::<LANES>().0[..GROUPS].iter().enumerate() {
            let counts = self.vector.store(self.counts[group]).0;
            for lane in 0..LANES {
                let score = (f32::from(counts[lane]) * ease[lane]).to_bits() & !lane_bits;
                let key = score | (group * LANES + lane) as u32;
                least = least.min(if counts[lane] == 1 { u32::MAX } else { key });
            }
        }
        (least & lane_bits) as usize
    }
}

impl Narrow {
    #[inline(always)]
    pub(super) fn descend<V: Vector, const GROUPS: usize, const PLANES: usize>(
        &mut self,
        vector: V,
        effort: &mut Effort,
    ) -> Step {
        let table = &*self.table;
        let positions = self.positions.as_chunks_mut::<PLANES>().0.as_chunks_mut::<GROUPS>().0;
        let filled = self.filled.as_chunks_mut::<GROUPS>().0;
        while effort.work > 0 {
            let Some(branch) = self.branches.pop() else { return Step::Exhausted };
            let depth = usize::from(branch.depth);
            effort.nodes += u64::from(depth > 0);
            effort.spend(PLANE_WORK * (GROUPS * PLANES) as u64);

            let mut node = Node::new(vector, table, &positions[depth], filled[depth]);
            node.make(branch.made);
            let kept = &mut positions[depth + 1];
            if let Err(dead) = node.propagate(kept) {
                self.ease.note_dead_end(branch.lane.into(), &dead);
                continue;
            }
            if node.filled == [u64::MAX; GROUPS] {
                self.found = depth + 1;
                return Step::Found;
            }
            self.ease.note_way_on(branch.lane.into());
            filled[depth + 1] = node.filled;

            let lane = node.tightest_lane(self.ease.of_lanes());
            let mut open = open_in(&kept[lane / LANES], lane);
            while let Some(place) = open.checked_ilog2() {
                open ^= 1 << place;
                let made = node.move_at(lane, place);
                self.branches.push(Branch { depth: branch.depth + 1, lane: lane as u16, made });
            }
        }
        Step::Paused
    }
}
