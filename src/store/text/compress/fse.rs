//! Finite State Entropy, zstd's form of Duda's tabled asymmetric numeral systems (RFC 8878, 4.1).

use crate::store::bits::BitWriter;

/// No kind of code has more symbols.
pub(super) const SYMBOLS: usize = 64;

/// The bits of a state. It is the most that offsets may have.
pub(super) const ACCURACY: u32 = 8;
const STATES: usize = 1 << ACCURACY;

/// A code fitted to some counts. A state is a number from `STATES` up to twice that.
pub(super) struct Table {
    /// How many states each symbol has.
    shares: [u32; SYMBOLS],
    /// The states, by symbol, and where each symbol's begin.
    states: [u16; STATES],
    starts: [u32; SYMBOLS],
    /// Added to a state, each has in its upper half the number of bits to write.
    bit_counts: [u32; SYMBOLS],
}

impl Table {
    pub(super) fn new(counts: &[u32; SYMBOLS]) -> Self {
        let shares = shares(counts);
        let (mut owners, mut position) = ([0; STATES], 0);
        let (mut starts, mut bit_counts, mut start) = ([0; SYMBOLS], [0; SYMBOLS], 0);
        for (symbol, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 0) {
            for _ in 0..share {
                owners[position] = symbol;
                position = (position + STATES / 2 + STATES / 8 + 3) % STATES;
            }
            let most_bits = ACCURACY - (share - 1).max(1).ilog2();
            (starts[symbol], bit_counts[symbol]) =
                (start, (most_bits << 16) - (share << most_bits));
            start += share;
        }
        let (mut states, mut next) = ([0; STATES], starts);
        for (state, symbol) in (STATES as u16..).zip(owners) {
            states[next[symbol] as usize] = state;
            next[symbol] += 1;
        }
        Self { shares, states, starts, bit_counts }
    }

    /// A state that stands for the last `symbol`, which is the first to be coded.
    pub(super) fn start(&self, symbol: u8) -> u32 {
        self.states[self.starts[usize::from(symbol)] as usize].into()
    }

    /// Moves to a state that stands for `symbol`, and writes the bits that lead back.
    #[inline(always)]
    pub(super) fn encode(&self, state: &mut u32, symbol: u8, bits: &mut BitWriter) {
        let symbol = usize::from(symbol) % SYMBOLS;
        let count = (*state + self.bit_counts[symbol]) >> 16;
        bits.push(*state & !(u32::MAX << count), count);
        let index = (*state >> count) + self.starts[symbol] - self.shares[symbol];
        *state = self.states[index as usize % STATES].into();
    }

    /// Writes the state that the reader begins with.
    #[inline(always)]
    pub(super) fn finish(state: u32, bits: &mut BitWriter) {
        bits.push(state - STATES as u32, ACCURACY);
    }

    /// Writes the shares, each in as few bits as the states not yet given out allow.
    pub(super) fn describe(&self, block: &mut Vec<u8>) {
        BitWriter::append(block, 4 + SYMBOLS * (ACCURACY as usize + 3), |bits| {
            bits.push(ACCURACY - 5, 4);
            let (mut left, mut shares) = (STATES as u32, self.shares.iter().peekable());
            while let Some(&share) = shares.next().filter(|_| left > 0) {
                let (value, width) = (share + 1, (left + 1).ilog2());
                let short_values = (2 << width) - 2 - left;
                match value {
                    _ if value < short_values => bits.push(value, width),
                    _ if value < 1 << width => bits.push(value, width + 1),
                    _ => bits.push(value + short_values, width + 1),
                }
                if share == 0 {
                    let zeros = std::iter::from_fn(|| shares.next_if_eq(&&0)).count() as u32;
                    (0..zeros / 3).for_each(|_| bits.push(3, 2));
                    bits.push(zeros % 3, 2);
                }
                bits.flush();
                left -= share;
            }
        });
    }
}

/// Shares out the states by the counts. Every symbol seen gets one, and so do at least two.
fn shares(counts: &[u32; SYMBOLS]) -> [u32; SYMBOLS] {
    let total: u32 = counts.iter().sum();
    let mut shares =
        counts.map(|count| ((count * STATES as u32 + total / 2) / total).max(count.min(1)));
    if counts.contains(&total) {
        shares[usize::from(counts[0] > 0)] = 1;
    }
    loop {
        let excess = shares.iter().sum::<u32>() as i32 - STATES as i32;
        match shares.iter_mut().max() {
            Some(largest) if excess != 0 => {
                *largest = largest.wrapping_add_signed(-excess.signum())
            }
            _ => return shares,
        }
    }
}
