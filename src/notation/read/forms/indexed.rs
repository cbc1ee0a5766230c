//! Lists with an index before them or figures after them, and no header or wider gap to say so:
//! `1 1 3 0 2`, `2 2 0 3 1`. Only several lines together show it.

use super::*;

/// How many lists are compared.
const SAMPLE: usize = 4;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let List { values, loose, is_marked } = block.list(first)?;
    let (length, options) = (values.len(), block.options);
    let cut = |board| list::item(values, board, &options);
    match (block.kept.style, block.kept.size) {
        _ if options.form.is_some() => return cut(1..length).taking(1),
        (Style::List(left, right), Some(size))
            if length > size && length == left + size + right =>
        {
            return cut(left..left + size).taking(1);
        }
        _ => require(block.size() != Some(length) && length > LEAST_LIKELY_SIZE)?,
    }
    let lines = sample(length, block);
    // The size before a solution makes a list that names each row once too.
    let may_have_size = |values: &[u32]| values[0] as usize + 1 == length && !is_solution(values);
    require(lines.len() > 1 || block.kept.doubted_length == Some(length))?;
    require(lines.iter().any(|values| !is_full(values) || may_have_size(values)))?;
    let counts = lines.len() > 1 && lines.is_sorted_by(|a, b| a[0].checked_add(1) == Some(b[0]));
    let has_gap = counts && *is_marked && loose[0] == 1;
    let Some(board) = shared_cut(first, &lines, counts).or(has_gap.then_some(1..length)) else {
        // Presets and wrong boards do not show where they begin.
        require(counts && lines.len() > 2)?;
        let item = list::read(first, block)?.items.pop()?;
        let note =
            format!("the first column may be the index; to drop it, use {}", Form("indexed"));
        return Item { note: (item.style == Style::List(0, 0)).then_some(note), ..item }.taking(1);
    };
    let (as_rows, size, has_index) = (Form("rows"), board.len(), board.start > 0);
    if board.start <= loose[0] && length - board.end <= loose[1] {
        cut(board).taking(1)
    } else if (has_index && counts) || lines.iter().all(|values| !fits(values)) {
        let end = if has_index { "first column may be the index" } else { "last may be a score" };
        let note = format!("the {end}, and is left out; to keep it, use {as_rows}");
        Item { note: Some(note), ..cut(board) }.taking(1)
    } else {
        require(options.base != Some(1))?;
        block.kept.doubted_length = Some(length);
        let found = format!("{length} values, of which {size} are a solution in each line");
        let advice = "put each board in brackets, or if all the values are rows, use";
        fault!("only a board", found, "{advice} {as_rows}").taking(1)
    }
}

/// The values of this line and of the next few lists, while they have its length.
fn sample(length: usize, block: &mut Block) -> Vec<Vec<u32>> {
    let values = |at| block.get(at).map(|next| block.list(&next).map(|list| list.values.clone()));
    let lists = (0..3 * SAMPLE).map_while(values).flatten();
    let lists = lists.filter(|values| values.len() >= LEAST_LIKELY_SIZE);
    lists.take_while(|values| values.len() == length).take(SAMPLE).collect()
}

/// The values that are a solution in each line, or name each row once after an index that `counts`.
fn shared_cut(first: &Segment, lines: &[Vec<u32>], counts: bool) -> Option<Range<usize>> {
    // Before the board stands a bullet, a number and a dash, or a number. After it stand numbers,
    // or a dash before a word.
    let most_before = match lines[0][..] {
        [EMPTY, ..] => is_like!(first.to_string(), "^[-*] ").into(),
        [_, EMPTY, ..] => 2,
        _ => 1,
    };
    let has_dash = is_like!(first.to_string(), " - +[A-Za-z]{2}");
    lists::cuts(lines[0].len(), [most_before, 2]).skip(1).find(|cut| {
        let is_board = if cut.start > 0 && counts { is_full } else { is_solution };
        let has_figures = |line: &[u32]| has_dash || !line[cut.end..].contains(&EMPTY);
        lines.iter().all(|line| is_board(&line[cut.clone()]) && has_figures(line))
    })
}
