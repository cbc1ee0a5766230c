//! Runs with ever larger populations until they agree, and then as many as the interval needs.
//!
//! Each run is unbiased, but that of a small population is mostly too low and rarely far too high,
//! and no interval can be drawn from such runs. So they are dropped for larger ones. Runs are taken
//! in the order of their seeds, so the number of threads changes nothing.

use super::interval::{Estimate, FEWEST_RUNS, Sums};
use super::options::EstimateOptions;
use crate::board::Preset;
use crate::complete::{Deadline, Grower, Interrupt, Residual, ThreadBudget};
use crate::error::{Error, Result, ensure_within};
use crate::runtime::{Control, Random, ordered_map};

const MAX_ESTIMATED_SIZE: u32 = 10_000;
/// The first population, and the last. Each is four times the one before.
const FEWEST_BOARDS: usize = 32;
const MOST_BOARDS: usize = 1 << 15;
/// The most memory of one run.
const MOST_BYTES: usize = 1 << 28;
/// A population is large enough while its runs are worth this share of as many equal ones.
const EFFECTIVE_SHARE: f64 = 0.7;
/// Sampling ends for precision only after runs that are worth this many equal ones.
const ENOUGH_RUNS: f64 = 48.0;
/// It gives up after this many runs of the largest population without a completion.
const FRUITLESS_RUNS: u64 = 16;

/// Estimates the number of completions of `preset` by sampling, on all threads, for N up to 10,000.
///
/// It gives `None` if the samples found no completion, which does not prove that there is none, or
/// if time ran out before they gave an interval.
///
/// ```
/// use queenside::{Control, EstimateOptions, Preset, estimate};
///
/// let options = EstimateOptions::new().with_error(0.2);
/// let found = estimate(&Preset::empty(100)?, &options, &Control::new())?.unwrap();
/// assert!(found.log10_low > 117.0 && found.log10_high < 118.0);
/// assert!(found.decimals()[0].ends_with("e117"));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn estimate(
    preset: &Preset,
    options: &EstimateOptions,
    control: &Control,
) -> Result<Option<Estimate>> {
    ensure_within("N for an estimate", preset.size(), 1..=MAX_ESTIMATED_SIZE)?;
    if !(options.error > 0.0 && options.error < 1.0) {
        let found = options.error;
        return Err(Error::invalid(format!(
            "the error must be above 0 and below 1, found {found}"
        )));
    }
    let (threads, mut best) = (ThreadBudget::default(), None);
    match sample(preset, options, &Deadline::new(control, &threads, options.timeout), &mut best) {
        Err(Interrupt::Failed(error)) => Err(error),
        Ok(()) | Err(Interrupt::Timeout) => Ok(best),
    }
}

/// Why the runs of one population end.
enum RunsEnd {
    Done,
    TooSmall,
    Interrupted(Interrupt),
}

impl From<Error> for RunsEnd {
    fn from(error: Error) -> Self {
        Self::Interrupted(error.into())
    }
}

/// Keeps in `best` the estimate of the largest population that has given one.
fn sample(
    preset: &Preset,
    options: &EstimateOptions,
    deadline: &Deadline,
    best: &mut Option<Estimate>,
) -> Result<(), Interrupt> {
    let Ok(board) = Residual::of(preset, deadline)? else { return Ok(()) };
    let grower = Grower::new(&board, deadline)?;
    let most_boards = MOST_BOARDS.min(MOST_BYTES / grower.bytes_per_board());
    let mut boards = FEWEST_BOARDS;
    loop {
        let (can_grow, mut sums) = (4 * boards <= most_boards, Sums::default());
        let random = |run: u64| Random::stream(options.seed, (boards as u64) << 40 | run);
        let run = |run| grower.run(boards, random(run), deadline);
        let ended = ordered_map(deadline.control, 0.., run, |log| {
            sums.add(log.map_err(RunsEnd::Interrupted)?);
            deadline.control.report(sums.runs, None, "runs");
            let (runs, effective) = (sums.runs, sums.effective_runs());
            let found = sums.estimate();
            *best = found.or(*best);
            // Past the first few, the runs in hand are worth more than a fresh start.
            let is_early = (FEWEST_RUNS..=4 * FEWEST_RUNS).contains(&runs);
            if can_grow && is_early && effective < EFFECTIVE_SHARE * runs as f64 {
                return Err(RunsEnd::TooSmall);
            }
            match found {
                Some(found) if effective >= ENOUGH_RUNS && found.error() <= options.error => {
                    *best = Some(Estimate { is_precise: true, ..found });
                    Err(RunsEnd::Done)
                }
                None if runs >= FRUITLESS_RUNS && effective == 0.0 => Err(RunsEnd::Done),
                _ => Ok(()),
            }
        });
        match ended {
            Err(RunsEnd::TooSmall) => boards *= 4,
            Err(RunsEnd::Interrupted(interrupt)) => return Err(interrupt),
            Ok(()) | Err(RunsEnd::Done) => return Ok(()),
        }
    }
}
