//! Gathers lines into grids.
//!
//! One line often cannot say what it is. `_ _ _ _` is an empty preset or an empty row, `1 0 0 0` is
//! a board or a row of a matrix, and `----` is a row or a rule. So such lines wait here until there
//! are as many as they are wide, or something else comes.

use super::grid_row::{BLOCKED, BLOCKED_QUEEN, QUEEN, Row, UNSURE};
use super::rows;
use crate::board::{Preset, Square};
use crate::notation::limits::MAX_GRID_SIZE;
use crate::notation::read::ReadOptions;
use crate::notation::read::fault::{Fault, Parsed};
use crate::notation::read::found::Found;

#[derive(Default)]
pub struct Grid {
    rows: Vec<Row>,
    /// A line like `0 1 2 3`: the axis of a grid if one follows, and otherwise a bad board.
    axis: Option<(u64, Vec<u32>)>,
    /// The size of the board before, if it was a grid with numbers around it.
    numbered_size: Option<usize>,
    /// Whether there has been a grid.
    follows_a_grid: bool,
    /// The empty lines among the rows so far.
    gaps: usize,
}

impl Grid {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.axis.is_none()
    }

    pub fn push(&mut self, row: Row, found: &mut Found) {
        let width = row.marks.len();
        if let Some(filler) = row.filler {
            let is_foreign = |other: &Row| other.marks.len() != width || !other.goes_with(filler);
            let sure = self.rows.iter().find(|other| other.filler.is_none());
            if sure.is_some_and(is_foreign) || width > MAX_GRID_SIZE as usize {
                return;
            }
        } else if self.rows.iter().all(|other| other.filler.is_some()) {
            self.rows.retain(|other| other.filler.is_some_and(|filler| row.goes_with(filler)));
        }
        if self.rows.first().is_some_and(|first| first.marks.len() != width) {
            self.flush(found);
        }
        if width == 1 {
            // Only the next line shows whether this is a whole board, or a row drawn with spaces.
            return self.rows.push(row);
        }
        if self.rows.len() == width {
            // The first line was held in doubt. A further queen shows that it was a rule.
            if row.has_queen() { drop(self.rows.remove(0)) } else { self.flush(found) }
        }
        self.rows.push(row);
        let is_in_doubt =
            |rows: &[Row]| rows[0].filler.is_some() && rows[1..].iter().all(Row::has_queen);
        if width > MAX_GRID_SIZE as usize || (self.rows.len() == width && !is_in_doubt(&self.rows))
        {
            self.flush(found);
        }
    }

    /// Takes a list that counts up, which may number the columns of a grid.
    pub fn push_axis(&mut self, line: u64, list: Vec<u32>, found: &mut Found) {
        self.flush(found);
        if self.numbered_size != Some(list.len()) {
            self.axis = Some((line, list));
        }
    }

    /// An empty line ends a grid, unless one has followed every row.
    pub fn push_gap(&mut self, found: &mut Found) {
        self.gaps += 1;
        let may_go_on = |first: &Row| first.filler.is_none() && first.marks.len() > 2;
        if self.gaps != self.rows.len() || !may_go_on(&self.rows[0]) {
            self.flush(found);
        }
    }

    /// Decides what the waiting lines are.
    pub fn flush(&mut self, found: &mut Found) {
        let (rows, mut axis) = (std::mem::take(&mut self.rows), self.axis.take());
        self.gaps = 0;
        let width = rows.first().map_or(0, |row| row.marks.len());
        let is_whole = rows.len() == width;
        let is_decoration = |row: &Row| row.filler.is_some_and(|mark| mark == b' ' || !is_whole);
        let is_grid = !rows.iter().all(is_decoration) && !self.are_lists(&rows, found);
        let own_axis = axis.take_if(|(_, list)| is_grid && list.len() == width);
        if let Some((line, list)) = axis {
            found.push_list(line, list);
        }
        if is_grid {
            self.follows_a_grid = true;
            found.blank_lines.clear();
            self.numbered_size = (own_axis.is_some() || rows[0].labelled).then_some(width);
            found.push(rows[0].line, board(&rows, &found.options));
        } else {
            let lists = rows.into_iter().filter_map(|row| Some((row.line, row.list?)));
            lists.for_each(|(line, list)| found.push_list(line, list));
        }
    }

    /// Whether each line is a board of its own.
    fn are_lists(&self, rows: &[Row], found: &Found) -> bool {
        let width = rows[0].marks.len();
        let is_binary = rows.iter().all(|row| row.marks.iter().all(u8::is_ascii_digit));
        if !rows.iter().all(|row| row.list.is_some() || row.filler.is_some()) {
            return false;
        }
        if rows.iter().any(Row::favours_a_list) || (is_binary && width <= 2) {
            return true;
        }
        // A few lines are a grid cut short, unless something says otherwise.
        let is_alone = rows.iter().filter(|row| row.filler.is_none()).count() == 1;
        let is_told = found.options.base.is_some() || found.has_lists;
        rows.len() != width && (is_told || (is_alone && !self.follows_a_grid))
    }
}

fn board(rows: &[Row], options: &ReadOptions) -> Parsed<Preset> {
    let size = rows[0].marks.len();
    if size > MAX_GRID_SIZE as usize {
        let expected = format!("a grid of at most {MAX_GRID_SIZE} columns");
        return Err(Fault::new(expected, "more", "write a larger board as a list of rows"));
    }
    if size == 1 && (rows.len() > 1 || rows[0].is_adrift) {
        let advice = "write . for each empty square";
        return Err(Fault::new("a mark for every square", "a queen among spaces", advice));
    }
    if rows.len() != size {
        let advice = match rows.iter().all(|row| row.list.is_some()) {
            true => "make the grid square, or if each line is a board, pass --base 0 or --base 1",
            false => "make the grid square",
        };
        return Err(Fault::new(format!("{size} rows of {size} squares"), rows.len(), advice));
    }
    let queen = queen_mark(rows)?;
    let mut preset = rows::empty(size as u32, options)?;
    for (row, marks) in (0..).zip(rows.iter().map(|row| &row.marks)) {
        for (column, &mark) in (0..).zip(marks) {
            if mark == queen || mark == BLOCKED_QUEEN {
                preset.place(Square::new(column, row))?;
            }
            if mark == BLOCKED || mark == BLOCKED_QUEEN {
                preset.block(Square::new(column, row))?;
            }
        }
    }
    Ok(preset)
}

/// Which mark is the queen. Beside a `Q` an `x` is an empty square, and beside dots it is a queen.
fn queen_mark(rows: &[Row]) -> Parsed<u8> {
    let mut counts = [0usize; 256];
    rows.iter().flat_map(|row| &row.marks).for_each(|&mark| counts[usize::from(mark)] += 1);
    let used = |marks: &[u8]| -> Vec<u8> {
        marks.iter().copied().filter(|&mark| counts[usize::from(mark)] > 0).collect()
    };
    let has_blanks = !used(b" ._-0").is_empty();
    match (&used(b"Q1")[..], &used(UNSURE)[..], has_blanks) {
        ([], [], _) | ([], [_], false) => Ok(QUEEN),
        (&[queen], [], _) | (&[queen], [_], false) | ([], &[queen], true) => Ok(queen),
        ([], &[a, b], false) => {
            Ok(if counts[usize::from(a)] < counts[usize::from(b)] { a } else { b })
        }
        (sure, unsure, _) => {
            let marks: Vec<_> =
                sure.iter().chain(unsure).map(|&m| char::from(m).to_string()).collect();
            let advice = "write Q for a queen, # for a blocked square and . for any other";
            Err(Fault::new("one mark for queens", marks.join(" and "), advice))
        }
    }
}
