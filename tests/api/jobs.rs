//! What all long calls have in common: timeouts, and errors in the library's own terms.

use std::ops::ControlFlow;
use std::time::Duration;

use queenside::{
    CompleteOptions, Control, CountJob, Error, Format, Memetic, Method, Part, Preset, PuzzleSpec,
    ReadOptions, Reader, Result, StoreSpec,
};

/// Each of these would run for minutes or for ever.
#[test]
fn every_long_call_takes_a_timeout() -> Result<()> {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, file) = (scratch.path().join("store"), scratch.path().join("count"));
    let (empty, spec) = (Preset::empty(24)?, StoreSpec::new(19)?.with_format(Format::Packed));
    let mut unimproved = Memetic::default();
    (unimproved.improve_rate, unimproved.generations) = (0.0, u64::MAX);
    type Call<'a> = &'a dyn Fn(&Control) -> Result<()>;
    let calls: [Call; _] = [
        &|control| queenside::count(22, control).map(drop),
        &|control| CountJob::new(22).run_with_checkpoint(&file, control).map(drop),
        &|control| queenside::enumerate(&folder, spec, control).map(drop),
        &|control| queenside::count_completions(&empty, control).map(drop),
        &|control| queenside::completion_stats(&empty, control).map(drop),
        &|control| queenside::for_each_completion(&empty, control, |_| ControlFlow::Continue(())),
        &|control| queenside::solve(60, &Method::Backtrack, 0, control).map(drop),
        &|control| {
            queenside::solve(9999, &Method::Memetic(unimproved.clone()), 0, control).map(drop)
        },
        &|control| {
            queenside::puzzles(PuzzleSpec::new(9), u64::MAX, 0, control, |_| Ok(())).map(drop)
        },
    ];
    for (place, call) in calls.iter().enumerate() {
        let outcome = call(&Control::new().with_timeout(Duration::from_millis(20)));
        assert!(matches!(outcome, Err(Error::TimedOut)), "call {place}: {outcome:?}");
    }
    Ok(())
}

#[test]
fn so_does_every_call_on_a_store_or_one_preset() -> Result<()> {
    let (folder, preset) = (tempfile::tempdir().unwrap(), Preset::empty(8)?);
    let store = queenside::enumerate(&folder, StoreSpec::new(8)?, &Control::new())?;
    let late = &Control::new().with_timeout(Duration::ZERO);
    let outcomes = [
        queenside::verify(&folder, late).map(drop),
        queenside::complete(&Preset::empty(1_000_000)?, &CompleteOptions::new(), late).map(drop),
        store.lookup(&preset, late).map(drop),
        store.count_completions(&preset, late).map(drop),
        store.stats(late).map(drop),
        store.sample(3, 0, late).map(drop),
    ];
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::TimedOut))), "{outcomes:?}");
    Ok(())
}

#[test]
fn errors_advise_no_command_line_option() -> Result<()> {
    let (scratch, control) = (tempfile::tempdir().unwrap(), Control::new());
    let [store, huge, file] = ["store", "huge", "file"].map(|name| scratch.path().join(name));
    queenside::enumerate(&store, StoreSpec::new(5)?, &control)?;
    let part = CountJob::new(8).with_unique(true).with_part(Part::new(1, 2)?);
    part.run_with_checkpoint(&file, &control)?;
    let read = |text: &str| Reader::new(text.as_bytes(), ReadOptions::new()).find_map(Result::err);
    for error in [
        queenside::enumerate(&store, StoreSpec::new(6)?, &control).err(),
        queenside::enumerate(&huge, StoreSpec::new(24)?, &control).err(),
        queenside::merge_counts(&[&file], &control).err(),
        CountJob::new(9).run_with_checkpoint(&file, &control).err(),
        read("4 _ _ _"),
        read("b4 d5"),
    ] {
        let message = error.expect("each call fails").to_string();
        assert!(!message.contains("--") && !message.contains(" -n"), "{message}");
    }
    Ok(())
}
