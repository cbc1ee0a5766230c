//! Compressing with zstd when the matches are already known.
//!
//! Finding matches is most of what zstd spends. A line of a store repeats the start of the line
//! before it and little else, so the codecs supply the matches and zstd does the entropy coding.
//! The result is an ordinary checksummed frame.
#![allow(unsafe_code)]

use std::ptr::NonNull;

use zstd::zstd_safe::zstd_sys::{self as sys, ZSTD_Sequence, ZSTD_cParameter as Parameter};
use zstd::zstd_safe::{compress_bound, get_error_name};

/// The most bytes that one zstd block can hold.
pub(super) const MAX_BLOCK: usize = 1 << 17;

/// The shortest match that is worth a sequence.
const MIN_MATCH: usize = 4;

/// How some bytes are made of literals and repeats. It is always one that zstd accepts.
#[derive(Default)]
pub(super) struct Recipe {
    sequences: Vec<ZSTD_Sequence>,
    /// Where the last sequence ended, and where the current block began.
    covered: usize,
    block_start: usize,
}

impl Recipe {
    pub(super) fn clear(&mut self) {
        self.sequences.clear();
        (self.covered, self.block_start) = (0, 0);
    }

    /// Says that the `length` bytes from `at` repeat those `distance` before them.
    #[inline]
    pub(super) fn repeat(&mut self, at: usize, distance: usize, length: usize) {
        assert!(self.covered <= at && (1..=at.min(MAX_BLOCK)).contains(&distance));
        if length >= MIN_MATCH {
            self.push(at, distance, length);
        }
    }

    /// Ends a block at `at`. Each block has entropy tables of its own.
    pub(super) fn end_block(&mut self, at: usize) {
        assert!(self.covered <= at && (1..=MAX_BLOCK).contains(&(at - self.block_start)));
        self.push(at, 0, 0);
        self.block_start = at;
    }

    #[inline]
    fn push(&mut self, at: usize, distance: usize, length: usize) {
        self.sequences.push(ZSTD_Sequence {
            offset: distance as u32,
            litLength: (at - self.covered) as u32,
            matchLength: length as u32,
            rep: 0,
        });
        self.covered = at.saturating_add(length);
    }
}

/// A zstd compression context.
pub(super) struct Compressor(NonNull<sys::ZSTD_CCtx>);

impl Compressor {
    pub(super) fn new() -> Self {
        // zstd.h gives the experimental parameters their names by macros, which bindings lack.
        let explicit_blocks = Parameter::ZSTD_c_experimentalParam11;
        let find_repeated_distances = Parameter::ZSTD_c_experimentalParam19;
        // SAFETY: the call has no precondition.
        let context = NonNull::new(unsafe { sys::ZSTD_createCCtx() }).expect("memory for zstd");
        for (parameter, value) in [
            (Parameter::ZSTD_c_compressionLevel, 1),
            (Parameter::ZSTD_c_checksumFlag, 1),
            (Parameter::ZSTD_c_minMatch, MIN_MATCH as i32),
            (Parameter::ZSTD_c_hashLog, 6),
            (explicit_blocks, 1),
            (find_repeated_distances, 1),
        ] {
            // SAFETY: the context is live.
            succeeded(unsafe { sys::ZSTD_CCtx_setParameter(context.as_ptr(), parameter, value) });
        }
        Self(context)
    }

    /// One frame that holds `plain`, whose every block `recipe` has ended.
    pub(super) fn compress(&mut self, plain: &[u8], recipe: &Recipe) -> Vec<u8> {
        assert!(recipe.block_start == plain.len() && recipe.covered == plain.len());
        let mut frame = Vec::<u8>::with_capacity(compress_bound(plain.len()) + 64);
        // SAFETY: the context is live, and each pointer comes with its buffer's length. `Recipe`
        // keeps its sequences end to end, in blocks of a legal size, with no repeat reaching before
        // the start, and they cover `plain` exactly. zstd returns how many bytes it has written.
        unsafe {
            let written = succeeded(sys::ZSTD_compressSequences(
                self.0.as_ptr(),
                frame.as_mut_ptr().cast(),
                frame.capacity(),
                recipe.sequences.as_ptr(),
                recipe.sequences.len(),
                plain.as_ptr().cast(),
                plain.len(),
            ));
            frame.set_len(written);
        }
        frame.shrink_to_fit();
        frame
    }
}

impl Drop for Compressor {
    fn drop(&mut self) {
        // SAFETY: the context is live, and is not used again.
        unsafe { sys::ZSTD_freeCCtx(self.0.as_ptr()) };
    }
}

fn succeeded(code: usize) -> usize {
    // SAFETY: the call only compares a number.
    assert!(unsafe { sys::ZSTD_isError(code) } == 0, "zstd: {}", get_error_name(code));
    code
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Random;

    #[test]
    fn any_recipe_makes_a_frame_that_zstd_reads_back() {
        let (mut random, mut compressor) = (Random::new(1), Compressor::new());
        for _ in 0..200 {
            let (mut plain, mut recipe) = (Vec::new(), Recipe::default());
            for _ in 0..=random.below(3) {
                for _ in 0..=random.below(60) {
                    let letters = 1 + random.below(255);
                    plain.extend((0..=random.below(30)).map(|_| random.below(letters) as u8));
                    let distance = 1 + random.below(plain.len() as u32) as usize;
                    let length = random.below(40) as usize;
                    recipe.repeat(plain.len(), distance, length);
                    (0..length).for_each(|_| plain.push(plain[plain.len() - distance]));
                }
                recipe.end_block(plain.len());
            }
            let frame = compressor.compress(&plain, &recipe);
            assert_eq!(zstd::decode_all(&frame[..]).unwrap(), plain);
        }
    }
}
