//! The text codec: one Y-coordinate string to a line.
//!
//! A solution holds each row once, so all the lines of a size have the same width.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod compress;
mod parse;

pub(super) use compress::{Compressor, MAX_TEXT};
pub(super) use parse::parse;

use crate::board::Batch;

/// The bytes in a line, with its line end.
pub(crate) fn width(size: usize) -> usize {
    2 * size + size.saturating_sub(10)
}

/// Two rows as text, each with a space after it, at the number that their bytes make.
/// The top byte is the length.
static PAIRS: [u64; 32 * 256] = {
    const fn token(row: usize) -> (u64, u64) {
        let (tens, units) = (row as u64 / 10, row as u64 % 10);
        if tens == 0 { (0x2030 | units, 2) } else { (0x20_3030 | units << 8 | tens, 3) }
    }
    let mut pairs = [0; 32 * 256];
    let mut index = 0;
    while index < pairs.len() {
        let ((left, left_length), (right, right_length)) = (token(index % 32), token(index / 256));
        pairs[index] = left | right << (8 * left_length) | (left_length + right_length) << 56;
        index += 1;
    }
    pairs
};

/// Replaces `text` by the lines of `boards`, which are solutions of `size`, end to end.
#[inline(always)]
pub(crate) fn serialise(boards: &[u8], size: usize, text: &mut Vec<u8>) {
    /// Room for any line and the spare bytes of its last store. A byte indexes it unchecked.
    const WINDOW: usize = 256 + 8;
    let (width, lines) = (width(size), boards.len() / size);
    text.resize(lines * width + WINDOW, 0);
    for (index, board) in boards.chunks_exact(size).enumerate() {
        let line: &mut [u8; WINDOW] =
            text[index * width..].first_chunk_mut().expect("there is room");
        let mut at = 0u8;
        let mut write = |rows: [u8; 2]| {
            let pair = PAIRS[usize::from(u16::from_le_bytes(rows)) % PAIRS.len()];
            line[at.into()..][..8].copy_from_slice(&pair.to_le_bytes());
            at = at.wrapping_add((pair >> 56) as u8);
        };
        let (pairs, odd) = board.as_chunks();
        pairs.iter().for_each(|&rows| write(rows));
        odd.iter().for_each(|&last| write([last, 0]));
        line[width - 1] = b'\n';
    }
    text.truncate(lines * width);
}

impl Batch {
    /// The boards as a text store holds them: one Y-coordinate string to a line.
    pub fn to_lines(&self) -> Vec<u8> {
        let mut lines = Vec::new();
        serialise(self.bytes(), self.size(), &mut lines);
        lines
    }
}

/// A board as a message shows it.
pub(crate) fn display(board: &[u8]) -> String {
    board.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}
