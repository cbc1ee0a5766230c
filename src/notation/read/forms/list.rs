//! A list of rows on one line or in one pair of brackets.

use super::*;

/// A list that is plainly no other form.
pub fn plain(first: &Segment, block: &mut Block) -> Option<Reading> {
    let List { values, is_marked, .. } = block.list(first)?;
    require(*is_marked && rows::is_plain(values))?;
    item(values, 0..values.len(), &block.options).taking(1)
}

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let (list, text) = (block.list(first)?, first.text().unwrap_or(""));
    let (values, size) = (&list.values, block.size());
    let board = board(list, size)?;
    let is_figure = text.split_once('[').is_some_and(|(label, _)| label::names_figures(label));
    require(!is_figure || is_solution(values))?;
    // In `inf,3,0,2,4`, the one word stands where the lines around it have a row.
    let has_word = words::has_word(text) && words::split(text).count() == values.len() + 1;
    if has_word && list.loose != [0, 0] && size != Some(board.len()) {
        let next = block.get(1).filter(|next| !words::has_word(&next.to_string()));
        let width = size.or_else(|| Some(block.list(next.as_ref()?)?.values.len()));
        require(width != Some(values.len() + 1))?;
    }
    let note = doubt::of_list(&values[board.clone()], first, block);
    Item { note, ..item(values, board, &block.options) }.taking(1)
}

/// Which values are the board, among boards of `size`.
fn board(list: &List, size: Option<usize>) -> Option<Range<usize>> {
    let (length, [left, right]) = (list.values.len(), list.loose);
    let cuts = |right| lists::cuts(length, [left, right]);
    let is_usual = |cut: &Range<usize>| size == Some(cut.len());
    let is_solved = |cut: &Range<usize>| is_solution(&list.values[cut.clone()]);
    let is_set_apart = |cut: &Range<usize>| list.is_marked || (cut.start == 0 && cut.end < length);
    let names_each_row =
        |cut: &Range<usize>| is_set_apart(cut) && is_full(&list.values[cut.clone()]);
    let best = cuts(right).find(|cut| is_usual(cut) && (cut.len() == length || is_solved(cut)));
    best.or_else(|| cuts(right).find(is_solved))
        .or_else(|| cuts(right).find(is_usual))
        .or_else(|| cuts(right).find(names_each_row))
        .or(list.is_marked.then_some(0..length))
        // After a name, as in `run,1,3,0,2,28`, a solution may have figures at a closed end too.
        .or_else(|| cuts(2).find(|cut| is_solved(cut) && !list.values[cut.end..].contains(&EMPTY)))
}

pub fn item(values: &[u32], board: Range<usize>, options: &ReadOptions) -> Item {
    let style = Style::List(board.start, values.len() - board.end);
    Item::of_list(values[board].to_vec(), style, options)
}
