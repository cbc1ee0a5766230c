//! What was noticed in the sources beside their boards.

use std::sync::Arc;

use super::Origin;
use super::found::Found;

/// How many places of each kind are kept.
pub(super) const MAX_NOTED: usize = 5;

#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// How many lines of words were passed over, and how the first few begin.
    pub skipped_lines: u64,
    pub first_skipped: Vec<(Origin, String)>,
    /// For the first few sources that have both: the first board counted from 0, and from 1.
    pub mixed_bases: Vec<[Origin; 2]>,
}

impl Notes {
    /// Adds a source that was read to its end.
    pub(super) fn add(&mut self, name: &Arc<str>, found: &Found) {
        let origin = |line| Origin::new(name.clone(), line);
        self.skipped_lines += found.remarks;
        let skipped = found.first_remarks.iter().take(MAX_NOTED - self.first_skipped.len());
        self.first_skipped.extend(skipped.map(|(line, text)| (origin(*line), text.clone())));
        if let [Some(zero), Some(one)] = found.first_of_base
            && self.mixed_bases.len() < MAX_NOTED
        {
            self.mixed_bases.push([zero, one].map(origin));
        }
    }
}
