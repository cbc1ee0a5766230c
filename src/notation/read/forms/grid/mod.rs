//! A picture of the board: N rows of N marks, with any frame, labels and spacing.
//!
//! `gather` finds the rows and `roles` says what each mark means. What is left here is the doubt
//! between a grid and lines such as `1 _ _ _` or `0 0 1 0`, which are lists as well.

mod gather;
mod roles;

use crate::notation::limits::MAX_GRID_SIZE;
use crate::notation::read::Setting;
use crate::notation::read::block::Block;
use crate::notation::read::fault::{Parsed, SyntaxError};
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, is_solution};
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::marks::{NUMBER, QUEENS, Row};
use gather::Grid;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    // Among presets, `_ 3 _ _` is one more, which spares a look at the N lines after it.
    let is_preset = |row: &Row| {
        row.is_list
            && row.count('_') > 0
            && row.count(NUMBER) + row.count('0') == 1
            && block.kept.size == Some(row.marks.len())
    };
    if block.kept.has_lists() && first.drawn().plain.as_ref().is_some_and(is_preset) {
        return None;
    }
    let mut grid = Grid::at(0, block)?;
    let board = is_grid(&grid, block)?.and_then(|()| check_shape(&grid, block));
    if board.is_err() {
        grid.take_ragged_rows(block);
    }
    let board = board.and_then(|()| roles::board(&grid, &block.options));
    Some(Item::of_board(board, Style::Grid).taking(grid.end))
}

/// The width of the grid that begins `at` places ahead, if one does.
pub fn width_at(at: usize, block: &mut Block) -> Option<usize> {
    let grid = Grid::at(at, block)?;
    let is_meant = grid.is_whole() || !grid.rows().all(|row| row.is_list);
    is_grid(&grid, block).filter(|_| is_meant).map(|_| grid.width)
}

/// None if the lines are lists, decoration or words. A fault if they may as well be lists.
fn is_grid(grid: &Grid, block: &Block) -> Option<Parsed<()>> {
    let (options, kept) = (&block.options, &block.kept);
    let (width, height, is_whole) = (grid.width, grid.rows().count(), grid.is_whole());
    let counts = grid.counts();
    let count =
        |wanted: char| counts.iter().find(|(mark, _)| *mark == wanted).map_or(0, |found| found.1);
    let is_usual = kept.style == Style::Grid && kept.size == Some(width);
    let sure = |is_grid: bool| is_grid.then_some(Ok(()));

    if grid.rows().all(|row| row.filler().is_some()) {
        let has_bars = grid.rows().all(|row| row.has_bars);
        let is_drawn = count(' ') == 0 || has_bars;
        let is_too_wide = width > MAX_GRID_SIZE as usize && height > 1;
        return sure(
            ((is_whole && (width > 1 || has_bars)) || is_too_wide)
                && is_drawn
                && roles::are_known(&counts, options),
        );
    }
    if !roles::are_known(&counts, options) {
        // Marks of the user's own are told from words by being few, and by filling a block.
        let has_queen =
            counts.iter().any(|&(mark, _)| QUEENS.contains(mark) && !mark.is_ascii_digit());
        let is_word = grid.rows().all(|row| row.is_compact) && grid.repeats_one_line();
        let is_block =
            height > 2 || is_usual || (has_queen && grid.rows().all(|row| !row.is_compact));
        return sure(width >= LEAST_LIKELY_SIZE && counts.len() <= 3 && is_block && !is_word);
    }
    let is_number = counts.iter().all(|(mark, _)| mark.is_ascii_digit())
        && grid.rows().all(|row| row.is_compact);
    if is_number && (width < 3 || (!is_whole && (height == 1 || width < LEAST_LIKELY_SIZE))) {
        return None;
    }
    if count(NUMBER) > 0 && count('Q') == 0 && !is_whole {
        return None;
    }
    let is_given = counts
        .iter()
        .any(|&(mark, _)| options.queen.contains(mark) || options.blocked.contains(mark));
    if options.form == Some("grid") || is_given || !grid.rows().all(|row| row.is_list) {
        return sure(true);
    }

    // Each line is a list too. A few lines are a grid cut short, unless something says otherwise.
    let is_told = options.base.is_some() || kept.has_lists() || block.is_line_by_line();
    let is_cut = !is_told && (height > 1 || kept.style == Style::Grid) && !grid.is_labelled;
    let (zeros, ones, squares) = (count('0'), count('1'), width * height);
    let is_solved = || is_whole && grid.lone_marks().is_some_and(|columns| is_solution(&columns));
    if zeros + ones == squares {
        sure(width > 2 && (is_whole || is_cut))
    } else if zeros + ones + count(NUMBER) == 0 {
        let is_blank = counts.len() == 1;
        sure(if is_blank && count('_') > 0 { is_whole && is_usual } else { is_whole || is_cut })
    } else if 2 * zeros > squares && ones + count(NUMBER) + count('_') + count('.') == 0 {
        sure(is_whole || is_cut)
    } else if is_solved() && (count(NUMBER) == 0 || options.base.is_none()) {
        sure(true)
    } else if zeros + count(NUMBER) > 0
        || counts.len() > 2
        || width < LEAST_LIKELY_SIZE
        || is_told
        || grid.repeats_one_line()
    {
        None
    } else if count('_') == 0 && (ones == height && (is_whole || is_cut)) || (is_usual && is_whole)
    {
        sure(true)
    } else {
        let advice = format!("use {} or {}", Setting::Form("grid"), Setting::Form("rows"));
        let found = "lines that are both lists and the rows of a grid";
        is_whole.then(|| Err(SyntaxError::new("one form", found, advice)))
    }
}

fn check_shape(grid: &Grid, block: &mut Block) -> Parsed<()> {
    let (width, height) = (grid.width, grid.rows().count());
    if width > MAX_GRID_SIZE as usize {
        let expected = format!("a grid of at most {MAX_GRID_SIZE} columns");
        return Err(SyntaxError::new(expected, "more", "write a larger board as a list of rows"));
    }
    if grid.has_unmarked_squares(block) {
        let advice = "write . for each empty square";
        return Err(SyntaxError::new("a mark for every square", "a queen among spaces", advice));
    }
    let expected = || format!("{width} rows of {width} squares");
    if height != width {
        let or_lists = format!(", or if each line is a board, use {}", Setting::Form("rows"));
        let or_lists = if grid.rows().all(|row| row.is_list) { or_lists.as_str() } else { "" };
        return Err(SyntaxError::new(
            expected(),
            height,
            format!("make the grid square{or_lists}"),
        ));
    }
    if grid.has_doubtful_rules(block) {
        let advice = "put an empty line between boards, and draw no rule that looks like a row";
        return Err(SyntaxError::new(expected(), "more", advice));
    }
    Ok(())
}
