//! Random presets.

pub use crate::complete::PresetSampler;
pub use crate::pipeline::presets::{random_preset, solvable_preset};
