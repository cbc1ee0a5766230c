//! What the vector back ends have in common.

/// Makes a proof token a back end, around the function `unions` of the calling module.
macro_rules! vector_backend {
    ($token:ident, $register:ty) => {
        impl super::Backend for $token {
            type Register = $register;
            type Words = [u64; size_of::<$register>() / 8];

            #[inline(always)]
            fn enable<T>(self, work: impl FnOnce() -> T) -> T {
                $token::enable(self, work)
            }

            #[inline(always)]
            fn unions(self, long: &[u64], short: &[u64], taken: u64, found: &mut Vec<u64>) {
                // SAFETY: `self` proves the instructions.
                unsafe { unions(long, short, taken, found) }
            }
        }
    };
}
