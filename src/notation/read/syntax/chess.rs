//! The names of squares. Files go on past `z` as `aa`, `ab`, and so on.

/// The file that letters name, counted from 1.
pub fn file(letters: &str) -> Option<u32> {
    let add = |file: u32, letter: u8| {
        let place = u32::from(letter.to_ascii_lowercase().checked_sub(b'a' - 1)?);
        letter.is_ascii_alphabetic().then_some(file * 26 + place)
    };
    (1..=6).contains(&letters.len()).then(|| letters.bytes().try_fold(0, add))?
}

/// The file and rank of `b4`, both from 1.
pub fn square(word: &str) -> Option<[u32; 2]> {
    let (letters, rank) = word.split_at(word.find(|letter: char| letter.is_ascii_digit())?);
    // In `Qb4` the capital is the piece. Files are never in mixed case.
    let piece =
        letters.strip_prefix(['Q', '♛', '♕']).filter(|rest| rest.starts_with(char::is_lowercase));
    Some([file(piece.unwrap_or(letters))?, rank.parse().ok()?])
}
