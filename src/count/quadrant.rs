//! The ways to put queens on given rows of one quadrant, sorted by the columns that they take.
//!
//! Up to N = 21 the same lists are wanted again and again, so each is made once and kept. Larger
//! boards would need gigabytes for that, and there a list costs little beside its use.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::diagonals::{self, Diagonals};
use super::patterns::{Lines, Patterns, members};

/// The widest quadrant whose placements are kept. They take 60 MB.
const WIDEST_KEPT: u32 = 10;

/// The south-east quadrant of a board. The others are its images.
pub(super) struct Quadrant {
    /// The size of the whole board.
    pub size: u32,
    pub patterns: Patterns,
    /// By set of rows. Empty if nothing is kept.
    kept: Vec<OnceLock<Shelf>>,
}

/// What is left to do in one quadrant.
#[derive(Clone, Copy, Default)]
pub(super) struct Wing {
    /// The rows that need a queen.
    pub rows: Lines,
    /// Bit row + column is set for each queen pinned here. Such a diagonal may reach no other
    /// quadrant, and then it is in no `Diagonals`.
    pub rising: u32,
}

/// The peaceful placements on one set of rows.
#[derive(Clone)]
pub(super) struct Shelf {
    pub placements: Vec<Diagonals>,
    /// Where those of each set of columns begin, in the order of `Patterns::of_len`, and the end.
    starts: Vec<u32>,
}

impl Shelf {
    /// Where the placements on exactly these columns are.
    #[inline(always)]
    pub(super) fn range(&self, patterns: &Patterns, columns: Lines) -> Range<usize> {
        let place = patterns.place(columns);
        self.starts[place] as usize..self.starts[place + 1] as usize
    }
}

/// The lines that some queens hold.
#[derive(Clone, Copy, Default)]
struct Held {
    diagonals: Diagonals,
    rising: u32,
    columns: Lines,
}

impl Quadrant {
    /// The quadrant of a board of `size`.
    pub(super) fn new(size: u32) -> Self {
        let shelves = if size / 2 <= WIDEST_KEPT { 1 << (size / 2) } else { 0 };
        let kept = std::iter::repeat_with(OnceLock::new).take(shelves).collect();
        Self { size, patterns: Patterns::new(size / 2), kept }
    }

    /// The placements of `wing` off the `pinned` columns. Those that touch `taken` may be left out.
    pub(super) fn shelf(&self, wing: Wing, pinned: Lines, taken: Diagonals) -> Cow<'_, Shelf> {
        match self.kept.get(wing.rows as usize) {
            Some(shelf) if pinned == 0 => {
                Cow::Borrowed(shelf.get_or_init(|| self.fill(wing, 0, 0)))
            }
            _ => Cow::Owned(self.fill(wing, pinned, taken)),
        }
    }

    fn fill(&self, wing: Wing, pinned: Lines, taken: Diagonals) -> Shelf {
        let found = self.place(wing, pinned, taken);
        let mut starts = vec![0; self.patterns.of_len(wing.rows.count_ones()).len() + 1];
        let place = |held: &Held| self.patterns.place(held.columns);
        found.iter().for_each(|held| starts[place(held)] += 1);
        for place in 1..starts.len() {
            starts[place] += starts[place - 1];
        }
        let mut placements = vec![0; found.len()];
        for held in &found {
            starts[place(held)] -= 1;
            placements[starts[place(held)] as usize] = held.diagonals;
        }
        Shelf { placements, starts }
    }

    /// Adds one row after another to all placements at once, which leaves no branch to guess.
    fn place(&self, wing: Wing, pinned: Lines, taken: Diagonals) -> Vec<Held> {
        let (mut found, mut longer) = (vec![Held::default()], Vec::new());
        for row in members(wing.rows) {
            let mut len = 0;
            for column in members(self.patterns.all & !pinned & !(wing.rising >> row)) {
                let diagonals = diagonals::of_square(self.size, row, column);
                let (rising, columns) = (1 << (row + column), 1 << column);
                if diagonals & taken != 0 {
                    continue;
                }
                longer.resize(longer.len().max(len + found.len()), Held::default());
                for held in &found {
                    longer[len] = Held {
                        diagonals: held.diagonals | diagonals,
                        rising: held.rising | rising,
                        columns: held.columns | columns,
                    };
                    let private = held.rising & rising | held.columns & columns;
                    len += usize::from(held.diagonals & diagonals | u64::from(private) == 0);
                }
            }
            longer.truncate(len);
            std::mem::swap(&mut found, &mut longer);
        }
        found
    }
}
