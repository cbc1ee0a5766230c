//! What holds no board by its very syntax: gaps, brackets, labels, comments and rules.

use super::*;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    match &first.body {
        Body::Broken(fault) => return fault.clone().taking(1),
        // An empty line ends a table that only spaces lay out.
        Body::Gap if block.table.is_some() && block.input.delimiter.is_none() => {
            block.set_table(None)
        }
        _ => require(first.is_layout() && (first.place != Place::Alone || first.text().is_none()))?,
    }
    Some(Reading::LAYOUT)
}

/// `#2: 1 3 0 2` was made a comment if the boards around it have no `#`. As that is a guess, it
/// is counted among the skipped lines.
pub fn struck_out(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text =
        first.open_text().filter(|text| text.starts_with('#') && !block.kept.has_hash_labels)?;
    require(is_like!(text, r"^#\d+[.:)](\s|$)"))?;
    let mut is_on = |at: usize, line: u64| block.get(at).is_some_and(|it| it.lines[0] == line);
    let length = (0..).take_while(|&at| is_on(at, first.lines[0])).count();
    let has_more = is_on(length + 1, first.lines[0] + 1);
    let is_before_others = block.get(length).is_some_and(|next| {
        let text = next.text().unwrap_or("");
        is_like!(text, r"^\d+[.:)](\s|$)") && (has_more || text.contains(' '))
    });
    let is_after_others = block.kept.count > 0 && !is_like!(text, r"^#[01]\D");
    block.kept.has_hash_labels = !is_before_others && !is_after_others;
    require(!block.kept.has_hash_labels)?;
    Item { lines: [0; 2], ..Item::of_text(first) }.taking(length)
}

/// `#7 1 3 0 2` is a numbered board, and `#1 3 0 2` is one that was made a comment.
pub fn comment(first: &Segment, block: &mut Block) -> Option<Reading> {
    let numbers = |line: &Segment| {
        let text = line.text()?.strip_prefix('#').filter(|it| !it.starts_with(' '))?;
        let numbers = Vec::from_iter(words::split(text).map_while(|word| word.parse::<u32>().ok()));
        Some(numbers).filter(|numbers| numbers.len() > LEAST_LIKELY_SIZE)
    };
    let is_numbered = match (numbers(first), block.size()) {
        (None, _) => !prose::is_comment(first.open_text()?),
        (Some(all), Some(size)) => (size + 1..size + 3).contains(&all.len()),
        (Some(all), None) => {
            let mut ahead = (1..8).map_while(|at| block.get(at)).filter_map(|next| numbers(&next));
            (is_full(&all[1..]) && !is_full(&all))
                || ahead.any(|it| it[0].wrapping_sub(all[0]) == 1)
        }
    };
    (!is_numbered).then_some(Reading::LAYOUT)
}

/// A line that is only drawn, or only empty cells.
pub fn rule(first: &Segment, block: &mut Block) -> Option<Reading> {
    let (text, filler) = (first.open_text()?, first.unlabelled().and_then(|row| row.filler()));
    require(prose::is_rule(text) || (filler.is_some() && !is_empty_board(first, block)))?;
    let is_lost = filler == Some(' ') && !text.contains('|') && is_between_lists(block);
    // In a sheet, an empty line has empty cells too.
    if is_lost && !matches!(block.raw(0)?.body, Body::Cells(_)) {
        let advice = "write _ in each if this is an empty board, or else remove the line";
        return fault!("a board", "only empty cells", "{advice}").taking(1);
    }
    let is_border = (block.kept.is_after_board && block.kept.style == Style::Grid)
        || block.input.delimiter.is_some()
        || block.get(1).is_some_and(|next| next.is_drawn());
    let may_be_an_answer = block.is_line_by_line() && filler.is_some_and(|it| !"-= ".contains(it));
    let is_text = is_lost || may_be_an_answer || (block.options.is_strict && !is_border);
    if is_text { Item::of_text(first).taking(1) } else { Some(Reading::LAYOUT) }
}

/// Whether `- - - -` or `* * * *` is as wide as the boards around it, and so is one of them.
fn is_empty_board(first: &Segment, block: &mut Block) -> bool {
    let next = block.contents(1).next();
    let width = |line: &Segment| Some(block.list(line)?.values.len());
    let likely = width(next.as_ref().map_or(first, |(_, next)| next));
    let size = block.size().or(likely.filter(|&size| size >= LEAST_LIKELY_SIZE));
    let is_spaced = first.text().and_then(words::delimiter).is_none();
    is_spaced && block.kept.style != Style::Grid && size.is_some() && size == width(first)
}

/// Whether a list or a header stands before the first line, and a list after it.
fn is_between_lists(block: &mut Block) -> bool {
    let is_after = block.table.is_some() || (block.kept.is_after_board && block.kept.has_lists());
    let next = block.get(1).filter(|next| is_after && block.list(next).is_some());
    next.is_some_and(|it| {
        it.unlabelled().is_none_or(|row| row.is_list && row.filler() != Some(' '))
    })
}
