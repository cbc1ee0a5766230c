//! Queens as pairs of a column and a row: `[(0, 1), (1, 3)]`, `[1/2, 2/4]`, or a pair to each line.

use crate::board::EMPTY;
use crate::notation::read::block::{Block, is_transparent};
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::segment::{Place, Segment};

/// So many pairs show whether they are queens, or boards of two columns.
const SAMPLE: usize = 8;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    if let Some(pairs) = first.text().filter(|_| first.is_enclosed()).and_then(joined) {
        return Some(Item::of_pairs(&pairs, Style::Other, block).taking(1));
    }
    pair(first, block)?;
    let is_sure = matches!(first.place, Place::Nested | Place::Tuple)
        || block.kept.is_row_first.is_some()
        || block.options.form == Some("pairs");
    if !is_sure {
        let sample = gather(first, SAMPLE, block);
        if sample.len() < 2 || sample.iter().all(|found| found.pair[0].max(found.pair[1]) <= 2) {
            return None;
        }
    }
    let mut queens = gather(first, usize::MAX, block);
    // Once a line has several pairs and no list around them, each line is a board.
    let is_by_line = first.place != Place::Nested
        && (block.kept.style == Style::QueensByLine && block.kept.is_after_board
            || block.is_line_by_line()
            || queens.windows(2).any(|two| two[0].line == two[1].line));
    if is_by_line {
        queens.retain(|queen| queen.line == first.line);
    }
    let style = if is_by_line { Style::QueensByLine } else { Style::Gathered };
    let pairs: Vec<_> = queens.iter().map(|queen| queen.pair).collect();
    Some(Item::of_pairs(&pairs, style, block).taking(queens.last()?.at + 1))
}

struct Queen {
    at: usize,
    line: u64,
    pair: [u32; 2],
}

/// The pairs ahead that stand as `first` does, up to the end of the first line with several.
fn gather(first: &Segment, most: usize, block: &mut Block) -> Vec<Queen> {
    let (mut queens, mut last_line) = (Vec::<Queen>::new(), u64::MAX);
    if first.place != Place::Nested
        && block.kept.style == Style::QueensByLine
        && block.kept.is_after_board
    {
        last_line = first.line;
    }
    for at in 0.. {
        let Some(next) = block.get(at).filter(|next| queens.len() < most && next.line <= last_line)
        else {
            break;
        };
        if is_transparent(&next) || (next.is_blank() && first.place == Place::Nested) {
            continue;
        }
        let Some(pair) = pair(&next, block).filter(|_| next.place == first.place) else { break };
        if first.place != Place::Nested && queens.last().is_some_and(|last| last.line == next.line)
        {
            last_line = next.line;
        }
        queens.push(Queen { at, line: next.line, pair });
    }
    queens
}

fn pair(segment: &Segment, block: &Block) -> Option<[u32; 2]> {
    // A look at the length spares longer lists a second parsing.
    segment.text().map_or(Some(()), |text| (text.len() < 64).then_some(()))?;
    let pair: [u32; 2] = block.list(segment)?.ok()?.values.try_into().ok()?;
    (!pair.contains(&EMPTY)).then_some(pair)
}

/// Reads Prolog's `1/2, 2/4` or `1-2, 2-4`, MiniZinc's `1: 2, 2: 4`, or Essence's `1 --> 2, 2 --> 4`.
fn joined(text: &str) -> Option<Vec<[u32; 2]>> {
    let pair = |word: &str| {
        let (first, second) = word.split_once(['/', '-', ':', '='])?;
        let second = second.rsplit('>').next()?;
        Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
    };
    text.split(',').map(pair).collect()
}
