//! The checker's test of a whole batch, by vector.
//!
//! It only says whether all the boards pass. The plain checker finds and names what does not.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::{Batch, check};
use crate::runtime::Kernel;

/// Whether every board is a solution.
#[allow(unused_variables, reason = "some processors have no vector kernel")]
pub(crate) fn all_solutions(batch: &Batch, kernel: Kernel) -> bool {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = kernel.avx2().filter(|_| batch.size() >= avx2::MIN_SIZE) {
        return avx2::all_solutions(avx2, batch);
    }
    batch.iter().all(check::is_small_solution)
}
