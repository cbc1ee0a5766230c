//! A list of rows on one line or in one pair of brackets.

use super::*;

const HEADER_NOTE: &str = "this may be the header that pandas writes; \
                           remove it, or write with index=False, header=False";
const AXIS_NOTE: &str = "this may only number the columns; if so, remove it";
const MARGIN_NOTE: &str =
    "the empty cells around this solution may be a margin; if so, remove them";

/// A list that is like the one before it, and plainly no other form. Most lines are such.
pub fn as_before(first: &Segment, block: &mut Block) -> Option<Reading> {
    require(block.kept.style == Style::List(0, 0))?;
    let List { values, is_marked, .. } = block.list(first)?;
    let is_remark =
        first.text().is_some_and(|text| text.starts_with('#') || prose::is_comment(text));
    require(
        *is_marked && block.kept.size == Some(values.len()) && rows::is_plain(values) && !is_remark,
    )?;
    item(values, 0..values.len(), &block.options).taking(1)
}

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let (list, text) = (block.list(first)?, first.text().unwrap_or(""));
    let (values, size) = (&list.values, block.size());
    let board = board(list, size)?;
    let is_figure = text.split_once('[').is_some_and(|(label, _)| label::names_a_figure(label));
    require(!is_figure || is_solution(values))?;
    // In `inf,3,0,2,4`, the one word stands where the lines around it have a row.
    let has_word = words::has_word(text) && words::split(text).count() == values.len() + 1;
    if has_word && list.loose != [0, 0] && size != Some(board.len()) {
        let next = block.get(1).filter(|next| !words::has_word(&next.to_string()));
        let width = size.or_else(|| Some(block.list(next.as_ref()?)?.values.len()));
        require(width != Some(values.len() + 1))?;
    }
    let is_first_line = first.place == Place::Alone && block.kept.count == 0;
    let note = is_first_line.then(|| doubt(text, values)).flatten().map(String::from);
    Item { note, ..item(values, board, &block.options) }.taking(1)
}

/// What else the first list of a file may be.
fn doubt(text: &str, values: &[u32]) -> Option<&'static str> {
    let is_csv = text.contains([',', '\t', ';']);
    if counts_up(values) && (is_csv || words::has_word(text)) {
        return Some(if is_csv && values[0] == 0 { HEADER_NOTE } else { AXIS_NOTE });
    }
    let is_filled = |row: &u32| *row != EMPTY;
    let inner = &values[values.iter().position(is_filled)?..=values.iter().rposition(is_filled)?];
    let has_margin =
        inner.len() < values.len() && is_like!(text, r"^[,;\t]|[,;\t]$") && is_solution(inner);
    has_margin.then_some(MARGIN_NOTE)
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
        .or_else(|| cuts(2).find(is_solved))
}

pub fn item(values: &[u32], board: Range<usize>, options: &ReadOptions) -> Item {
    let style = Style::List(board.start, values.len() - board.end);
    Item::of_list(values[board].to_vec(), style, options)
}
