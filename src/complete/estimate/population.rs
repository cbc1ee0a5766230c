//! Partial boards with weights, each as one bit for every line that its added queens have taken.

use super::endgame::Endgame;
use crate::complete::bits::{ones, window};
use crate::complete::deadline::{Deadline, Interrupt};
use crate::runtime::Random;

/// The odds of the likeliest square of a column. Those of a whole column fit 32 bits.
const BEST_ODDS: f64 = (1 << 17) as f64;
/// The boards between two looks at the clock.
const CLOCK_BOARDS: usize = 256;

/// How the queen of one column is drawn.
pub(super) struct Proposal {
    /// The numbers of the row and the diagonals through the top square. All grow by one downwards.
    top: [usize; 3],
    /// The rows that are open on the board as it was given, and the odds of each, at least 1.
    open: Vec<u64>,
    odds: Vec<[u32; 64]>,
}

impl Proposal {
    /// `squares` has each open row and its odds.
    pub(super) fn new(size: u32, top: [usize; 3], squares: &[(u32, f64)]) -> Self {
        let words = size.div_ceil(64) as usize;
        let (mut open, mut odds) = (vec![0; words], vec![[0; 64]; words]);
        let scale = BEST_ODDS / squares.iter().fold(0.0, |best, square| square.1.max(best));
        for &(row, chance) in squares {
            let (word, bit) = (row as usize / 64, row as usize % 64);
            open[word] |= 1 << bit;
            odds[word][bit] = ((chance * scale) as u32).clamp(1, BEST_ODDS as u32);
        }
        Self { top, open, odds }
    }

    /// Adds a queen to a board. Gives one over her chance, or 0 if no square is open.
    #[inline(always)]
    fn add_queen(&self, taken: &mut [u64], reached: &mut [(u32, u32)], random: &mut Random) -> f64 {
        let (mut total, mut squares) = (0, 0);
        for (word, (open, odds)) in self.open.iter().zip(&self.odds).enumerate() {
            let attacked =
                self.top.iter().fold(0, |rows, top| rows | window(taken, top + 64 * word));
            for bit in ones(open & !attacked) {
                total += odds[bit % 64];
                reached[squares] = (total, (64 * word + bit) as u32);
                squares += 1;
            }
        }
        if total == 0 {
            return 0.0;
        }
        let drawn = random.below(total);
        let row = reached[reached[..squares].partition_point(|at| at.0 <= drawn)].1 as usize;
        self.top.iter().for_each(|top| taken[(top + row) / 64] |= 1 << ((top + row) % 64));
        f64::from(total) / f64::from(self.odds[row / 64][row % 64])
    }
}

/// A weight far past the range of a float: `factor` times e to the `log`. A dead board has 0.
#[derive(Clone, Copy)]
struct Weight {
    log: f64,
    factor: f64,
}

impl Weight {
    #[inline(always)]
    fn multiply(&mut self, factor: f64) {
        self.factor *= factor;
        if self.factor > 1e200 {
            *self = Self { log: self.logarithm(), factor: 1.0 };
        }
    }

    fn logarithm(self) -> f64 {
        self.log + libm::log(self.factor)
    }
}

/// The weights of the boards add up to an estimate of the number of such partial boards.
pub(super) struct Population {
    words: usize,
    taken: Vec<u64>,
    weights: Vec<Weight>,
}

impl Population {
    /// Boards with no queens added, and room for the lines numbered below `places`.
    pub(super) fn new(boards: usize, places: usize) -> Self {
        let (words, weight) = (words(places), Weight { log: 0.0, factor: 1.0 / boards as f64 });
        Self { words, taken: vec![0; boards * words], weights: vec![weight; boards] }
    }

    pub(super) fn bytes_per_board(places: usize) -> usize {
        words(places) * size_of::<u64>() + size_of::<Weight>()
    }

    /// Gives each board a queen in the next column. False if none has room for her.
    pub(super) fn grow(
        &mut self,
        proposal: &Proposal,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<bool, Interrupt> {
        let mut reached = vec![(0, 0); 64 * proposal.open.len()];
        self.multiply(
            deadline,
            #[inline(always)]
            |taken| proposal.add_queen(taken, &mut reached, random),
        )
    }

    /// Draws `boards` boards by weight times promise, at even steps from a random start.
    ///
    /// The logarithm of a board's promise is the sum of `promises` over the lines that it has taken.
    pub(super) fn resample(
        &mut self,
        boards: usize,
        promises: &[f32],
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<(), Interrupt> {
        let mut promised = Vec::with_capacity(self.weights.len());
        for boards in self.taken.chunks(self.words * CLOCK_BOARDS) {
            deadline.proceed()?;
            promised.extend(boards.chunks(self.words).map(|taken| sum_over(taken, promises)));
        }
        let logs = self
            .weights
            .iter()
            .zip(&promised)
            .map(|(weight, promise)| weight.logarithm() + promise);
        let (scores, log_scale) = in_range(logs.collect());
        let step = scores.iter().sum::<f64>() / boards as f64;
        let log_step = log_scale + libm::log(step);

        let mut next = step * (random.bits() >> 11) as f64 / (1u64 << 53) as f64;
        let mut taken = Vec::with_capacity((boards + 1) * self.words);
        self.weights.clear();
        for ((board, score), promise) in self.taken.chunks(self.words).zip(scores).zip(promised) {
            while next < score {
                taken.extend_from_slice(board);
                self.weights.push(Weight { log: log_step - promise, factor: 1.0 });
                next += step;
            }
            next -= score;
        }
        self.taken = taken;
        Ok(())
    }

    /// The logarithm of the sum of the weights, each times the completions of its board. `None` for 0.
    pub(super) fn finish(
        mut self,
        endgame: &mut Endgame,
        deadline: &Deadline,
    ) -> Result<Option<f64>, Interrupt> {
        let has_completion = self.multiply(
            deadline,
            #[inline(always)]
            |taken| endgame.count(taken) as f64,
        )?;
        let (weights, log_scale) = in_range(self.weights.iter().map(|at| at.logarithm()).collect());
        Ok(has_completion.then(|| log_scale + libm::log(weights.iter().sum())))
    }

    /// Multiplies the weight of each living board by its `factor`. False if none is left alive.
    #[inline(always)]
    fn multiply(
        &mut self,
        deadline: &Deadline,
        mut factor: impl FnMut(&mut [u64]) -> f64,
    ) -> Result<bool, Interrupt> {
        let batches = self.taken.chunks_mut(self.words * CLOCK_BOARDS);
        for (boards, weights) in batches.zip(self.weights.chunks_mut(CLOCK_BOARDS)) {
            deadline.proceed()?;
            deadline.kernel()?.compile_for(
                #[inline(always)]
                || {
                    for (taken, weight) in boards.chunks_mut(self.words).zip(weights) {
                        if weight.factor > 0.0 {
                            weight.multiply(factor(taken));
                        }
                    }
                },
            );
        }
        Ok(self.weights.iter().any(|weight| weight.factor > 0.0))
    }
}

/// Two words are spare, so that a window may start at any line of any row.
fn words(places: usize) -> usize {
    places.div_ceil(64) + 2
}

fn sum_over(taken: &[u64], values: &[f32]) -> f64 {
    let words = taken.iter().zip(values.chunks(64));
    words.map(|(&word, values)| f64::from(ones(word).map(|bit| values[bit]).sum::<f32>())).sum()
}

/// The numbers with these logarithms, divided by the greatest, and the logarithm of that one.
fn in_range(mut logs: Vec<f64>) -> (Vec<f64>, f64) {
    let greatest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    logs.iter_mut().for_each(|log| *log = libm::exp(*log - greatest));
    (logs, greatest)
}
