//! The tables of byte shuffles that the vector kernels share.

/// For each set of eight bytes, their positions in order.
pub(super) static CHOSEN_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut chosen = 1usize;
    while chosen < 256 {
        table[chosen] = table[chosen & (chosen - 1)] << 8 | chosen.trailing_zeros() as u64;
        chosen += 1;
    }
    table
};

/// Eight rows are sixteen digits, tens first. For each set of rows that have two digits, this has
/// the position among those of each byte of their text. A space is out of range, which gives zero.
pub(super) static SPREAD_DIGITS: Aligned<[[u8; 32]; 256]> = {
    let mut table = [[0x80; 32]; 256];
    let mut wide = 0;
    while wide < 256 {
        let (mut row, mut at) = (0, 0);
        while row < 8 {
            table[wide][at] = 2 * row;
            at += wide >> row & 1;
            table[wide][at] = 2 * row + 1;
            (row, at) = (row + 1, at + 2);
        }
        wide += 1;
    }
    Aligned(table)
};

/// For half of a row's number, its tens.
pub(super) const TENS: [u8; 16] = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3];

#[repr(align(32))]
pub(super) struct Aligned<T>(pub T);
