//! Exact search in vector registers, for boards with few open squares to a line.
//!
//! Hard boards are tight ones, whatever their size: a few dozen free lines, with a dozen open
//! squares each. Numbering each line's open squares from 0 shrinks such a board to a few hundred
//! bytes, which hold it by column and by row at once. A move is then an AND with a row of a table,
//! and one population count over all lines finds every dead end and every forced move. The table
//! has a row for each open square, which limits this search to 256 missing queens and 64 open
//! squares to a line.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cover;
mod descend;
mod ease;
mod table;
mod vector;

use std::sync::Arc;

use self::cover::Cover;
use self::ease::Ease;
use self::table::{MOST_LANES, MOST_SQUARES_IN_LANE, Table};
use self::vector::{LANES, Plane, Portable};
use super::residual::Residual;
use super::tree::{AnyTree, Effort, Role, Step, Tree};
use super::{Reason, moments};
use crate::board::Square;
use crate::runtime::{Kernel, Random};

#[derive(Clone)]
pub(super) struct Narrow {
    table: Arc<Table>,
    kernel: Kernel,
    /// The moves still to try. The next is the last.
    branches: Vec<Branch>,
    /// For each depth, the position from which its branches start.
    positions: Vec<Plane>,
    /// For each depth and group, the lanes that have their queen.
    filled: Vec<u64>,
    /// The depth at which the latest completion is kept.
    found: usize,
    ease: Ease,
}

#[derive(Clone, Copy)]
struct Branch {
    depth: u16,
    lane: u16,
    made: u16,
}

impl Narrow {
    /// Gives `None` for a board that is too wide.
    pub(super) fn new(
        board: &Residual,
        kernel: Kernel,
        random: &mut Random,
    ) -> Result<Option<Self>, Reason> {
        if 2 * board.missing() > MOST_LANES {
            return Ok(None);
        }
        let Some(cover) = Cover::new(board, MOST_SQUARES_IN_LANE, random) else { return Ok(None) };
        moments::test(board, &cover.open_diagonals())?;
        let table = Arc::new(Table::new(cover));
        let ease = Ease::new(Role::Scout, table.groups);
        Ok(Some(Self::at_root(table, kernel, ease)))
    }

    fn at_root(table: Arc<Table>, kernel: Kernel, ease: Ease) -> Self {
        let depths = table.missing + 2;
        let mut positions = table.start.clone();
        positions.resize(depths * table.start.len(), Plane([0; LANES]));
        let branches = vec![Branch { depth: 0, lane: 0, made: table.pass() }];
        let filled = vec![0; depths * table.groups];
        Self { table, kernel, branches, positions, filled, found: 0, ease }
    }

    fn advance_in<const GROUPS: usize>(&mut self, effort: &mut Effort) -> Step {
        match self.table.planes {
            2 => self.advance_as::<GROUPS, 2>(effort),
            3 => self.advance_as::<GROUPS, 3>(effort),
            _ => self.advance_as::<GROUPS, 8>(effort),
        }
    }

    fn advance_as<const GROUPS: usize, const PLANES: usize>(
        &mut self,
        effort: &mut Effort,
    ) -> Step {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.kernel.avx2() {
            return avx2.enable(
                #[inline(always)]
                || self.descend::<_, GROUPS, PLANES>(avx2, effort),
            );
        }
        self.descend::<_, GROUPS, PLANES>(Portable, effort)
    }
}

impl<'a> Tree<'a> for Narrow {
    fn advance(&mut self, effort: &mut Effort) -> Step {
        match self.table.groups {
            1 => self.advance_in::<1>(effort),
            2 => self.advance_in::<2>(effort),
            4 => self.advance_in::<4>(effort),
            _ => self.advance_in::<8>(effort),
        }
    }

    fn queens(&self) -> Vec<Square> {
        let Table { groups, planes, missing, squares, moves, .. } = &*self.table;
        let position = &self.positions[self.found * groups * planes..];
        let queen = |lane: usize| {
            let open = descend::open_in(&position[lane / LANES * planes..][..*planes], lane);
            squares[usize::from(moves[lane * planes * 8 + open.trailing_zeros() as usize])]
        };
        (0..*missing).map(queen).collect()
    }

    fn split(&mut self) -> Option<AnyTree<'a>> {
        (self.branches.len() > 1).then(|| {
            let branches = vec![self.branches.remove(0)];
            Box::new(Self { branches, ..self.clone() }) as AnyTree
        })
    }

    fn restarted(&self, role: Role) -> AnyTree<'a> {
        Box::new(Self::at_root(self.table.clone(), self.kernel, self.ease.for_role(role)))
    }

    fn is_quick(&self) -> bool {
        true
    }
}
