//! Every way to read a store. Each may fail, and none may panic.

use std::path::Path;
use std::sync::LazyLock;

use queenside::{Control, Kernel, Preset, Square, Store, verify};
use tempfile::TempDir;

pub static SCRATCH: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

pub fn exercise(path: &Path) {
    let control = Control::new().with_threads(1);
    let sound = |control: &Control| verify(path, control).is_ok_and(|found| found.is_sound());
    let is_sound = sound(&control);
    assert_eq!(is_sound, sound(&control.clone().with_kernel(Kernel::Scalar)));

    let Ok(store) = Store::open(path) else { return };
    let read = store.solutions(0).filter(Result::is_ok).count() as u128;
    assert!(!is_sound || read == store.len(), "a sound store lists all that it claims");
    store.solutions(store.len() / 2).for_each(drop);
    let size = store.spec().size();
    let mut preset = Preset::empty(size).unwrap();
    drop(store.count_completions(&preset, &control));
    preset.place(Square::new(size / 2, size - 1)).unwrap();
    drop(store.lookup(&preset, &control));
}
