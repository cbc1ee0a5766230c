//! What both codecs exploit: sorted boards begin alike.

/// How many bytes two slices begin with in common. The first 32 take no branch.
#[inline(always)]
pub(super) fn shared_length(a: &[u8], b: &[u8]) -> usize {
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
