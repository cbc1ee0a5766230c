//! Finds missing solutions by walking the search and the sorted keys side by side.

use std::ops::ControlFlow;

use super::PROGRESS_STEP;
use super::key::Key;
use super::sorter::Sorter;
use crate::board::{OpenSquares, Solution};
use crate::error::Result;
use crate::runtime::Control;
use crate::search::{Searcher, unit_columns, units};

/// The least `wanted` solutions of `size` that `sorter` lacks.
pub(super) fn least_missing<const WORDS: usize>(
    sorter: &Sorter<WORDS>,
    size: u32,
    wanted: usize,
    control: &Control,
) -> Result<Vec<Solution>> {
    let mut searcher = Searcher::new(control.kernel()?);
    let mut all = units(OpenSquares::all(size), unit_columns(size as usize))
        .flat_map(|unit| searcher.list(&unit).iter().map(Key::packed).collect::<Vec<_>>());
    let (mut missing, mut previous, mut searched) = (Vec::new(), None, 0u64);
    sorter.visit(|(key, _)| {
        if previous.replace(key) != Some(key) && key.size() == size {
            while let Some(other) = all.next().filter(|&other| other != key) {
                missing.push(other);
                if missing.len() == wanted {
                    return Ok(ControlFlow::Break(()));
                }
            }
            searched += 1;
            if searched.is_multiple_of(PROGRESS_STEP) {
                control.proceed()?;
                control.report(searched, None, "solutions searched");
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    missing.into_iter().chain(all).take(wanted).map(|key| Solution::new(key.rows())).collect()
}
