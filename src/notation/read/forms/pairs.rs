//! Queens as pairs of a column and a row: `[(0, 1), (1, 3)]`, `[1/2, 2/4]`, or a pair to each line.

use super::*;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    if let Some(pairs) = first.text().filter(|_| first.is_enclosed()).and_then(joined) {
        return item(&pairs, block.kept.is_row_first, &block.options).taking(1);
    }
    let (is_nested, line) = (first.place == Place::Nested, first.lines[0]);
    let mut found = vec![(0, line, pair(first, block)?)];
    // A table of queens shows the row first.
    let is_picked = first.place == Place::Picked && block.table.is_some();
    let order = if is_picked { Some(true) } else { block.kept.is_row_first };
    let mut is_sure = matches!(first.place, Place::Nested | Place::Tuple) || order.is_some();
    is_sure |= block.kept.style == Style::Pairs || block.options.form == Some("pairs");
    // Once a line has several pairs and no list around them, each line is a board.
    let mut is_by_line = !is_nested && block.has_queens_by_line();
    // A few pairs show whether they are queens, or boards of two columns.
    for at in 1.. {
        let (_, latest, _) = found[found.len() - 1];
        let next = block.get(at).filter(|next| !is_by_line || next.lines[0] == line);
        let Some(next) = next.filter(|_| is_sure || at < 8) else { break };
        match pair(&next, block).filter(|_| next.place == first.place) {
            _ if next.is_transparent() || (next.is_blank() && is_nested) => continue,
            Some(pair) => found.push((at, next.lines[0], pair)),
            None => break,
        }
        is_by_line |= !is_nested && next.lines[0] == latest;
        is_sure = is_sure || found.iter().any(|(.., pair)| pair[0].max(pair[1]) > 2);
    }
    require(is_sure)?;
    found.retain(|&(_, its_line, _)| !is_by_line || its_line == line);
    let &(end, last_line, _) = found.last()?;
    let order = order.or_else(|| order_beside(end, last_line, block));
    let item = item(&Vec::from_iter(found.iter().map(|queen| queen.2)), order, &block.options);
    let style = if is_by_line { Style::QueensByLine } else { Style::Pairs };
    Item { style, ..item }.taking(end + 1)
}

/// The order that the pairs up to `end` have by labels such as `Row 2:`, or by a last remark.
fn order_beside(end: usize, last_line: u64, block: &mut Block) -> Option<bool> {
    if block.get(end.checked_sub(1)?)?.text().is_some_and(|it| is_like!(it, r"^Row \d+:$")) {
        return Some(true);
    }
    let after = (end + 1..end + 3).map_while(|at| block.get(at));
    names::is_row_first(after.take_while(|it| it.lines[0] == last_line).last()?.text()?)
}

fn pair(segment: &Segment, block: &Block) -> Option<[u32; 2]> {
    block.list(segment)?.values[..].try_into().ok().filter(|it: &[_; 2]| !it.contains(&EMPTY))
}

/// Prolog's `1/2, 2/4` or `1-2, 2-4`, MiniZinc's `1: 2, 2: 4`, or Essence's `1 --> 2, 2 --> 4`.
fn joined(text: &str) -> Option<Vec<[u32; 2]>> {
    let pairs = text.split(',').map(|pair| pair.split_once(['/', '-', ':', '=']));
    let number = |text: &str| text.rsplit('>').next()?.trim().parse().ok();
    pairs.map(|pair| Some([number(pair?.0)?, number(pair?.1)?])).collect()
}

/// Pairs begin with their column, unless a title, a header or the options say otherwise.
pub fn item(pairs: &[[u32; 2]], is_row_first: Option<bool>, options: &ReadOptions) -> Item {
    let is_column_first = !is_row_first.unwrap_or(options.by_row);
    let covered = |base| rows::covered_size(pairs, base).filter(|_| options.base != Some(1 - base));
    let Some(size) = options.size.or(covered(0)).or(covered(1)) else {
        return rows::size_unknown().into();
    };
    let base = options.base.unwrap_or((covered(1) == Some(size)).into());
    let turned = pairs.iter().map(|&[a, b]| if is_column_first { [b, a] } else { [a, b] });
    let board = rows::placed(size, turned.map(|pair| rows::square(pair, base, size)), options);
    Item { is_column_first, ..Item::of_board(board, Style::Other) }
}
