//! Chess's FEN, alone or within other text: `8/8/8/3Q4/1Q6/8/8/8 w - - 0 1`.

use crate::board::{Preset, Square};
use crate::notation::read::ReadOptions;
use crate::notation::read::block::Block;
use crate::notation::read::fault::{Parsed, SyntaxError, quoted};
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{self, LEAST_LIKELY_SIZE};
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::{label, plain, words};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = first.text().filter(|text| text.contains('/') || text.contains(" - "))?;
    let opening = words::split(label::split(text).1).next();
    let is_break = |letter: char| letter.is_whitespace() || ",;|:=\"'`()[]".contains(letter);
    let words: Vec<_> = text.split(is_break).filter(|word| !word.is_empty()).take(64).collect();
    let is_fen = |&at: &usize| {
        let placement = words[at];
        let has_side = matches!(words[at + 1..], ["w" | "b", _, ..]);
        let (size, mut ranks) = (placement.split('/').count(), placement.split('/'));
        let is_empty_board = size > 1 && ranks.clone().all(|rank| rank.parse() == Ok(size));
        let has_pieces = (size > 1 && placement.contains(['Q', 'q']))
            || (size >= LEAST_LIKELY_SIZE && !ranks.all(words::is_number));
        placement.bytes().all(|byte| byte.is_ascii_digit() || b"/QqKkRrBbNnPp*#.".contains(&byte))
            && (has_side || is_empty_board || has_pieces)
            && (size >= LEAST_LIKELY_SIZE || opening == Some(placement))
    };
    let board = |at: usize| Item::of_board(ranks(words[at], &block.options), Style::Other);
    let items: Vec<_> = (0..words.len()).filter(is_fen).map(board).collect();
    (!items.is_empty()).then_some(Reading { length: 1, items })
}

fn ranks(placement: &str, options: &ReadOptions) -> Parsed<Preset> {
    let size = placement.split('/').count() as u32;
    let mut preset = rows::empty(size, options)?;
    for (row, rank) in (0..).zip(placement.split('/')) {
        let fault = |expected: String, advice| {
            Err(SyntaxError::new(expected, quoted(rank), advice).at_token(row as usize))
        };
        let mut column = 0u32;
        for run in rank.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            let mut width = 1;
            match run[0] {
                b'0'..=b'9' => width = plain::row(run).unwrap_or(u32::MAX),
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
