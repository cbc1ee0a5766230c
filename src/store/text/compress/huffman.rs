//! The literals section of a zstd block: four Huffman streams (RFC 8878, 3.1.1.3.1 and 4.2).

use std::cmp::Reverse;

use crate::store::bits::BitWriter;

/// Ascending. The last one's weight is implied by the others'.
const ALPHABET: [u8; 12] = *b"\n 0123456789";
const SYMBOLS: usize = b'9' as usize + 1;

/// Fewer literals do not pay for the table.
pub(super) const MIN_LITERALS: usize = 64;

/// No code is longer, so eight fit between flushes. A Huffman tree of depth 8 needs a total of 55
/// times its least weight, and raising each count to a fortieth of the total keeps that under 53.
const MAX_BITS: usize = 7;
const RAREST: u32 = 40;

/// The code is fitted to about this many of the literals.
const SAMPLE: usize = 2048;

/// Two symbols, read as one little-endian number, are below this.
const PAIRS: usize = 1 << 14;

/// The code of every pair of symbols, above a byte for its length.
pub(super) struct Huffman(Box<[u32; PAIRS]>);

impl Default for Huffman {
    fn default() -> Self {
        Self(vec![0; PAIRS].try_into().expect("the lengths are equal"))
    }
}

impl Huffman {
    #[inline(always)]
    pub(super) fn write(&mut self, literals: &[u8], block: &mut Vec<u8>) {
        let lengths = code_lengths(literals);
        let codes = codes(&lengths);
        for (first, second) in ALPHABET
            .iter()
            .flat_map(|&first| ALPHABET.map(|second| (usize::from(first), usize::from(second))))
        {
            let code = codes[first] << lengths[second] | codes[second];
            self.0[first | second << 8] = code << 8 | (lengths[first] + lengths[second]);
        }

        let header = block.len();
        block.extend([0; 5]);
        let longest = lengths.into_iter().fold(0, u32::max);
        let weight = |symbol: usize| {
            if symbol + 1 < SYMBOLS && lengths[symbol] > 0 {
                (longest + 1 - lengths[symbol]) as u8
            } else {
                0
            }
        };
        block.push(127 + (SYMBOLS - 1) as u8);
        block
            .extend((0..SYMBOLS).step_by(2).map(|symbol| weight(symbol) << 4 | weight(symbol + 1)));

        let jump_table = block.len();
        block.extend([0; 6]);
        for (index, stream) in literals.chunks(literals.len().div_ceil(4)).enumerate() {
            let start = block.len();
            // A stream is read from its end, where a set bit marks it, so it is written backwards.
            let (head, words) = stream.as_rchunks::<8>();
            BitWriter::append(
                block,
                stream.len() * MAX_BITS + 1,
                #[inline(always)]
                |bits| {
                    for word in words.iter().rev() {
                        for &pair in word.as_chunks().0.iter().rev() {
                            let entry = self.0[usize::from(u16::from_le_bytes(pair)) % PAIRS];
                            bits.push(entry >> 8, entry & 0xFF);
                        }
                        bits.flush();
                    }
                    head.iter().rev().for_each(|&symbol| {
                        bits.push(codes[usize::from(symbol)], lengths[usize::from(symbol)])
                    });
                    bits.push(1, 1);
                },
            );
            if index < 3 {
                let size = (block.len() - start) as u16;
                block[jump_table + 2 * index..][..2].copy_from_slice(&size.to_le_bytes());
            }
        }
        // Compressed literals in four streams, with both sizes in 18 bits.
        let sizes =
            0b1110 | (literals.len() as u64) << 4 | ((block.len() - header - 5) as u64) << 22;
        block[header..][..5].copy_from_slice(&sizes.to_le_bytes()[..5]);
    }
}

/// Huffman's construction. Every symbol of the alphabet gets a code, seen in the sample or not.
fn code_lengths(literals: &[u8]) -> [u32; SYMBOLS] {
    let mut counts = [0; SYMBOLS];
    let sample = literals.iter().step_by((literals.len() / SAMPLE) | 1);
    let least = sample.len() as u32 / RAREST + 1;
    sample.for_each(|&symbol| counts[usize::from(symbol)] += 1);

    // A tree is its weight and the set of its symbols.
    let mut trees =
        Vec::from(ALPHABET.map(|symbol| (counts[usize::from(symbol)].max(least), 1u64 << symbol)));
    let mut lengths = [0; SYMBOLS];
    loop {
        trees.sort_unstable_by_key(|&tree| Reverse(tree));
        let (Some(a), Some(b)) = (trees.pop(), trees.pop()) else { return lengths };
        let symbols = a.1 | b.1;
        ALPHABET
            .iter()
            .for_each(|&symbol| lengths[usize::from(symbol)] += (symbols >> symbol & 1) as u32);
        trees.push((a.0 + b.0, symbols));
    }
}

/// zstd counts codes up from the longest, in the order of the symbols.
fn codes(lengths: &[u32; SYMBOLS]) -> [u32; SYMBOLS] {
    let (mut codes, mut next) = ([0; SYMBOLS], 0);
    for length in (1..=MAX_BITS as u32).rev() {
        for symbol in
            ALPHABET.map(usize::from).into_iter().filter(|&symbol| lengths[symbol] == length)
        {
            codes[symbol] = next;
            next += 1;
        }
        next /= 2;
    }
    codes
}
