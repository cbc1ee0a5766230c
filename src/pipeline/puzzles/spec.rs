//! Which presets are wanted, and the limits on that.

use crate::board::MAX_SIZE;
use crate::complete::PresetSampler;
use crate::error::{Error, Result, ensure_within};
use crate::puzzle::{Goal, MAX_MISSING, MAX_PUZZLE_SIZE};

/// The largest board whose minimal puzzles stay well within the empty columns that the solver holds.
const MAX_MINIMAL_SIZE: u32 = 500;
const MAX_COMPLETIONS: u64 = 1_000_000;
/// The most blocked squares, and the most excluded diagonals, on one board.
const MAX_OBSTACLES: u32 = 1_000_000;

/// The kind of preset that [`puzzles`](crate::puzzles) draws. Its queens never attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleSpec {
    pub(super) size: u32,
    queens: Option<u32>,
    solvable: bool,
    completions: Option<u64>,
    minimal: bool,
    pub(super) distinct: bool,
    pub(super) blocks: Option<u32>,
    pub(super) diagonals: Option<u32>,
}

impl PuzzleSpec {
    /// Boards of `size`, with queens on random open squares.
    pub fn new(size: u32) -> Self {
        Self {
            size,
            queens: None,
            solvable: false,
            completions: None,
            minimal: false,
            distinct: false,
            blocks: None,
            diagonals: None,
        }
    }

    /// Sets the number of queens.
    ///
    /// The default is N/2, but none with blocked squares or excluded diagonals. With an exact number
    /// of completions it leaves at most 2⌊√N⌋ columns empty, since emptier boards have too many.
    #[must_use]
    pub fn with_queens(self, queens: u32) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Draws each board around a random solution, so that it has a completion.
    #[must_use]
    pub fn with_solvable(self, solvable: bool) -> Self {
        Self { solvable, ..self }
    }

    /// Gives each board exactly this many completions: 1 is a proper puzzle, and 0 is impossible.
    ///
    /// N is then at most 1,000, and at most 64 columns are empty.
    #[must_use]
    pub fn with_completions(self, completions: u64) -> Self {
        Self { completions: Some(completions), ..self }
    }

    /// Leaves only queens without which there would be more completions, of which there is 1 unless
    /// another number is set. This chooses the number of queens. N is at most 500.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Draws no two boards that are equal, or images of each other.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Blocks so many random squares.
    #[must_use]
    pub fn with_blocks(self, blocks: u32) -> Self {
        Self { blocks: Some(blocks), ..self }
    }

    /// Excludes so many random diagonals.
    #[must_use]
    pub fn with_diagonals(self, diagonals: u32) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// Checks that the settings agree with each other, and are within their limits.
    pub fn check(&self) -> Result<()> {
        self.goal().map(drop)
    }

    pub(super) fn has_obstacles(&self) -> bool {
        self.blocks.max(self.diagonals) > Some(0)
    }

    /// What the settings come to, if they agree and are within their limits.
    pub(super) fn goal(&self) -> Result<Goal> {
        let goal = self.goal_for_queens()?;
        let queens = goal.queens().unwrap_or(0);
        PresetSampler::ensure_possible(self.size, queens, goal.fewest_completions() > 0)?;
        self.ensure_room_beside(goal.starting_queens(self.size))?;
        Ok(goal)
    }

    fn goal_for_queens(&self) -> Result<Goal> {
        let size = self.size;
        ensure_within("N", size, 1..=MAX_SIZE)?;
        let Some(completions) = self.completions.or(self.minimal.then_some(1)) else {
            let queens = self.queens_or(size / 2);
            return Ok(if self.solvable {
                Goal::Solvable { queens }
            } else {
                Goal::Any { queens }
            });
        };
        ensure_within("the number of completions", completions, 0..=MAX_COMPLETIONS)?;
        if self.solvable && completions == 0 {
            return Err(Error::invalid("a preset with 0 completions cannot be solvable"));
        }
        if self.minimal {
            ensure_within("N for minimal puzzles", size, 1..=MAX_MINIMAL_SIZE)?;
            return match self.queens {
                None => Ok(Goal::Minimal { completions }),
                Some(_) => Err(Error::invalid("a minimal puzzle chooses its own number of queens")),
            };
        }
        ensure_within("N for an exact number of completions", size, 1..=MAX_PUZZLE_SIZE)?;
        let queens = self.queens_or((size / 2).max(size.saturating_sub(2 * size.isqrt())));
        if size.saturating_sub(queens) > MAX_MISSING {
            return Err(Error::invalid(format!(
                "for an exact number of completions, at most {MAX_MISSING} columns may be empty; \
                 ask for at least {} queens, found {queens}",
                size - MAX_MISSING
            )));
        }
        Ok(Goal::Exact { queens, completions })
    }

    fn queens_or(&self, usual: u32) -> u32 {
        self.queens.unwrap_or(if self.blocks.or(self.diagonals).is_some() { 0 } else { usual })
    }

    /// Refuses more obstacles than fit beside `queens` queens.
    fn ensure_room_beside(&self, queens: u32) -> Result<()> {
        let (size, queens) = (u64::from(self.size), u64::from(queens));
        let up_to = |room: u64| 0..=room.min(MAX_OBSTACLES.into());
        let (blocks, diagonals) = (self.blocks.unwrap_or(0), self.diagonals.unwrap_or(0));
        ensure_within("the number of blocked squares", blocks, up_to(size * size - queens))?;
        ensure_within(
            "the number of excluded diagonals",
            diagonals,
            up_to(4 * size - 2 - 2 * queens),
        )
    }
}
