//! The portable back end.

use super::Backend;

#[derive(Clone, Copy)]
pub(in super::super) struct Scalar;

impl Backend for Scalar {
    type Register = u128;
    type Words = [u64; 4];

    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn unions(self, long: &[u64], short: &[u64], taken: u64, found: &mut Vec<u64>) {
        for one in short.iter().filter(|&one| one & taken == 0).map(|one| one | taken) {
            let mut len = found.len();
            found.resize(len + long.len(), 0);
            // Every union is written and few are kept, so that no branch has to be guessed.
            for &other in long {
                found[len] = one | other;
                len += usize::from(one & other == 0);
            }
            found.truncate(len);
        }
    }
}
