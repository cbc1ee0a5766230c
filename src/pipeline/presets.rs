//! Random presets, one at a time or many on all threads.

use super::completion::{CHUNK_COLUMNS, HUGE_SIZE};
use crate::board::Preset;
use crate::complete::PresetSampler;
use crate::error::{Error, Result};
use crate::runtime::{Control, Random, ordered_map};

/// A board of `size` with `queens` queens at random, no two attacking. It may have no completion.
///
/// ```
/// let preset = queenside::random_preset(100, 60, 7)?;
/// assert_eq!(preset.queens().count(), 60);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn random_preset(size: u32, queens: u32, seed: u64) -> Result<Preset> {
    PresetSampler::new(size, queens, false)?.draw(Random::stream(seed, 0), &Control::new())
}

/// A board of `size` with `queens` queens of a random solution, so that it has a completion.
pub fn solvable_preset(size: u32, queens: u32, seed: u64) -> Result<Preset> {
    PresetSampler::new(size, queens, true)?.draw(Random::stream(seed, 0), &Control::new())
}

impl PresetSampler {
    /// Hands `sink` the first `boards` presets of a seed, in order.
    pub fn for_each<E: From<Error>>(
        &self,
        boards: u64,
        seed: u64,
        control: &Control,
        mut sink: impl FnMut(&Preset) -> Result<(), E>,
    ) -> Result<(), E> {
        let step = CHUNK_COLUMNS.div_ceil(self.size());
        let chunks =
            (0..boards).step_by(step as usize).map(|first| (first..boards).take(step as usize));
        let alone = self.size() > HUGE_SIZE || boards <= step.into();
        let control = if alone { &control.clone().with_threads(1) } else { control };
        let mut drawn = 0;
        ordered_map(
            control,
            chunks,
            |chunk| chunk.map(|index| self.draw(Random::stream(seed, index), control)).collect(),
            |presets: Result<Vec<_>, _>| {
                let presets = presets?;
                drawn += presets.len() as u64;
                control.report(drawn, Some(boards), "presets");
                presets.iter().try_for_each(&mut sink)
            },
        )
    }
}
