//! Stores: ranks, samples, lookups, stats, merging and verifying.

use std::fs;
use std::ops::ControlFlow;

use queenside::{
    CompleteOptions, Completer, Control, Error, Format, Part, Preset, Reason, Result, Solution,
    Square, Store, StoreSpec, Verdict,
};

/// Runs `test` on a store of each kind.
fn with_each_store(size: u32, test: impl Fn(&Store, &Control) -> Result<()>) -> Result<()> {
    let (text, control) = (StoreSpec::new(size)?, Control::new());
    [text, text.with_unique(true), text.with_format(Format::Packed)].into_iter().try_for_each(
        |spec| {
            let folder = tempfile::tempdir().unwrap();
            test(&queenside::enumerate(&folder, spec, &control)?, &control)
        },
    )
}

#[test]
fn ranks_and_solutions_correspond() -> Result<()> {
    with_each_store(8, |store, control| {
        let listed: Vec<_> = store.solutions(0).collect::<Result<_>>()?;
        for solution in queenside::solutions(8)? {
            let rank = listed.iter().position(|other| *other == solution).map(|rank| rank as u128);
            assert_eq!(store.rank(&solution)?, rank);
            assert!(rank.is_none() || store.get(rank.unwrap())? == Some(solution));
        }
        assert_eq!((store.get(store.len())?, store.rank(&"1 3 0 2".parse()?)?), (None, None));
        let fetched: Vec<_> =
            store.fetch(&[9, 0, 9, 5], control)?.solutions().collect::<Result<_>>()?;
        assert_eq!(fetched, [9, 0, 9, 5].map(|rank| listed[rank].clone()));
        assert!(store.fetch(&[store.len()], control).is_err());

        let sample = store.sample(6, 1, control)?;
        let ranks = sample.solutions().map(|solution| store.rank(&solution?));
        let ranks: Vec<_> = ranks.collect::<Result<_>>()?;
        assert!(ranks.len() == 6 && ranks.is_sorted_by(|a, b| a.is_some() && a < b));
        Ok(())
    })
}

#[test]
fn a_store_and_a_search_give_the_same_completions() -> Result<()> {
    let presets: Vec<_> = (0..60)
        .map(|seed| queenside::random_preset(9, 1 + seed % 4, seed.into()))
        .collect::<Result<_>>()?;
    with_each_store(9, |store, control| {
        let completer = Completer::new(CompleteOptions::new(), control);
        let (searched, stored) =
            (completer.count_batch(&presets)?, store.count_batch(&presets, control)?);
        assert!(searched.iter().map(|it| it.count).eq(stored.iter().map(|it| it.count)));
        let is_solved = |verdict: &Verdict| matches!(verdict, Verdict::Solved(_));
        let searched = completer.first_batch(&presets)?;
        let stored = store.lookup_batch(&presets, control)?;
        assert!(searched.iter().map(|it| is_solved(&it.verdict)).eq(stored.iter().map(is_solved)));

        let mut listed = Vec::new();
        store.for_each_completion(&presets[0], control, |solution| {
            listed.push(solution);
            ControlFlow::Continue(())
        })?;
        let expected = queenside::solutions(9)?.filter(|solution| solution.completes(&presets[0]));
        assert_eq!(listed, Vec::from_iter(expected));
        let stats = store.completion_stats(&presets[0], control)?;
        assert_eq!(stats, queenside::completion_stats(&presets[0], control)?);
        let corner = Square::new(0, 0);
        let in_corner = listed.iter().filter(|solution| solution.rows()[0] == 0).count();
        assert_eq!(
            (stats.solutions(), stats.uses(corner)),
            (listed.len() as u64, in_corner as u64)
        );
        Ok(())
    })
}

#[test]
fn a_part_proves_nothing_impossible_until_it_is_merged() -> Result<()> {
    let (scratch, control) = (tempfile::tempdir().unwrap(), Control::new());
    let folders = ["first", "second"].map(|name| scratch.path().join(name));
    let presets: [Preset; 2] = ["0 2 _ _ _ _ _ _".parse()?, "0 1 _ _ _ _ _ _".parse()?];
    for (index, folder) in (1..).zip(&folders) {
        let spec = StoreSpec::new(8)?.with_part(Part::new(index, 2)?);
        let verdicts =
            queenside::enumerate(folder, spec, &control)?.lookup_batch(&presets, &control)?;
        assert!(matches!(verdicts[..], [Verdict::Unknown, Verdict::Impossible(Reason::Flawed(_))]));
    }
    let whole = scratch.path().join("whole");
    let refusal = queenside::merge_stores(&folders[..1], &whole, &control).unwrap_err();
    assert!(matches!(&refusal, Error::Parts { rerun, .. } if *rerun == [2]), "{refusal}");
    let store = queenside::merge_stores(&folders, &whole, &control)?;
    assert_eq!(store.lookup_batch(&presets, &control)?[0], Verdict::Impossible(Reason::NotInStore));
    Ok(())
}

#[test]
fn a_text_file_is_verified_as_the_command_verifies_it() -> Result<()> {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("six.txt");
    let verify = |boards: &[Solution], more: &str| {
        let lines: String = boards.iter().map(|board| format!("{board}\n")).collect();
        fs::write(&path, lines + more).unwrap();
        queenside::verify(&path, &Control::new())
    };
    let all = Vec::from_iter(queenside::solutions(6)?);
    assert!(verify(&all, "")?.is_complete());
    let some = verify(&all[1..], "")?;
    assert!(some.is_sound() && !some.is_complete() && some.solutions() == 3);
    let spoiled = verify(&all, "0 2 4 1 3 5\n")?;
    assert_eq!((spoiled.fault_count(), spoiled.faults()[0].line), (1, Some(5)));
    assert!(spoiled.faults()[0].cause.contains("attack"));
    Ok(())
}
