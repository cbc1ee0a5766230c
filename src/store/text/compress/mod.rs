//! Writing the lines of a store as a zstd frame (RFC 8878), without searching for matches.
//!
//! Compressing the text costs libzstd more than finding the solutions costs the search, and most
//! of that even when it is handed the matches. But here nearly everything is known beforehand. A
//! line repeats the start of the line before it, at a distance that never changes, and the rest is
//! literals from an alphabet of twelve. So each line is one sequence, and a literal's code is one
//! shuffle away. The frame is an ordinary checksummed one, and libzstd reads it back.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod fse;
mod huffman;
mod sequences;

use sequences::Sequence;

use crate::runtime::Kernel;
use crate::store::shared::shared_length;

/// The most bytes that one zstd block can hold. A frame is one block.
pub(in crate::store) const MAX_TEXT: usize = 1 << 17;

const MAGIC: u32 = 0xFD2F_B528;
/// One segment, with a four-byte size and a checksum.
const DESCRIPTOR: u8 = 0b1010_0100;
const RAW_BLOCK: u32 = 0;
const COMPRESSED_BLOCK: u32 = 2;

/// The shortest match that is worth a sequence.
const MIN_MATCH: usize = 4;

/// Literals are copied in pieces of this fixed size, which needs no call.
const PIECE: usize = 32;

#[derive(Default)]
pub(in crate::store) struct Compressor {
    literals: Vec<u8>,
    sequences: Vec<Sequence>,
    block: Vec<u8>,
}

impl Compressor {
    /// One frame that holds `text`: lines of `width`, made of digits, spaces and line ends.
    #[inline(always)]
    pub(in crate::store) fn compress(
        &mut self,
        text: &[u8],
        width: usize,
        kernel: Kernel,
    ) -> Vec<u8> {
        assert!(text.len() <= MAX_TEXT);
        let literals = self.split(text, width);
        self.block.clear();
        let worthwhile = literals >= huffman::MIN_LITERALS && !self.sequences.is_empty();
        if worthwhile {
            huffman::write(&self.literals[..literals], kernel, &mut self.block);
            sequences::write(&self.sequences, width, &mut self.block);
        }
        let (kind, block) = if worthwhile && self.block.len() < text.len() {
            (COMPRESSED_BLOCK, &self.block[..])
        } else {
            (RAW_BLOCK, text)
        };
        let last_block = 1 | kind << 1 | (block.len() as u32) << 3;
        let checksum = xxhash_rust::xxh64::xxh64(text, 0) as u32;
        [
            &MAGIC.to_le_bytes()[..],
            &[DESCRIPTOR],
            &(text.len() as u32).to_le_bytes(),
            &last_block.to_le_bytes()[..3],
            block,
            &checksum.to_le_bytes(),
        ]
        .concat()
    }

    /// Splits `text` into sequences and literals, and counts the literals.
    #[inline(always)]
    fn split(&mut self, text: &[u8], width: usize) -> usize {
        self.sequences.clear();
        self.literals.resize(self.literals.len().max(text.len() + PIECE), 0);
        let (literals, mut count, mut covered) = (&mut self.literals[..], 0, 0);
        for start in (width..text.len()).step_by(width) {
            let repeated = shared_length(&text[start - width..], &text[start..]).min(width - 1);
            if repeated >= MIN_MATCH {
                let fresh = start - covered;
                match text[covered..].first_chunk::<PIECE>() {
                    Some(piece) if fresh <= PIECE => {
                        literals[count..count + PIECE].copy_from_slice(piece)
                    }
                    _ => literals[count..count + fresh].copy_from_slice(&text[covered..start]),
                }
                self.sequences.push(Sequence::new(fresh, repeated));
                (count, covered) = (count + fresh, start + repeated);
            }
        }
        let rest = &text[covered..];
        literals[count..count + rest.len()].copy_from_slice(rest);
        count + rest.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Random;
    use crate::store::text::{serialise, width};

    #[test]
    fn libzstd_reads_back_lines_of_any_size_number_and_likeness() {
        let (mut random, mut compressor) = (Random::new(1), Compressor::default());
        let mut compressed = 0;
        for round in 0..400 {
            let size = 1 + round % 32;
            let most = MAX_TEXT / width(size);
            let lines = if round % 41 == 0 { most } else { 1 + random.below(300) as usize };
            let (least_kept, likeness) = (random.below(size as u32), random.below(5));
            let (mut boards, mut rows) = (Vec::new(), Vec::from_iter(0..size as u8));
            for _ in 0..lines {
                let kept = match likeness {
                    0 => least_kept,
                    1 => u32::from(random.below(200) == 0) * least_kept,
                    _ => least_kept + random.below(size as u32 - least_kept),
                };
                random.shuffle(&mut rows[kept as usize..]);
                boards.extend(&rows);
            }
            let mut text = Vec::new();
            serialise(&boards, size, &mut text);
            let frame = compressor.compress(&text, width(size), Kernel::Scalar);
            for kernel in Kernel::available() {
                assert_eq!(compressor.compress(&text, width(size), kernel), frame, "{kernel}");
            }
            assert_eq!(zstd::decode_all(&frame[..]).unwrap(), text, "round {round}");
            compressed += usize::from(frame.len() < text.len() / 2);
        }
        assert!(compressed > 200, "only {compressed} frames took the compressed form");
    }
}
