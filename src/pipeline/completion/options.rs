//! How presets are completed.

use std::num::NonZeroU64;
use std::time::Duration;

/// How [`complete`](crate::complete) and a [`Completer`](crate::Completer) search. The default is
/// seed 0 and no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CompleteOptions {
    pub(super) seed: u64,
    pub(super) timeout: Option<Duration>,
    limit: Option<NonZeroU64>,
}

impl CompleteOptions {
    /// Seed 0 and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks among the completions. The same seed gives the same one on every machine.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up with [`Verdict::Unknown`](crate::Verdict::Unknown) soon after this much time.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops counting or listing at this many completions. A count of `limit` means at least that.
    #[must_use]
    pub fn with_limit(self, limit: NonZeroU64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    pub(super) fn limit(&self) -> u128 {
        self.limit.map_or(u128::MAX, |limit| limit.get().into())
    }
}
