//! Lines of small boards of a known size, which solvers print by the million.
//!
//! Each row is one digit or two, so a line is read without a branch for each token, into bytes.

use super::plain;

/// Bytes looked at: enough for a label and 32 rows with `, ` between them, in brackets.
pub const SPAN: usize = 256;
const MAX_LABEL: usize = 32;

/// Fills `rows` from the line that begins `text`, and returns the line's length.
#[inline]
pub fn parse(text: &[u8], rows: &mut [u8]) -> Option<usize> {
    let line: &[u8; SPAN] = text.first_chunk()?;
    let byte = |at: usize| line[at % SPAN];
    let mut at = label(line);
    let close = match byte(at) {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        _ => None,
    };
    at += usize::from(close.is_some());
    let first_end = at + 1 + usize::from(byte(at + 1).is_ascii_digit());
    let separator = byte(first_end);
    let padding = usize::from(byte(first_end + 1) == b' ');

    let (mut is_regular, mut was_parted) = (matches!(separator, b' ' | b',' | b'\t'), true);
    let mut end = at;
    for row in rows {
        let (first, second) = (byte(at).wrapping_sub(b'0'), byte(at + 1).wrapping_sub(b'0'));
        let is_long = second < 10;
        *row = std::hint::select_unpredictable(
            is_long,
            first.wrapping_mul(10).wrapping_add(second),
            first,
        );
        is_regular &= was_parted & (first < 10);
        end = at + 1 + usize::from(is_long);
        was_parted = (byte(end) == separator) & ((padding == 0) | (byte(end + 1) == b' '));
        at = end + 1 + padding;
    }
    let is_closed = byte(end) == close.unwrap_or(b' ');
    end += usize::from(is_closed);
    (is_regular && (is_closed || close.is_none()) && byte(end) == b'\n').then_some(end)
}

/// The length of a label such as `17. ` or `Solution 17: `, or 0.
#[inline]
fn label(line: &[u8; SPAN]) -> usize {
    if !line[0].is_ascii_uppercase() {
        return plain::numbering(&line[..MAX_LABEL]);
    }
    let is_within = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b' ';
    let length = line[..MAX_LABEL].iter().take_while(is_within).count();
    if line[length..].starts_with(b": ") { length + 2 } else { 0 }
}
