//! A board with more in it than one queen to a column, as a JSON object.
//!
//! The keys are those of XCSP and CSPLib. Their pairs always count from 0.

use std::io::{self, Write};

use serde::Serialize;

use crate::board::{Diagonal, EMPTY, Preset, Square};

#[derive(Serialize)]
pub(crate) struct Object {
    n: u32,
    preset: Vec<Option<u32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    init: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocks: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diags: Vec<[u32; 2]>,
}

/// How many rows and pairs the object lists.
pub(super) fn items(preset: &Preset) -> usize {
    preset.rows().len() + preset.surplus().len() + preset.blocked().len() + preset.excluded().len()
}

impl Object {
    pub(crate) fn new(preset: &Preset, base: u32) -> Self {
        let pairs = |squares: &[Square]| squares.iter().map(|at| [at.row, at.column]).collect();
        let diagonal = |diagonal: &Diagonal| match *diagonal {
            Diagonal::Rising(number) => [number, 1],
            Diagonal::Falling(number) => [number, 0],
        };
        Self {
            n: preset.size(),
            preset: preset.rows().iter().map(|&row| (row != EMPTY).then(|| row + base)).collect(),
            init: pairs(preset.surplus()),
            blocks: pairs(preset.blocked()),
            diags: preset.excluded().iter().map(diagonal).collect(),
        }
    }
}

pub(super) fn write_object(out: &mut impl Write, preset: &Preset, base: u32) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Object::new(preset, base))?;
    writeln!(out)
}
