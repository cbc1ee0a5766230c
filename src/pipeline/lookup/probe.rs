//! A preset, turned by a symmetry, as something to look for among stored boards.

use crate::board::{OpenSquares, Preset, Square, Symmetry};
use crate::store::Store;

/// What is asked of a solution.
#[derive(Clone)]
pub(crate) struct Query {
    /// Everything that follows from the preset. `None` if that leaves a column no square.
    pub(super) open: Option<OpenSquares>,
    /// The queens, when they are all that is asked.
    queens: Option<Vec<Square>>,
}

impl Query {
    /// The query for a preset of at most 32 columns.
    pub(crate) fn new(preset: &Preset) -> Self {
        Self {
            open: OpenSquares::of(preset).settled(),
            queens: (!preset.is_restricted()).then(|| preset.queens().collect()),
        }
    }

    /// The same query cut by the queen of its first undecided column, in order.
    pub(super) fn branches(&self) -> Vec<Self> {
        let Some((open, column)) =
            self.open.and_then(|open| Some((open, open.undecided().next()?)))
        else {
            return Vec::new();
        };
        open.branches(column).map(|branch| Self { open: branch.settled(), queens: None }).collect()
    }

    /// The probes whose hits are this query's answers, each once.
    pub(super) fn probes(&self, query: usize, store: &Store) -> Vec<Probe> {
        let Some(open) = self.open else { return Vec::new() };
        let probe = |member: usize| Probe::new(query, &open, self.queens.as_deref(), member);
        if store.kind().stores_classes() {
            (0..Symmetry::ALL.len()).map(probe).collect()
        } else if store.is_whole() {
            // The store holds every image of an answer, so any turn finds them all.
            (0..Symmetry::ALL.len()).map(probe).min_by_key(Probe::cost).into_iter().collect()
        } else {
            vec![probe(0)]
        }
    }

    /// The probe that finds the answers in order, in a store that holds every member.
    pub(super) fn unturned_probe(&self) -> Option<Probe> {
        self.open.map(|open| Probe::new(0, &open, self.queens.as_deref(), 0))
    }
}

/// Finds the stored boards whose image under one symmetry answers a query.
pub(super) struct Probe {
    pub query: usize,
    /// The place of the symmetry in `Symmetry::ALL`.
    pub member: usize,
    /// The squares that such a board can use.
    open: OpenSquares,
    /// The columns to test, each with its open rows, rightmost first: a frame varies most there.
    pub tests: Vec<(usize, u32)>,
}

impl Probe {
    fn new(query: usize, open: &OpenSquares, queens: Option<&[Square]>, member: usize) -> Self {
        let (symmetry, size) = (Symmetry::ALL[member], open.size());
        let turned = open.before(symmetry);
        let is_test = |&(column, mask): &(usize, u32)| {
            let image =
                || symmetry.square(Square::new(column as u32, mask.trailing_zeros()), size as u32);
            match queens {
                Some(queens) => mask.is_power_of_two() && queens.contains(&image()),
                None => mask.count_ones() < size as u32,
            }
        };
        let mut tests: Vec<_> =
            turned.masks().iter().copied().enumerate().rev().filter(is_test).collect();
        tests.sort_by_key(|(_, mask)| mask.count_ones());
        Self { query, member, open: turned, tests }
    }

    /// In proportion to the frames that cannot be skipped. A turn must halve them to be worth it,
    /// since it gives answers out of order.
    fn cost(&self) -> u32 {
        let deciding = self.open.size().saturating_sub(11).clamp(1, 5);
        let prefixes: u32 =
            self.open.masks()[..deciding].iter().map(|mask| mask.count_ones()).product();
        if self.member == 0 { prefixes } else { 2 * prefixes + 1 }
    }

    /// Whether a board that begins with `prefix` can be a hit.
    pub(super) fn admits(&self, prefix: &[u8]) -> bool {
        prefix.iter().zip(self.open.masks()).all(|(row, mask)| mask >> row & 1 == 1)
    }

    /// Whether a board from `first` up to `next` can be a hit.
    pub(super) fn admits_between(&self, first: &[u8], next: &[u8]) -> bool {
        let shared = first.iter().zip(next).take_while(|(a, b)| a == b).count();
        let Some(mask) = self.open.masks().get(shared) else { return self.admits(first) };
        let rows = u32::MAX << first[shared] & u32::MAX >> (31 - next[shared]);
        self.admits(&first[..shared]) && mask & rows != 0
    }
}
