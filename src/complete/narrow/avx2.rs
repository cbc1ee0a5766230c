//! The lanes of the narrow search in two 256-bit registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::planes::{Plane, PlaneOps};
use crate::runtime::arch::Avx2;

impl PlaneOps for Avx2 {
    type Loaded = [__m256i; 2];

    #[inline(always)]
    fn load(self, plane: &Plane) -> Self::Loaded {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { transmute::<Plane, Self::Loaded>(*plane) }
    }

    #[inline(always)]
    fn store(self, bytes: Self::Loaded) -> Plane {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { transmute::<Self::Loaded, Plane>(bytes) }
    }

    #[inline(always)]
    fn and(self, a: Self::Loaded, b: Self::Loaded) -> Self::Loaded {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn count(self, planes: &[Self::Loaded]) -> Self::Loaded {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (ones, nibble) = (_mm256_broadcastsi128_si256(ones), _mm256_set1_epi8(0x0F));
            let mut counts = [_mm256_setzero_si256(); 2];
            for plane in planes {
                for (count, &half) in counts.iter_mut().zip(plane) {
                    for part in [half, _mm256_srli_epi16::<4>(half)] {
                        let part = _mm256_shuffle_epi8(ones, _mm256_and_si256(part, nibble));
                        *count = _mm256_add_epi8(*count, part);
                    }
                }
            }
            counts
        }
    }

    #[inline(always)]
    fn lanes_with(self, counts: Self::Loaded, value: u8) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let value = _mm256_set1_epi8(value as i8);
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(counts[0], value));
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(counts[1], value));
            u64::from(low as u32) | u64::from(high as u32) << 32
        }
    }
}
