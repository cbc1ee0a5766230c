//! Chess squares, such as `b4 d5`. Row 0 is rank N.

use crate::board::{Preset, Square};
use crate::notation::read::block::Block;
use crate::notation::read::fault::{Parsed, SyntaxError, quoted};
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{self, LEAST_LIKELY_SIZE};
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::chess::square;
use crate::notation::read::syntax::{label, prose, words};
use crate::notation::read::{ReadOptions, Setting};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = prose::without_comment(first.text()?);
    let (numbering, _) = label::split(text.split(label::MARKS).next()?);
    let (mut label, mut parts) =
        (numbering, text[numbering.len()..].split(label::MARKS).peekable());
    while let Some(part) = parts.next() {
        let has_key = parts.peek().is_some();
        if let Some(board) = board(label, part, has_key, &block.options) {
            return Some(Item::of_board(board, Style::Other).taking(1));
        }
        label = part;
    }
    None
}

/// The board of the text after a label, if most of its words are squares. With `has_key`, its last
/// words are the next label.
fn board(label: &str, text: &str, has_key: bool, options: &ReadOptions) -> Option<Parsed<Preset>> {
    // An index may stand in a cell of its own.
    let is_index = |cell: &str| words::is_number(cell.trim());
    let text = text
        .split_once(words::DELIMITERS)
        .filter(|(cell, _)| is_index(cell))
        .map_or(text, |cut| cut.1);
    let words = words::split(text);
    let pairs: Vec<_> = words.clone().map_while(square).collect();
    let is_long = pairs.len() >= LEAST_LIKELY_SIZE;
    if !label::names_a_board(label) && rows::covered_size(&pairs, 1).is_none() {
        return None;
    }
    let is_field = |word: &str| words::has_word(word) || word.starts_with('(');
    let has_field = (is_long || text.contains(words::DELIMITERS))
        && words.clone().skip(pairs.len()).all(|word| square(word).is_none());
    match (words.clone().nth(pairs.len()), &pairs[..]) {
        (Some(word), _)
            if !(has_field && !pairs.is_empty() && is_field(word) && (has_key || is_long)) =>
        {
            let sample = words.take(100);
            let is_meant = 2 * sample.clone().filter_map(square).count() > sample.count();
            let fault = || SyntaxError::new("a square such as b4", quoted(word), "correct it");
            is_meant.then(|| Err(fault().at_token(pairs.len())))
        }
        (None, _) if has_key => None,
        (_, []) => None,
        // A lone word such as `N8` or `run2` is a title, unless a size is given that has the square.
        (_, [[file, _]]) if *file > options.size.unwrap_or(0).max(8) => None,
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
            let advice = format!("check the size given to {}", Setting::Size);
            return Err(SyntaxError::new(expected, quoted(word), advice).at_token(index));
        }
        preset.place(Square::new(file - 1, size - rank))?;
    }
    Ok(preset)
}
