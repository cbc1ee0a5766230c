//! One completion of a preset, or the reason why there is none.

use super::deadline::{Deadline, Interrupt};
use super::evidence::TurnsEnd;
use super::refutation::Refutation;
use super::residual::Residual;
use super::schedule::Turns;
use super::verdict::{Completion, Verdict};
use super::{pattern, small};
use crate::board::{Preset, Solution, Square, check};
use crate::error::Result;
use crate::runtime::Pace;

/// Takes the argument for an impossible preset, before the verdict stands.
pub(crate) type Referee<'r> = &'r mut dyn FnMut(Refutation) -> Result<(), Interrupt>;

/// Finds one completion of `preset`, or proves that there is none.
pub(crate) fn first(
    preset: &Preset,
    seed: u64,
    deadline: &Deadline,
    referee: Option<Referee>,
) -> Result<Completion> {
    let (found, mut nodes) = small::complete(preset, seed, deadline.control.kernel()?);
    let decided = match found {
        Some(rows) => passed(preset, rows, deadline).map(Verdict::Solved),
        None => decide(preset, seed, deadline, referee, &mut nodes),
    };
    let verdict = match decided {
        Ok(verdict) => verdict,
        Err(Interrupt::Timeout) => Verdict::Unknown,
        Err(Interrupt::Failed(error)) => return Err(error),
    };
    Ok(Completion { verdict, nodes })
}

fn decide(
    preset: &Preset,
    seed: u64,
    deadline: &Deadline,
    referee: Option<Referee>,
    nodes: &mut u64,
) -> Result<Verdict, Interrupt> {
    let board = match Residual::of(preset, deadline)? {
        Ok(board) => board,
        Err(reason) => {
            referee.map_or(Ok(()), |referee| referee(Refutation::Evident))?;
            return Ok(Verdict::Impossible(reason));
        }
    };
    let mut turns = Turns::new(&board, seed, deadline)?;
    let early = turns.start_from(&pattern::continued(preset.rows(), &board, deadline)?);
    let end = early.err().unwrap_or_else(|| turns.decide());
    *nodes += turns.nodes();
    Ok(match end {
        TurnsEnd::Repaired => Verdict::Solved(checked(preset, turns.repair.queens(), deadline)?),
        TurnsEnd::Found(queens) => Verdict::Solved(checked(preset, queens, deadline)?),
        TurnsEnd::Impossible(reason, evidence) => {
            if let Some(referee) = referee {
                referee(Refutation::new(&board, &reason, evidence)?)?;
            }
            Verdict::Impossible(reason)
        }
        TurnsEnd::Interrupted(interrupt) => return Err(interrupt),
    })
}

/// The preset with `queens` added, as passed by the checker.
pub(super) fn checked(
    preset: &Preset,
    queens: impl IntoIterator<Item = Square, IntoIter: ExactSizeIterator>,
    deadline: &Deadline,
) -> Result<Solution, Interrupt> {
    let mut rows = deadline.copy(preset.rows())?;
    deadline.for_each(queens.into_iter(), |queen| rows[queen.column as usize] = queen.row)?;
    passed(preset, rows, deadline)
}

fn passed(preset: &Preset, rows: Vec<u32>, deadline: &Deadline) -> Result<Solution, Interrupt> {
    check::extends_at(preset, &rows, deadline)?;
    Solution::new_at(rows, deadline)
}
