//! Completion of one preset: exact search, repair, and random presets.

mod bits;
mod crew;
pub(crate) mod every;
mod formula;
mod matching;
mod moments;
mod narrow;
mod pattern;
mod pour;
mod repair;
mod residual;
mod sampler;
mod schedule;
mod staircase;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod tuning;
mod verdict;
mod watch;
mod wide;

pub use formula::construct;
pub(crate) use residual::Residual;
pub(crate) use sampler::{PresetSampler, keep_some};
pub use staircase::Construction;
pub use verdict::{Completion, CompletionCount, Reason, Verdict};
pub(crate) use watch::{Busy, Halt, Watch};

use self::schedule::{End, Schedule};
use crate::board::{Preset, Solution, Square, check};
use crate::error::Result;

/// Finds one completion of `preset`, or proves that there is none.
pub(crate) fn first(preset: &Preset, seed: u64, watch: &Watch) -> Result<Completion> {
    let board = match Residual::of(preset) {
        Ok(board) => board,
        Err(reason) => return Ok(Completion { verdict: Verdict::Impossible(reason), nodes: 0 }),
    };
    let mut schedule = Schedule::new(&board, seed, watch);
    let early = schedule.start_from(&pattern::continued(preset.rows(), &board));
    let verdict = match early.err().unwrap_or_else(|| schedule.decide()) {
        End::Repaired => Verdict::Solved(checked(preset, schedule.repair.queens())?),
        End::Found(queens) => Verdict::Solved(checked(preset, queens)?),
        End::Impossible(reason) => Verdict::Impossible(reason),
        End::Halted(Halt::Timeout) => Verdict::Unknown,
        End::Halted(Halt::Failed(error)) => return Err(error),
    };
    Ok(Completion { verdict, nodes: schedule.nodes() })
}

/// The preset with `queens` added, as passed by the checker.
fn checked(preset: &Preset, queens: impl IntoIterator<Item = Square>) -> Result<Solution> {
    let mut rows = preset.rows().to_vec();
    queens.into_iter().for_each(|queen| rows[queen.column as usize] = queen.row);
    check::extends(preset, &rows)?;
    Solution::new(rows)
}
