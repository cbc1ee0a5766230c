//! A solution in one word or three, so that millions sort quickly.
//!
//! Rows are packed from the top bit down, so the keys of one size are in the order of their boards.
//! A solution holds every row once, so its greatest row gives its size, and no bits need say that.
//! Past N = 32 a key is a 128-bit hash, keyed anew in each run: two boards are taken for one with
//! a chance of 2⁻¹²⁸, whatever the input.

use std::hash::{BuildHasher, RandomState};

use crate::board::MAX_SEARCH_SIZE;

/// The largest size that has a short key.
pub(super) const MAX_SHORT_SIZE: u32 = 16;

/// Rows in each word of a long key. They take five bits each, which leaves the top bit free.
const ROWS_PER_WORD: usize = 12;
/// Marks the first word of a hashed key, whose other bits are the size.
const HASHED: u64 = 1 << 63;

#[inline]
pub(super) fn short(rows: &[u32]) -> [u64; 1] {
    [pack(rows, 4, MAX_SHORT_SIZE as usize)]
}

pub(super) fn size_of_short([word]: [u64; 1]) -> u32 {
    greatest(word, 4) + 1
}

pub(super) fn long(rows: &[u32], hasher: &RandomState) -> [u64; 3] {
    if rows.len() > MAX_SEARCH_SIZE as usize {
        return [
            HASHED | rows.len() as u64,
            hasher.hash_one((0, rows)),
            hasher.hash_one((1, rows)),
        ];
    }
    let mut words = rows.chunks(ROWS_PER_WORD).map(|rows| pack(rows, 5, ROWS_PER_WORD));
    std::array::from_fn(|_| words.next().unwrap_or(0))
}

pub(super) fn size_of_long(key: [u64; 3]) -> u32 {
    if key[0] & HASHED != 0 {
        return key[0] as u32;
    }
    key.into_iter().fold(0, |most, word| most.max(greatest(word, 5))) + 1
}

#[inline]
fn pack(rows: &[u32], bits: usize, slots: usize) -> u64 {
    rows.iter().fold(0, |word, &row| word << bits | u64::from(row)) << (bits * (slots - rows.len()))
}

#[inline]
fn greatest(word: u64, bits: u32) -> u32 {
    (0..64 / bits).fold(0, |most, slot| most.max((word >> (slot * bits)) as u32 % (1 << bits)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_keeps_the_size() {
        for size in 1..=40 {
            let rows: Vec<u32> = (0..size).rev().collect();
            assert_eq!(size_of_long(long(&rows, &RandomState::new())), size);
            assert!(size > MAX_SHORT_SIZE || size_of_short(short(&rows)) == size);
        }
    }
}
