//! The literals section of a zstd block: four Huffman streams (RFC 8878, 3.1.1.3.1 and 4.2).

use std::cmp::Reverse;

use crate::runtime::Kernel;
use crate::store::bits::BitWriter;

/// Ascending. The last one's weight is implied by the others'.
pub(super) const ALPHABET: [u8; 12] = *b"\n 0123456789";
const SYMBOLS: usize = b'9' as usize + 1;

/// Fewer literals do not pay for the table.
pub(super) const MIN_LITERALS: usize = 64;

/// No code is longer, so eight fit between flushes. A Huffman tree of depth 8 needs a total of 55
/// times its least weight, and raising each count to a fortieth of the total keeps that under 53.
const MAX_BITS: usize = 7;
const RAREST: u32 = 40;

/// The code is fitted to about this many of the literals.
const SAMPLE: usize = 2048;

/// The bits of each symbol, and how many they are.
pub(super) struct Code {
    pub values: [u32; SYMBOLS],
    pub lengths: [u32; SYMBOLS],
}

/// Appends the section that holds `literals`.
#[inline(always)]
pub(super) fn write(literals: &[u8], kernel: Kernel, block: &mut Vec<u8>) {
    let lengths = code_lengths(literals);
    let code = Code { values: values(&lengths), lengths };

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
    block.extend((0..SYMBOLS).step_by(2).map(|symbol| weight(symbol) << 4 | weight(symbol + 1)));

    let jump_table = block.len();
    block.extend([0; 6]);
    for (index, stream) in literals.chunks(literals.len().div_ceil(4)).enumerate() {
        let start = block.len();
        BitWriter::append(block, stream.len() * MAX_BITS + 1, |bits| {
            code.push_stream(stream, kernel, bits)
        });
        if index < 3 {
            let size = (block.len() - start) as u16;
            block[jump_table + 2 * index..][..2].copy_from_slice(&size.to_le_bytes());
        }
    }
    // Compressed literals in four streams, with both sizes in 18 bits.
    let sizes = 0b1110 | (literals.len() as u64) << 4 | ((block.len() - header - 5) as u64) << 22;
    block[header..][..5].copy_from_slice(&sizes.to_le_bytes()[..5]);
}

impl Code {
    /// Pushes the whole vectors at the end of `stream`, if `kernel` can, and returns the rest.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn push_blocks<'a>(&self, stream: &'a [u8], kernel: Kernel, bits: &mut BitWriter) -> &'a [u8] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = kernel.avx2() {
            let (head, blocks) = stream.as_rchunks();
            super::avx2::push_backwards(avx2, blocks, self, bits);
            return head;
        }
        stream
    }

    /// A stream is read from its end, where a set bit marks it, so it is written backwards.
    #[inline(always)]
    fn push_stream(&self, stream: &[u8], kernel: Kernel, bits: &mut BitWriter) {
        let head = self.push_blocks(stream, kernel, bits);
        for eight in head.rchunks(8) {
            for symbol in eight.iter().rev().map(|&symbol| usize::from(symbol)) {
                bits.push(self.values[symbol], self.lengths[symbol]);
            }
            bits.flush();
        }
        bits.push(1, 1);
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
fn values(lengths: &[u32; SYMBOLS]) -> [u32; SYMBOLS] {
    let (mut values, mut next) = ([0; SYMBOLS], 0);
    for length in (1..=MAX_BITS as u32).rev() {
        for symbol in
            ALPHABET.map(usize::from).into_iter().filter(|&symbol| lengths[symbol] == length)
        {
            values[symbol] = next;
            next += 1;
        }
        next /= 2;
    }
    values
}
