//! Completions of a preset on their way from a search or a store, through the checker, to a reader.

use super::check::{self, Flaw};
use super::{Batch, Preset};
use crate::runtime::Pace;

/// Some completions of one preset. Small boards come in bulk, which is faster to check and print.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Completions<'a> {
    /// The rows of one board.
    One(&'a [u32]),
    /// Any number of boards of at most 32 columns.
    Small(&'a Batch),
}

impl Completions<'_> {
    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// How many there are.
    pub fn len(self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Small(boards) => boards.len(),
        }
    }

    /// Shows `visit` the rows of each, in order.
    pub fn try_for_each<E>(self, mut visit: impl FnMut(&[u32]) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::One(rows) => visit(rows),
            Self::Small(boards) => {
                let mut rows = vec![0; boards.size()];
                boards.iter().try_for_each(|board| {
                    rows.iter_mut().zip(board).for_each(|(row, &byte)| *row = byte.into());
                    visit(&rows)
                })
            }
        }
    }

    /// Checks that each is a solution that `preset` allows.
    pub(crate) fn check<P: Pace<Stop: From<Flaw>>>(
        self,
        preset: &Preset,
        pace: &P,
    ) -> Result<(), P::Stop> {
        match self {
            Self::One(rows) => check::completes_at(preset, rows, pace),
            Self::Small(boards) => Ok(check::all_complete(preset, boards)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Diagonal, Square, widen};
    use crate::runtime::unhurried;

    #[test]
    fn boards_in_bulk_get_the_verdict_of_one_alone() {
        let mut presets = [4, 4, 4, 4, 5].map(|size| Preset::empty(size).unwrap());
        presets[0].place(Square::new(1, 3)).unwrap();
        presets[1].block(Square::new(1, 3)).unwrap();
        presets[2].exclude(Diagonal::Rising(2)).unwrap();
        let mut passed = 0;
        for preset in &presets {
            for number in 0..=u8::MAX {
                let board = [0, 2, 4, 6].map(|shift| number >> shift & 3);
                let mut boards = Batch::new(4);
                boards.push(&board);
                let verdict = check::completes(preset, &widen(&board));
                assert_eq!(
                    Completions::Small(&boards).check(preset, &unhurried),
                    verdict,
                    "{board:?}"
                );
                passed += usize::from(verdict.is_ok());
            }
        }
        assert_eq!(passed, 4);
    }
}
