//! Which engine runs when.
//!
//! Repair is quickest on a roomy board and proves nothing; exact search is the reverse. Nothing
//! cheap tells the two kinds of board apart, so the engines take turns, the cheapest first. Turns
//! are measured in work and never in time, so the answer depends on the preset and the seed alone.

use std::convert::Infallible;

use super::Reason;
use super::crew::{Crew, Goal};
use super::matching;
use super::repair::Repair;
use super::residual::Residual;
use super::tree::{self, AnyTree, Effort, Role, Step};
use super::tuning::{
    EARLY_SHARE, FIRST_REPAIR_WORK, FIRST_SCOUT_WORK, PATTERN_WORK, REPAIR_SHARE, SCOUT_SHARE,
    SCOUTING_WORK, SHIFT_WORK,
};
use super::watch::{Halt, Watch};
use crate::board::Square;
use crate::runtime::Random;

/// What ends the turns. It travels as an error, so that `?` leaves from any engine.
pub(super) enum End {
    /// Repair has placed every queen.
    Repaired,
    Found(Vec<Square>),
    Impossible(Reason),
    Halted(Halt),
}

impl From<Halt> for End {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<Reason> for End {
    fn from(reason: Reason) -> Self {
        Self::Impossible(reason)
    }
}

/// The engines at work on one residual.
pub(super) struct Schedule<'a> {
    board: &'a Residual,
    watch: &'a Watch<'a>,
    random: Random,
    pub repair: Repair<'a>,
    searched: u64,
}

/// A search that starts again after `patience` of work, keeping only the memory of dead ends.
struct Scout<'a> {
    tree: AnyTree<'a>,
    patience: u64,
    spent: u64,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(board: &'a Residual, seed: u64, watch: &'a Watch<'a>) -> Self {
        let mut random = Random::new(seed);
        let repair = Repair::poured(board, Random::new(random.bits()));
        Self { board, watch, random, repair, searched: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.repair.nodes + self.searched
    }

    /// Runs until the board is decided.
    pub(super) fn decide(&mut self) -> End {
        let Err(end) = self.screen().and_then(|()| self.search());
        end
    }

    /// Gives repair one turn from these queens. If that fails, they are forgotten.
    pub(super) fn start_from(&mut self, queens: &[Square]) -> Result<(), End> {
        if !queens.is_empty() {
            let head_start = Repair::starting_with(self.board, queens, self.random.clone());
            let fresh = std::mem::replace(&mut self.repair, head_start);
            self.walk(PATTERN_WORK * self.board.missing() as u64)?;
            self.searched += std::mem::replace(&mut self.repair, fresh).nodes;
        }
        Ok(())
    }

    /// Tries what is cheaper than exact search: a first turn of repair, and the matching test.
    pub(super) fn screen(&mut self) -> Result<(), End> {
        let missing = self.board.missing();
        while self.repair.scatter(missing) {
            if self.repair.missing() as u64 > SHIFT_WORK {
                self.watch.proceed()?;
            }
        }
        let mut work = if self.board.is_tiny() { 0 } else { FIRST_REPAIR_WORK * missing as u64 };
        loop {
            // On a huge board this finds a closed line long before repair would give up.
            let early = work > SHIFT_WORK;
            self.walk(if early { work / EARLY_SHARE } else { work })?;
            if matching::test(self.board, &self.repair, work.max(SHIFT_WORK))? {
                return if early { self.walk(work) } else { Ok(()) };
            }
            work *= 2;
        }
    }

    fn search(&mut self) -> Result<Infallible, End> {
        let kernel = self.watch.control.kernel().map_err(Halt::Failed)?;
        let tree = tree::plant(self.board, kernel, &mut self.random)?;
        let repair_share = if tree.is_quick() { REPAIR_SHARE } else { 1 };
        let patience = match self.board.is_tiny() {
            true => SHIFT_WORK,
            false => FIRST_SCOUT_WORK * self.board.missing() as u64,
        };
        let mut scout = Scout { tree, patience, spent: 0 };
        let mut scouted = 0;
        while scouted < SCOUTING_WORK {
            let work = scout.patience.min(SHIFT_WORK);
            self.scout(&mut scout, work)?;
            self.walk(work / repair_share)?;
            self.watch.proceed()?;
            scouted += work;
        }
        let mut crew = Crew::new(scout.tree.restarted(Role::Prover), self.board.size, Goal::First);
        loop {
            let (work, before) = (crew.round_work(), crew.nodes);
            let round = crew.round(self.watch);
            self.searched += crew.nodes - before;
            round?;
            if let Some(queens) = crew.gathered.pop() {
                return Err(End::Found(queens));
            } else if crew.is_done() {
                return Err(Reason::Exhausted.into());
            }
            self.watch.control.report(self.nodes(), None, "nodes");
            self.scout(&mut scout, work / SCOUT_SHARE)?;
            self.walk(work / repair_share)?;
        }
    }

    fn scout(&mut self, scout: &mut Scout<'a>, work: u64) -> Result<(), End> {
        if scout.spent >= scout.patience {
            scout.tree = scout.tree.restarted(Role::Scout);
            scout.patience += scout.patience / 2;
            scout.spent = 0;
        }
        let mut effort = Effort::of(work);
        let step = scout.tree.advance(&mut effort);
        scout.spent += work;
        self.searched += effort.nodes;
        match step {
            Step::Found => Err(End::Found(scout.tree.queens())),
            Step::Exhausted => Err(Reason::Exhausted.into()),
            Step::Paused => Ok(()),
        }
    }

    fn walk(&mut self, mut work: u64) -> Result<(), End> {
        loop {
            work =
                work.saturating_sub(self.repair.walk(self.board.missing(), work.min(SHIFT_WORK)));
            if self.repair.missing() == 0 {
                return Err(End::Repaired);
            } else if work == 0 {
                return Ok(());
            }
            self.watch.proceed()?;
        }
    }
}
