//! The header of a table: CSV, a sheet, Markdown, or a frame as pandas prints it.

use crate::notation::limits::MAX_MEMBERS;
use crate::notation::read::block::Block;
use crate::notation::read::fault::{Parsed, SyntaxError, quoted};
use crate::notation::read::reading::Reading;
use crate::notation::read::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::segment::{Body, Place, Segment};
use crate::notation::read::syntax::names::{self, INDEX_NAMES, PUZZLE_NAMES, are_counting};
use crate::notation::read::syntax::{prose, words};
use crate::notation::read::table::{Layout, Table};
use crate::notation::read::{ReadOptions, Setting, Take};

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let raw = block.raw(0).filter(|_| first.place == Place::Alone)?;
    let (text, delimiter, cells) = match &raw.body {
        Body::Cells(cells) => ("", '\t', cells.clone()),
        Body::Text(text)
            if !prose::is_comment(text)
                || text.starts_with(['#']) && text[1..].starts_with(words::DELIMITERS) =>
        {
            let is_framed = text.trim_start().starts_with('|');
            let delimiter = if is_framed { '|' } else { words::delimiter(text).unwrap_or(' ') };
            (text.as_str(), delimiter, words::cells(text, delimiter, MAX_MEMBERS))
        }
        _ => return None,
    };
    let mut names: Vec<_> = cells.iter().map(|name| words::unquoted(name).to_lowercase()).collect();
    if text.is_empty() {
        names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    }
    // With a size, `a1 b2 c3 d4` is chess squares.
    let may_be_squares =
        block.options.size.is_some() && delimiter == ' ' && !text.starts_with("  ");
    if names.len() < 2 || (may_be_squares && text.contains(|letter: char| letter.is_ascii_digit()))
    {
        return None;
    }
    let is_first = block.kept.count == 0 && block.table().is_none();
    let named = by_names(&names, delimiter, is_first || delimiter == '|', &block.options);
    let has_index = delimiter == ' ' && is_frame(text, &names, named.is_some(), block);
    let by_place = |first: usize| Ok(Layout::Columns((first..names.len()).collect()));
    let layout = match named {
        Some(layout) => layout,
        None if has_index => by_place(0),
        None => by_place(markdown_index(first, &names, block).filter(|_| delimiter == '|')?),
    };
    if matches!(layout, Ok(Layout::Queens(_))) {
        block.kept.is_row_first = Some(true);
    }
    block.set_table(Some(Table { line: first.last_line, delimiter, names, layout, has_index }));
    Some(Reading::layout(1))
}

/// What the names say, if they are names. pandas names its columns by bare numbers after a blank,
/// which is taken for a header only where `may_be_numbers`.
fn by_names(
    names: &[String],
    delimiter: char,
    may_be_numbers: bool,
    options: &ReadOptions,
) -> Option<Parsed<Layout>> {
    let is_pandas =
        may_be_numbers && names[0].is_empty() && (are_counting(&names[1..]) || names[1..] == ["0"]);
    let is_data = |name: &&String| name.len() > 1 || name.starts_with(|c: char| !c.is_alphabetic());
    let is_indexed = delimiter != ' ' && INDEX_NAMES.contains(&names[0].as_str());
    let is_numbered =
        is_pandas || (is_indexed && !names[0].is_empty() && are_counting(&names[1..]));
    if !is_numbered && names.iter().filter(is_data).any(|name| words::is_row(name)) {
        return None;
    }
    let has =
        |wanted: &dyn Fn(&str) -> bool| delimiter != ' ' && names.iter().any(|name| wanted(name));
    let is_wanted = |name: &str| match options.field.as_str() {
        "" => options.take == Take::Puzzles && PUZZLE_NAMES.contains(&name),
        field => field == name || field.split_once('.').is_some_and(|(first, _)| first == name),
    };
    // A lone `Q` is a square of a grid.
    let has_boards = has(&|name| name.len() > 1 && names::is_board_name(name));
    let has_only_names =
        names.len() > LEAST_LIKELY_SIZE && names[1..].iter().all(|name| name.len() > 1);
    let records = |are_records: bool| are_records.then_some(Ok(Layout::Records));
    records(has(&is_wanted))
        .or_else(|| columns(names, &options.field))
        .or_else(|| queens(names, delimiter))
        .or_else(|| records(has_boards || is_pandas))
        .or_else(|| {
            (is_indexed && has_only_names).then(|| Ok(Layout::Columns((1..names.len()).collect())))
        })
}

/// The series of names such as `c0`, `c1`, ... If there are two, `field` is the start of one.
fn columns(names: &[String], field: &str) -> Option<Parsed<Layout>> {
    let only = |keeps: &dyn Fn(usize) -> bool| {
        let kept =
            |(at, name): (usize, &String)| if keeps(at) { name.clone() } else { String::new() };
        names::numbered(&Vec::from_iter(names.iter().enumerate().map(kept)))
    };
    let Some(places) = only(&|at| names[at].starts_with(field)) else {
        let fault = SyntaxError::new(
            format!("a column named {}", quoted(field)),
            "none",
            "correct the name",
        );
        return names::numbered(names).map(|_| Err(fault));
    };
    Some(places.and_then(|places| {
        let taken: std::collections::HashSet<_> = places.iter().collect();
        match only(&|at| names[at].starts_with(field) && !taken.contains(&at)) {
            Some(Ok(others)) if others.len() == places.len() => {
                let found =
                    format!("{} and {}", quoted(&names[others[0]]), quoted(&names[places[0]]));
                let advice =
                    format!("give {} the start of the names that you mean", Setting::Field);
                Err(SyntaxError::new("one series of columns", found, advice))
            }
            _ => Ok(Layout::Columns(places)),
        }
    }))
}

/// The cells of a queen's row and column, if the names are those of a table of queens.
fn queens(names: &[String], delimiter: char) -> Option<Parsed<Layout>> {
    let axes = names::axes(names)?;
    let is_known = |at: usize| axes.contains(&at) || ["", "queen"].contains(&names[at].as_str());
    let Some(other) = (0..names.len()).find(|&at| !is_known(at)) else {
        return Some(Ok(Layout::Queens(axes)));
    };
    // Another cell may tell one board from the next. With spaces or letters, this may be no header.
    let is_header = delimiter != ' '
        && (names[axes[0]] == "row" || (names.len() == 3 && !names::is_board_name(&names[other])))
        && names.iter().all(|name| !name.contains(['(', ')']));
    let advice = "remove it, and put an empty line between boards";
    let found = format!("also {}", quoted(&names[other]));
    is_header.then(|| Err(SyntaxError::new("only a row and a column in the header", found, advice)))
}

/// Whether the line leaves room for an index, and the next line has one and then rows.
fn is_frame(text: &str, names: &[String], is_named: bool, block: &mut Block) -> bool {
    let are_words = names.len() >= LEAST_LIKELY_SIZE
        && names.iter().all(|name| name.starts_with(char::is_alphabetic));
    if !text.starts_with("  ") || !(is_named || are_words || are_counting(names)) {
        return false;
    }
    let Some(next) = block.raw(1) else { return false };
    let Body::Text(next) = &next.body else { return false };
    let cells = words::cells(next, ' ', names.len() + 2);
    // A title is words too, but does not line up with the board below it.
    let is_title = are_words && !is_named && !word_ends(text).eq(word_ends(next).skip(1));
    cells.len() == names.len() + 1
        && words::is_number(words::unquoted(&cells[0]))
        && (is_named || cells.iter().all(|cell| words::is_row(cell)))
        && !is_title
}

/// The column in which each word ends.
fn word_ends(line: &str) -> impl Iterator<Item = usize> {
    let neighbours = line.chars().zip(line.chars().skip(1).chain([' ']));
    neighbours.enumerate().filter(|(_, (a, b))| *a != ' ' && *b == ' ').map(|(at, _)| at)
}

/// How many cells of an index come before the board, if Markdown's rule shows this to be a header.
fn markdown_index(first: &Segment, names: &[String], block: &mut Block) -> Option<usize> {
    let index = usize::from(INDEX_NAMES.contains(&names[0].as_str()));
    let has_numbers = names[index..].iter().any(|name| words::is_number(name));
    let is_board = first.drawn().is_usual() || (has_numbers && !are_counting(&names[index..]));
    if is_board || names.len() - index < LEAST_LIKELY_SIZE || !first.text()?.contains('|') {
        return None;
    }
    let next = block.raw(1)?;
    next.text().filter(|next| prose::is_rule(next) && next.contains('|')).map(|_| index)
}
