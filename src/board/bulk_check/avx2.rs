//! The checker's test of a small board as an AVX2 kernel, eight columns at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use crate::board::Batch;
use crate::runtime::arch::Avx2;

pub(super) const MIN_SIZE: usize = 8;

/// Whether every board is a solution. They have at least `MIN_SIZE` columns.
pub(super) fn all_solutions(_: Avx2, batch: &Batch) -> bool {
    // SAFETY: the token proves the instructions.
    unsafe {
        match batch.size() {
            ..=16 => all_cover_their_lines::<1>(batch),
            _ => all_cover_their_lines::<2>(batch),
        }
    }
}

for_avx2!(
    /// N queens must cover N lines of each family. A family of diagonals takes `WORDS` words.
    fn all_cover_their_lines<const WORDS: usize>(batch: &Batch) -> bool {
        let size = batch.size();
        let (zero, splat) =
            (_mm256_setzero_si256(), |value: usize| _mm256_set1_epi32(value as i32));
        // A shift by 32 or more, or by less than 0, gives 0: that line is in the other word.
        let cover = |lines: &mut __m256i, line| {
            *lines = _mm256_or_si256(*lines, _mm256_sllv_epi32(splat(1), line))
        };
        for board in batch.iter() {
            let (mut across, mut rising, mut falling) = (zero, [zero; WORDS], [zero; WORDS]);
            for eighth in 0..2 * WORDS {
                // The last eight columns may overlap the eight before them, which changes no union.
                let start = (8 * eighth).min(size - 8);
                let bytes =
                    i64::from_le_bytes(*board[start..].first_chunk().expect("eight are left"));
                let rows = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes));
                let columns =
                    _mm256_add_epi32(splat(start), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
                let from_right = _mm256_sub_epi32(splat(size - 1), columns);
                cover(&mut across, rows);
                for word in 0..WORDS {
                    let base = splat(32 * word);
                    cover(
                        &mut rising[word],
                        _mm256_add_epi32(rows, _mm256_sub_epi32(columns, base)),
                    );
                    cover(
                        &mut falling[word],
                        _mm256_add_epi32(rows, _mm256_sub_epi32(from_right, base)),
                    );
                }
            }
            let mut covered = count_both(across, zero);
            for word in 0..WORDS {
                covered += count_both(rising[word], falling[word]);
            }
            if covered as usize != 3 * size {
                return false;
            }
        }
        true
    }

    /// The number of bits in the union of the lanes of `a`, plus the same of `b`.
    fn count_both(a: __m256i, b: __m256i) -> u32 {
        let pairs = _mm256_or_si256(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let half =
            _mm_or_si128(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs));
        _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))).count_ones()
    }
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::check;

    #[test]
    fn agrees_with_the_plain_checker() {
        let Some(avx2) = Avx2::detect() else { return };
        let mut solutions = 0;
        for size in 8..=32 {
            for (step, shift) in
                (1..size).flat_map(|step| (0..size).map(move |shift| (step, shift)))
            {
                let line: Vec<_> = (0..size).map(|at| ((at * step + shift) % size) as u8).collect();
                let (mut swapped, mut repeated) = (line.clone(), line.clone());
                swapped.swap(shift, step);
                repeated[shift] = step as u8;
                for board in [line, swapped, repeated] {
                    let mut batch = Batch::new(size);
                    batch.push(&board);
                    assert_eq!(
                        all_solutions(avx2, &batch),
                        check::is_small_solution(&board),
                        "{board:?}"
                    );
                    solutions += usize::from(all_solutions(avx2, &batch));
                }
            }
        }
        assert!(solutions > 1000);
    }
}
