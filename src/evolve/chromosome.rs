//! A board that gives each column any row, with its score.

use super::Tracker;

/// A board with one queen to a column, which need not be a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chromosome {
    /// The row of each column's queen.
    pub rows: Vec<u32>,
    /// The pairs of queens that share a row or a diagonal, whatever stands between them.
    pub score: u64,
}

/// Scores chromosomes in time N, by counting the queens on each line.
pub(super) struct Scorer {
    /// The rows, then the rising diagonals, then the falling ones.
    queens_on: Vec<u32>,
}

impl Scorer {
    pub(super) fn new(size: u32) -> Self {
        Self { queens_on: vec![0; 5 * size as usize] }
    }

    pub(super) fn score(&mut self, chromosome: &mut Chromosome, tracker: &mut Tracker) {
        let size = chromosome.rows.len();
        self.queens_on.fill(0);
        let mut pairs = 0;
        for (column, &row) in chromosome.rows.iter().enumerate() {
            let row = row as usize;
            for line in [row, size + row + column, 4 * size + row - column] {
                pairs += u64::from(self.queens_on[line]);
                self.queens_on[line] += 1;
            }
        }
        chromosome.score = pairs;
        tracker.charge(size as u32);
    }
}

/// The score by its definition, to test the quick ways against.
#[cfg(test)]
pub(super) fn attacking_pairs(rows: &[u32]) -> u64 {
    let attack = |a: usize, b: usize| [0, b - a].contains(&(rows[a].abs_diff(rows[b]) as usize));
    (0..rows.len()).map(|b| (0..b).filter(|&a| attack(a, b)).count() as u64).sum()
}
