//! What the counter asks of an instruction set.
//!
//! The algorithms are written once, over `Lanes` of plain words, and the compiler turns those into
//! vectors inside `vectorised!`. Only the packing of survivors needs intrinsics.

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod vector;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
pub(super) mod scalar;
mod tables;

pub(super) use lanes::Lanes;
pub(super) use tables::{FIELD_BITS, Looks, MAX_FIELDS, Tables};

/// An instruction set. Holding one proves that the processor has it.
pub(super) trait Backend: Copy + Send + Sync {
    /// A type with the alignment of a vector.
    type Register: Copy + Send;
    /// The words of a vector.
    type Words: Copy + Send + Default + AsRef<[u64]> + AsMut<[u64]>;

    /// Runs `work` with this instruction set enabled, for all that is inlined into it.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// Appends the union of `taken`, one of `long` and one of `short`, wherever the three are
    /// disjoint, in any order.
    fn unions(self, long: &[u64], short: &[u64], taken: u64, found: &mut Vec<u64>);
}

/// Compiles a call for a back end. What it calls must be `#[inline(always)]` to gain from that.
macro_rules! vectorised {
    ($backend:expr, $call:expr) => {
        $backend.enable(
            #[inline(always)]
            || $call,
        )
    };
}

/// Evaluates an expression with the back end of an available `Kernel`.
macro_rules! with_backend {
    ($kernel:expr, |$backend:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($backend) = $kernel.avx512() {
                break 'chosen $body;
            } else if let Some($backend) = $kernel.avx2() {
                break 'chosen $body;
            }
            let $backend = $crate::count::kernel::scalar::Scalar;
            $body
        }
    };
}
