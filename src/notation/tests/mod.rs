//! Tests of the reader and the writer together.

mod forms;
mod hostile;
mod printed;
mod round_trip;
mod skim;

use super::{ReadOptions, Reader};

/// Each board as its rows, with its blocked squares and excluded diagonals counted, or the error.
fn read_with(bytes: impl AsRef<[u8]>, options: ReadOptions) -> Vec<String> {
    let describe = |board: crate::Result<crate::Preset>| match board {
        Ok(preset) => match (preset.blocked().len(), preset.excluded().len()) {
            (0, 0) => preset.to_string(),
            (blocked, excluded) => format!("{preset} #{blocked} /{excluded}"),
        },
        Err(error) => format!("error: {error}"),
    };
    Reader::new(bytes.as_ref(), options).map(describe).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes, ReadOptions::new())
}
