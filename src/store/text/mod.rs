//! The text codec: one Y-coordinate string to a line.
//!
//! A solution holds each row once, so all the lines of a size have the same width.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod parse;

pub(super) use parse::parse;

use super::compress::Recipe;

/// The bytes in a line, with its line end.
pub(crate) fn width(size: usize) -> usize {
    2 * size + size.saturating_sub(10)
}

/// Two rows as text, each with a space after it. The top byte is the length.
static PAIRS: [u64; 32 * 32] = {
    const fn token(row: usize) -> (u64, u64) {
        let (tens, units) = (row as u64 / 10, row as u64 % 10);
        if tens == 0 { (0x2030 | units, 2) } else { (0x20_3030 | units << 8 | tens, 3) }
    }
    let mut pairs = [0; 32 * 32];
    let mut index = 0;
    while index < pairs.len() {
        let ((left, left_length), (right, right_length)) = (token(index / 32), token(index % 32));
        pairs[index] = left | right << (8 * left_length) | (left_length + right_length) << 56;
        index += 1;
    }
    pairs
};

/// Replaces `text` by the lines of `boards`, which are solutions of `size`, end to end.
pub(crate) fn serialise(boards: &[u8], size: usize, text: &mut Vec<u8>) {
    /// Room for any line and the spare bytes of its last store. A byte indexes it unchecked.
    const WINDOW: usize = 256 + 8;
    let (width, lines) = (width(size), boards.len() / size);
    text.resize(lines * width + WINDOW, 0);
    for (index, board) in boards.chunks_exact(size).enumerate() {
        let line: &mut [u8; WINDOW] =
            text[index * width..].first_chunk_mut().expect("there is room");
        let mut at = 0u8;
        let mut write = |left: u8, right: u8| {
            let pair = PAIRS[(usize::from(left) * 32 + usize::from(right)) % PAIRS.len()];
            line[at.into()..][..8].copy_from_slice(&pair.to_le_bytes());
            at = at.wrapping_add((pair >> 56) as u8);
        };
        let (pairs, odd) = board.as_chunks();
        pairs.iter().for_each(|&[left, right]| write(left, right));
        odd.iter().for_each(|&last| write(last, 0));
        line[width - 1] = b'\n';
    }
    text.truncate(lines * width);
}

/// Describes `text`, of at most one block, as the start that each line shares with the one before.
pub(super) fn describe(text: &[u8], width: usize, recipe: &mut Recipe) {
    let lines = text.chunks_exact(width);
    for (index, (before, line)) in lines.clone().zip(lines.skip(1)).enumerate() {
        recipe.repeat((index + 1) * width, width, shared_length(before, line));
    }
    recipe.end_block(text.len());
}

/// How many bytes two lines begin with in common. The first 32 take no branch.
#[inline]
fn shared_length(a: &[u8], b: &[u8]) -> usize {
    let mut shared = 0;
    if let (Some(a), Some(b)) = (a.first_chunk::<32>(), b.first_chunk::<32>()) {
        for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0).rev() {
            let differing = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
            let here = differing.trailing_zeros() as usize / 8;
            shared = std::hint::select_unpredictable(differing == 0, shared + 8, here);
        }
        if shared < 32 {
            return shared;
        }
    }
    shared + a[shared..].iter().zip(&b[shared..]).take_while(|(a, b)| a == b).count()
}

/// A board as a message shows it.
pub(crate) fn display(board: &[u8]) -> String {
    board.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}
