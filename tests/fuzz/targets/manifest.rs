//! Manifests: any bytes as the file, and any body behind a sound checksum, beside real shards.
#![no_main]

mod exercise;
#[path = "../../cli/forge.rs"]
#[expect(dead_code, reason = "only records are forged here")]
mod forge;

use std::sync::LazyLock;

use exercise::{SCRATCH, exercise};
use queenside::{Control, Format, StoreSpec};

/// The body of the manifest of a real store, which is left in the scratch folder.
static REAL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let spec = StoreSpec::new(7).unwrap().with_format(Format::Packed);
    queenside::enumerate(SCRATCH.path(), spec, &Control::new()).unwrap();
    let record = std::fs::read(SCRATCH.path().join("queenside.manifest")).unwrap();
    record[12..record.len() - 4].to_vec()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut real = REAL.clone();
    let manifest = match data {
        [0, file @ ..] => file.to_vec(),
        [1, version, body @ ..] => forge::record(b"QSIDEMAN", (*version).into(), body),
        changes => {
            real.resize(real.len().max(changes.len()), 0);
            real.iter_mut().zip(changes).for_each(|(byte, change)| *byte ^= change);
            forge::record(b"QSIDEMAN", 1, &real)
        }
    };
    std::fs::write(SCRATCH.path().join("queenside.manifest"), manifest).unwrap();
    exercise(SCRATCH.path());
});
