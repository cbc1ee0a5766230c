//! The 512-bit back end.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use crate::runtime::arch::Avx512;

vector_backend!(Avx512, __m512i);

for_avx512!(
    #[inline]
    fn unions(long: &[u64], short: &[u64], taken: u64, found: &mut Vec<u64>) {
        found.reserve((long.len() + 7) * short.len());
        let (start, mut len) = (found.as_mut_ptr(), found.len());
        let taken = _mm512_set1_epi64(taken as i64);
        for chunk in long.chunks(8) {
            let present = u8::MAX >> (8 - chunk.len());
            // SAFETY: the mask admits only the words of `chunk`.
            let others = unsafe { _mm512_maskz_loadu_epi64(present, chunk.as_ptr().cast()) };
            let open = _mm512_mask_testn_epi64_mask(present, others, taken);
            let others = _mm512_or_si512(others, taken);
            for &one in short {
                let one = _mm512_set1_epi64(one as i64);
                let set = _mm512_mask_testn_epi64_mask(open, one, others);
                let united = _mm512_or_si512(one, others);
                // The form that zeroes the other lanes waits for its destination on Zen 4 and 5.
                let packed = _mm512_mask_compress_epi64(united, set, united);
                // SAFETY: eight words were reserved for each round, and a round keeps at most eight.
                unsafe { _mm512_storeu_si512(start.add(len).cast(), packed) };
                len += set.count_ones() as usize;
            }
        }
        // SAFETY: every word up to `len` has been written.
        unsafe { found.set_len(len) };
    }
);
