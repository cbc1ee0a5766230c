//! The AVX2 kernel that codes literals, 32 at a time.
//!
//! A shuffle looks up every byte's code. Neighbours are then joined three times over, into four
//! words of eight codes each.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::huffman::{ALPHABET, Code};
use crate::runtime::arch::Avx2;
use crate::store::bits::BitWriter;

/// Pushes the codes of `literals`, the last one first.
pub(super) fn push_backwards(_: Avx2, literals: &[[u8; 32]], code: &Code, bits: &mut BitWriter) {
    // SAFETY: the token proves the instructions.
    unsafe { push_by_vector(literals, code, bits) }
}

for_avx2!(
    fn push_by_vector(literals: &[[u8; 32]], code: &Code, bits: &mut BitWriter) {
        let (values, lengths) = (table(&code.values), table(&code.lengths));
        let powers = table(&code.lengths.map(|length| 1 << length));
        for block in literals.iter().rev() {
            // SAFETY: the block is 32 bytes long.
            let bytes = unsafe { _mm256_loadu_si256(block.as_ptr().cast()) };
            let slots =
                _mm256_add_epi8(bytes, _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b' ' as i8)));
            let [values, lengths, powers] =
                [values, lengths, powers].map(|table| _mm256_shuffle_epi8(table, slots));

            // Bytes have no shifts, so the first of each two is multiplied instead.
            let factors = _mm256_or_si256(_mm256_srli_epi16::<8>(powers), _mm256_set1_epi16(0x100));
            let twos = _mm256_maddubs_epi16(factors, values);
            let lengths = _mm256_maddubs_epi16(lengths, _mm256_set1_epi8(1));
            let first = _mm256_and_si256(twos, _mm256_set1_epi32(0xFFFF));
            let first = _mm256_sllv_epi32(first, _mm256_srli_epi32::<16>(lengths));
            let fours = _mm256_or_si256(first, _mm256_srli_epi32::<16>(twos));
            let lengths = _mm256_madd_epi16(lengths, _mm256_set1_epi16(1));
            let first = _mm256_and_si256(fours, _mm256_set1_epi64x(0xFFFF_FFFF));
            let first = _mm256_sllv_epi64(first, _mm256_srli_epi64::<32>(lengths));
            let eights = _mm256_or_si256(first, _mm256_srli_epi64::<32>(fours));
            let lengths = _mm256_sad_epu8(lengths, _mm256_setzero_si256());

            // SAFETY: a vector is as large as four words, and any bits make a word.
            let [eights, lengths]: [[u64; 4]; 2] =
                unsafe { std::mem::transmute([eights, lengths]) };
            for word in (0..4).rev() {
                bits.push_word(eights[word], lengths[word] as u32);
                bits.flush();
            }
        }
    }

    /// Each symbol's entry, at its low four bits. The space has those of `0`, so it counts as one less.
    fn table(entries: &[u32]) -> __m256i {
        let table = ALPHABET.into_iter().fold(0, |table, symbol| {
            let slot = (symbol - u8::from(symbol == b' ')) % 16;
            table | u128::from(entries[usize::from(symbol)]) << (8 * slot)
        });
        _mm256_broadcastsi128_si256(_mm_set_epi64x((table >> 64) as i64, table as i64))
    }
);
