//! Streams of bits, which fill each byte from its lowest bit up.

/// Writes into a buffer that has eight bytes to spare past the last bit.
pub(super) struct BitWriter<'a> {
    buffer: &'a mut [u8],
    written: usize,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter<'_> {
    /// Appends to `bytes` what `write` pushes, at most `most_bits`, with zeros to fill a byte.
    #[inline(always)]
    pub(super) fn append(
        bytes: &mut Vec<u8>,
        most_bits: usize,
        write: impl FnOnce(&mut BitWriter),
    ) {
        let start = bytes.len();
        bytes.resize(start + most_bits / 8 + 9, 0);
        let mut writer =
            BitWriter { buffer: &mut bytes[start..], written: 0, pending: 0, pending_bits: 0 };
        write(&mut writer);
        writer.flush();
        let end = start + writer.written + usize::from(writer.pending_bits > 0);
        bytes.truncate(end);
    }

    /// Adds a `value` of that many `bits`. At most 56 may be pushed between flushes.
    #[inline(always)]
    pub(super) fn push(&mut self, value: u32, bits: u32) {
        self.push_word(value.into(), bits);
    }

    #[inline(always)]
    pub(super) fn push_word(&mut self, value: u64, bits: u32) {
        debug_assert!(value >> bits == 0 && self.pending_bits + bits < 64);
        self.pending |= value << self.pending_bits;
        self.pending_bits += bits;
    }

    #[inline(always)]
    pub(super) fn flush(&mut self) {
        self.buffer[self.written..self.written + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.written += self.pending_bits as usize / 8;
        self.pending >>= self.pending_bits & !7;
        self.pending_bits %= 8;
    }
}

/// The 57 bits or more from bit `position` of `bytes` on. Past the end they are zero.
#[inline(always)]
pub(super) fn peek(bytes: &[u8], position: usize) -> u64 {
    let rest = bytes.get(position / 8..).unwrap_or_default();
    let word = match rest.first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word >> (position % 8)
}
