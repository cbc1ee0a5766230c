//! Plain backtracking over one size, with every move and node count open to view.

use crate::board::check;
use crate::error::Result;
use crate::runtime::Control;
use crate::search::backtrack::{Backtrack, Move, Stop};

/// Backtracking whose solutions are checked, and which reports progress and can be cancelled.
pub(crate) struct Sweep<'a> {
    search: Backtrack,
    control: &'a Control,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(size: u32, control: &'a Control) -> Result<Self> {
        Ok(Self { search: Backtrack::new(size)?, control })
    }

    /// Searches on. At [`Stop::Full`], the rows are a checked solution.
    pub(crate) fn resume(&mut self, watch: impl FnMut(Move)) -> Result<Stop> {
        let stop = self.search.resume(watch);
        match stop {
            Stop::Full => check::solution(self.rows())?,
            Stop::Paused => {
                self.control.proceed()?;
                self.control.report(self.nodes(), None, "nodes");
            }
            Stop::Exhausted => {}
        }
        Ok(stop)
    }

    pub(crate) fn rows(&self) -> &[u32] {
        self.search.rows()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.search.nodes()
    }
}
