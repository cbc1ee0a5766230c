//! What R prints: `[1] 2 4 1 3` for a vector, and `[1,] 2 4 1 3` under `[,1] [,2] ...` for a matrix.
//! It wraps a long vector, and prints a wide matrix in several blocks.

use crate::notation::read::block::Block;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::segment::{Body, Place, Segment, Segments};
use crate::notation::read::syntax::{list, words};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let (tag, values) = tagged(first)?;
    match tag {
        ",1" | "1," => matrix(block),
        "1" if !block.is_line_by_line() => vector(values, block),
        _ => None,
    }
}

/// What the first brackets of a line hold, and the rest of it.
fn tagged(segment: &Segment) -> Option<(&str, &str)> {
    segment.text()?.strip_prefix('[')?.split_once(']')
}

fn vector(values: &str, block: &mut Block) -> Option<Reading> {
    let (mut rows, mut length) = (list::rows(words::split(values)).ok()?, 1);
    while let Some(next) = block.get(length).filter(|_| rows.len() > 1)
        && let Some((tag, values)) = tagged(&next)
        && tag.parse() == Ok(rows.len() + 1)
        && let Ok(more) = list::rows(words::split(values))
    {
        rows.extend(more);
        length += 1;
    }
    (length > 1).then(|| Item::of_list(rows, Style::Other, &block.options).taking(length))
}

fn matrix(block: &mut Block) -> Option<Reading> {
    let (mut lines, mut length) = (Vec::<(u64, String)>::new(), 0);
    let mut is_continued = false;
    while let Some(next) = block.get(length)
        && let Some((tag, values)) = tagged(&next)
    {
        let row = tag.strip_suffix(',').and_then(|row| row.parse::<usize>().ok());
        match row.map(|row| row.wrapping_sub(1)) {
            None if tag.starts_with(',') && (length == 0 || tag != ",1") => {
                is_continued = length > 0
            }
            Some(row) if is_continued && row < lines.len() => lines[row].1.push_str(values),
            Some(row) if row == lines.len() => lines.push((next.line, values.into())),
            _ => break,
        }
        length += 1;
    }
    let segment = |(line, text)| Segment::new(line, Body::Text(text)).placed(Place::Picked);
    let rows = Segments::of(lines.into_iter().map(segment).collect());
    (length > 0).then(|| Reading { length, items: block.read_within(rows, &block.options) })
}
