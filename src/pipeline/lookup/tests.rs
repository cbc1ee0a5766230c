//! Lookups in every kind of store, against a filter over all solutions.

use super::*;
use crate::board::{Diagonal, Preset, Solution, Square, check, widen};
use crate::runtime::Random;
use crate::{Format, StoreSpec, enumerate, solutions};

fn random_preset(size: u32, random: &mut Random) -> Preset {
    let mut preset = Preset::empty(size).unwrap();
    for _ in 0..random.below(4) {
        let square = Square::new(random.below(size), random.below(size));
        match random.below(8) {
            0 => preset.block(square),
            1 => preset.exclude(Diagonal::Rising(square.column + square.row)),
            2 => preset.exclude(Diagonal::Falling(square.column + square.row)),
            _ => preset.place(square),
        }
        .unwrap();
    }
    preset
}

#[test]
fn every_kind_of_store_answers_as_a_filter_does() {
    let (control, mut random) = (Control::new().with_threads(3), Random::new(1));
    for size in [1, 2, 4, 5, 6, 7, 9] {
        let every: Vec<_> = solutions(size).unwrap().collect();
        let presets: Vec<_> = (0..40).map(|_| random_preset(size, &mut random)).collect();
        let completing = |preset| {
            every
                .iter()
                .filter(|solution| check::extends(preset, solution.rows()).is_ok())
                .cloned()
                .collect()
        };
        let expected: Vec<Vec<_>> = presets.iter().map(completing).collect();
        let queries: Vec<_> = presets.iter().map(Query::new).collect();
        let text = StoreSpec::new(size).unwrap();
        for spec in [text, text.with_unique(true), text.with_format(Format::Packed)] {
            let folder = tempfile::tempdir().unwrap();
            let store = enumerate(&folder, spec, &control).unwrap();
            let mut listed = vec![Vec::new(); presets.len()];
            all(&store, &queries, &control, &mut |query, boards| {
                listed[query]
                    .extend(boards.iter().map(|board| Solution::new(widen(board)).unwrap()));
                Result::<()>::Ok(())
            })
            .unwrap();
            assert_eq!(listed, expected, "{spec}");
            let counts = count(&store, &queries, &control).unwrap();
            let firsts = first(&store, &queries, &control).unwrap();
            for (index, preset) in presets.iter().enumerate() {
                assert_eq!(counts[index], expected[index].len() as u128, "{spec}: {preset:?}");
                let found =
                    firsts[index].as_ref().map(|board| Solution::new(widen(board)).unwrap());
                assert_eq!(found.is_some(), counts[index] > 0, "{spec}: {preset:?}");
                assert_eq!(found, store.lookup(preset, &control).unwrap(), "alone or in a batch");
            }
        }
    }
}
