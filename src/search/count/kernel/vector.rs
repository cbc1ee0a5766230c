//! What the vector back ends have in common.

/// Declares the back end of a `Kernel`, around the function `unions` of the calling module.
///
/// `Kernel::is_available` must test all of `$features`, and `unions` may need no others.
macro_rules! vector_backend {
    ($kernel:ident, $register:ty, $features:literal) => {
        #[derive(Clone, Copy)]
        pub(in super::super) struct $kernel(());

        impl $kernel {
            /// Panics if the processor lacks the instructions.
            pub fn new() -> Self {
                assert!($crate::runtime::Kernel::$kernel.is_available());
                Self(())
            }
        }

        impl super::Backend for $kernel {
            type Register = $register;
            type Words = [u64; size_of::<$register>() / 8];

            #[inline(always)]
            fn enable<T>(self, work: impl FnOnce() -> T) -> T {
                #[target_feature(enable = $features)]
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: `self` exists only if the features were detected.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn unions(self, long: &[u64], short: &[u64], taken: u64, found: &mut Vec<u64>) {
                // SAFETY: `self` exists only if the features were detected.
                unsafe { unions(long, short, taken, found) }
            }
        }
    };
}
