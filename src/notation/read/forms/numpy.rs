//! NumPy's scalars, which print within a Python list as `np.int64(4)`.

/// Whether a scalar is among the first brackets of the text.
pub fn has_scalars(text: &str) -> bool {
    text.match_indices('(').take(3).any(|(at, _)| opens_scalar(&text.as_bytes()[..=at]))
}

/// Whether the text ends as `np.int64(` does.
pub fn opens_scalar(text: &[u8]) -> bool {
    wrapper_start(text).is_some()
}

fn wrapper_start(text: &[u8]) -> Option<usize> {
    let text = text.strip_suffix(b"(")?;
    let length = text.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (before, name) = text.split_at(text.len() - length);
    let is_number = ["int", "uint", "float"].iter().any(|kind| name.starts_with(kind.as_bytes()));
    before.strip_suffix(b"np.").filter(|_| is_number).map(<[u8]>::len)
}

/// Turns what wraps each scalar into spaces, and says whether there was one.
pub fn blank_scalars(text: &mut [u8]) -> bool {
    let (mut is_within, mut has_any) = (false, false);
    for at in 0..text.len() {
        if let Some(start) = wrapper_start(&text[..=at]) {
            text[start..=at].fill(b' ');
            (is_within, has_any) = (true, true);
        } else if text[at] == b')' && std::mem::take(&mut is_within) {
            text[at] = b' ';
        }
    }
    has_any
}
