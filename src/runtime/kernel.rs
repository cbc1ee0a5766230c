//! The choice of instruction set.

use std::fmt;

use crate::error::{Error, Result};

/// The instruction set for the inner loops. It changes the speed and never the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kernel {
    /// The widest that this processor has.
    #[default]
    Auto,
    /// Portable code, one board at a time.
    Scalar,
    /// 256-bit vectors: AVX2, with BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// 512-bit vectors: all of that and AVX-512 F, BW, DQ and VL.
    Avx512,
}

/// Whether the processor has all of these x86-64 features.
macro_rules! detected {
    ($($feature:tt),+) => {{
        #[cfg(target_arch = "x86_64")]
        let all = $(is_x86_feature_detected!($feature))&&+;
        #[cfg(not(target_arch = "x86_64"))]
        let all = false;
        all
    }};
}

impl Kernel {
    /// Whether this processor can run the kernel. The `unsafe` calls into kernels rest on this.
    pub fn is_available(self) -> bool {
        match self {
            Self::Auto | Self::Scalar => true,
            Self::Avx2 => detected!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
            Self::Avx512 => {
                Self::Avx2.is_available()
                    && detected!("avx512f", "avx512bw", "avx512dq", "avx512vl")
            }
        }
    }

    /// Runs portable code with the bit instructions and 256-bit vectors that this kernel allows.
    ///
    /// Only what is inlined into `work` gains, so mark it and its callees `#[inline(always)]`.
    #[allow(unsafe_code)]
    pub(crate) fn compile_for<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self != Self::Scalar && Self::Avx2.is_available() {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn compiled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the processor has the instructions.
            return unsafe { compiled(work) };
        }
        work()
    }

    /// The kernels that run here, narrowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [Self::Scalar, Self::Avx2, Self::Avx512].into_iter().filter(|kernel| kernel.is_available())
    }

    /// The kernel that will run: never `Auto`, and never one that the processor lacks.
    pub(crate) fn resolve(self) -> Result<Self> {
        let best = Self::available().last().unwrap_or(Self::Scalar);
        match self {
            Self::Auto => Ok(best),
            _ if self.is_available() => Ok(self),
            _ => Err(Error::invalid(format!(
                "this processor cannot run the {self} kernel; its widest is {best}"
            ))),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}
