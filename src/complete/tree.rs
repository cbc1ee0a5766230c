//! What the two exact searches have in common: a depth-first walk that can pause and be divided.
//!
//! Both branch on the column or row with the fewest open squares, weighted by what the search has
//! learnt from its dead ends.

use super::narrow::Narrow;
use super::residual::Residual;
use super::wide::Wide;
use super::{Reason, moments};
use crate::board::Square;
use crate::runtime::{Kernel, Random};

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// It stands on a completion, and can go on to the next.
    Found,
    Paused,
    Exhausted,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// To find the hard core of a board, by dividing each line's open squares by how often it has
    /// been a dead end: the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais.
    Scout,
    /// To get through the whole tree.
    Prover,
}

/// The work that a search may still do, in tests of one square, and the nodes it has visited.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub work: u64,
    pub nodes: u64,
}

impl Effort {
    pub(super) fn of(work: u64) -> Self {
        Self { work, nodes: 0 }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: u64) {
        self.work = self.work.saturating_sub(work);
    }
}

pub(super) type AnyTree<'a> = Box<dyn Tree<'a> + 'a>;

/// The part of a search tree that is still to visit. It meets each completion there once.
pub(super) trait Tree<'a>: Send {
    fn advance(&mut self, effort: &mut Effort) -> Step;

    /// The added queens, after `Step::Found`.
    fn queens(&self) -> Vec<Square>;

    /// Gives away an untried branch from near the root, if it can spare one.
    fn split(&mut self) -> Option<AnyTree<'a>>;

    /// A search of the whole tree that keeps what this one has learnt, if that suits its role.
    fn restarted(&self, role: Role) -> AnyTree<'a>;

    /// Whether its nodes are so cheap that it outruns repair.
    fn is_quick(&self) -> bool;
}

/// The fastest search that can hold `board`, unless its diagonals show that there is no need.
pub(super) fn plant<'a>(
    board: &'a Residual,
    kernel: Kernel,
    random: &mut Random,
) -> Result<AnyTree<'a>, Reason> {
    if !board.is_tiny() {
        if let Some(narrow) = Narrow::new(board, kernel, random)? {
            return Ok(Box::new(narrow));
        }
        moments::test(board, &board.closed.absent())?;
    }
    Ok(Box::new(Wide::new(board, random)))
}
