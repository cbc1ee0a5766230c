//! Chess squares and FEN. Row 0 is rank N, and files go on past `z` as `aa`, `ab`, and so on.

use super::{list, rows};
use crate::board::{Preset, Square};
use crate::notation::read::ReadOptions;
use crate::notation::read::fault::{Fault, Parsed, quoted};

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

/// The board of a line like `b4 d5`, if most of its words are squares.
pub fn squares(line: &str, options: &ReadOptions) -> Option<Parsed<Preset>> {
    let words = list::words(line);
    let pairs: Vec<_> = words.clone().map_while(square).collect();
    if let Some(word) = words.clone().nth(pairs.len()) {
        let sample = words.take(100);
        let is_meant = 2 * sample.clone().filter_map(square).count() > sample.count();
        let fault = || Fault::new("a square such as b4", quoted(word), "correct it");
        return is_meant.then(|| Err(fault().at_token(pairs.len())));
    }
    // A lone word such as `N8` or `run2` is a title, unless a size is given that has the square.
    match (&pairs[..], options.size) {
        ([], _) => None,
        ([[file, _]], size) if *file > size.unwrap_or(0).max(8) => None,
        _ => Some(place(&pairs, words, options)),
    }
}

fn place<'t>(
    pairs: &[[u32; 2]],
    words: impl Iterator<Item = &'t str>,
    options: &ReadOptions,
) -> Parsed<Preset> {
    let size = options.size.or(rows::covered_size(pairs, 1)).ok_or_else(rows::size_unknown)?;
    let mut preset = rows::empty(size, options)?;
    for (index, (&[file, rank], word)) in pairs.iter().zip(words).enumerate() {
        if file > size || !(1..=size).contains(&rank) {
            let expected = format!("a square of a board of {size}");
            return Err(Fault::new(expected, quoted(word), "check -n").at_token(index));
        }
        preset.place(Square::new(file - 1, size - rank))?;
    }
    Ok(preset)
}

/// The board of a FEN, if the line is one.
pub fn fen(line: &str, options: &ReadOptions) -> Option<Parsed<Preset>> {
    let mut fields = list::unquoted(line).split_whitespace();
    let placement = fields.next()?;
    let has_side = matches!(fields.next(), Some("w" | "b")) && fields.next().is_some();
    let is_fen_byte = |byte: u8| byte.is_ascii_digit() || b"/QqKkRrBbNnPp*#.".contains(&byte);
    if !(placement.contains('/') || has_side) || !placement.bytes().all(is_fen_byte) {
        return None;
    }
    let size = placement.split('/').count();
    let is_numbers = placement.split('/').all(list::is_number);
    let is_empty_board = placement.split('/').all(|rank| rank.parse() == Ok(size));
    let has_pieces = placement.contains(['Q', 'q']) || (size >= 4 && !is_numbers);
    (has_side || is_empty_board || has_pieces).then(|| ranks(placement, size as u32, options))
}

fn ranks(placement: &str, size: u32, options: &ReadOptions) -> Parsed<Preset> {
    let mut preset = rows::empty(size, options)?;
    for (row, rank) in (0..).zip(placement.split('/')) {
        let fault = |expected: String, advice| {
            Err(Fault::new(expected, quoted(rank), advice).at_token(row as usize))
        };
        let mut column = 0u32;
        for run in rank.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            let mut width = 1;
            match run[0] {
                b'0'..=b'9' => width = super::plain::row(run).unwrap_or(u32::MAX),
                _ if column >= size => {}
                b'Q' | b'q' => preset.place(Square::new(column, row))?,
                b'*' | b'#' => preset.block(Square::new(column, row))?,
                b'.' => {}
                _ => return fault("only queens in a FEN".into(), "take the other pieces off"),
            }
            column = column.saturating_add(width);
        }
        if column != size {
            let expected = format!("a rank of {size} squares, as there are {size} ranks");
            return fault(expected, "correct the FEN");
        }
    }
    Ok(preset)
}
