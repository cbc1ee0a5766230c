//! Pinned queens, which only large boards use, against published counts and backtracking.

use super::schedule::JoinStep;
use super::*;
use crate::board::{OpenSquares, published};
use crate::count::Counter;
use crate::count::lines::members;
use crate::count::tests::weight;
use crate::runtime::{Kernel, Random};
use crate::search::Searcher;

#[test]
fn pinning_queens_changes_no_count() {
    for (size, pinned) in [(8, 3), (9, 3), (10, 2), (11, 1), (12, 1), (13, 1)] {
        let expected = published::counts(size).unwrap();
        for (unique, expected) in [(false, expected.all), (true, 8 * expected.unique)] {
            let schedule = Schedule::new(size, pinned);
            let counter = Counter::Halves(HalfJoin { schedule, ..HalfJoin::new(size, unique) });
            assert_eq!(
                weight(&counter, Part::WHOLE, Kernel::Auto),
                expected,
                "{size} with {pinned} pinned"
            );
        }
    }
}

/// The rows that are open to a side, in the order in which `Side::pin` chooses from them.
fn open_rows(size: u32, side: &side::Side) -> Vec<u32> {
    let north = members(side.north.rows).map(|row| size / 2 - 1 - row);
    let south = members(side.south.rows).map(|row| size.div_ceil(2) + row);
    north.chain(south).chain(side.middle.map(|_| size / 2)).collect()
}

/// A step of a large board with all but nine columns of each side pinned, and its open squares.
fn small_step(counter: &HalfJoin, random: &mut Random) -> Option<(JoinStep, OpenSquares)> {
    let (size, patterns) = (counter.quadrant.size, &counter.quadrant.patterns);
    let splits = Schedule::new(size, 0);
    let position = random.bits() % splits.positions(Part::WHOLE).end;
    let mut step = splits.steps(patterns, position..position + 1).next()?;
    let mut masks = vec![u32::MAX >> (32 - size); size as usize];
    for column in 0..size / 2 {
        let choices = [(); 2].map(|()| random.below(size / 2 - column) as usize);
        let pinned = column < size / 2 - 9;
        let columns = [size / 2 - 1 - column, size.div_ceil(2) + column];
        for ((side, choice), place) in [step.west, step.east].iter().zip(choices).zip(columns) {
            let rows = open_rows(size, side);
            let rows = if pinned { &rows[choice..=choice] } else { &rows };
            let barred = side.middle.is_some_and(|allowed| allowed >> column & 1 == 0);
            let mask = rows.iter().fold(0, |mask, row| mask | 1 << row);
            masks[place as usize] = mask & !(u32::from(barred) << (size / 2));
        }
        if pinned {
            step = step.pin(size, column, choices)?;
        }
    }
    // The middle column of an odd board is left open: only one row remains for it.
    Some((
        JoinStep { ranks: None, ..step },
        OpenSquares::from_fn(size as usize, |column| masks[column]),
    ))
}

#[test]
fn steps_of_the_largest_boards_agree_with_backtracking() {
    let (mut random, mut searcher) = (Random::new(1), Searcher::new(Kernel::Scalar));
    for size in [23, 26, 31, 32] {
        let (counter, mut solutions) = (HalfJoin::new(size, false), 0);
        while solutions < 10 {
            let Some((step, open)) = small_step(&counter, &mut random) else { continue };
            let expected = searcher.count(&open);
            for kernel in Kernel::available() {
                let weight = with_backend!(kernel, |backend| HalfWorker::new(backend).weigh(
                    &counter.quadrant,
                    &step,
                    false
                ));
                assert_eq!(weight, SYMMETRIES * expected, "{kernel} on {open:?}");
            }
            solutions += expected;
        }
    }
}
