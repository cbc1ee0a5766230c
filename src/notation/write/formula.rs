//! A board as a formula, for other solvers and for proofs. No search shares any of this code.
//!
//! There is a variable for each queen of the preset, and for each *open* square: one that is not
//! blocked, not on an excluded diagonal, and on no line with a queen of the preset. The rules are:
//!
//! 1. Each column and each row has exactly one queen.
//! 2. Each diagonal has at most one.
//! 3. The queens of the preset are on the board.
//! 4. None of them is on a blocked square or an excluded diagonal.

use crate::board::{Diagonal, Preset, Square};
use crate::error::{Error, Result};

/// The formula of an empty board of this size has 100 million variables, and takes 6 GB.
const MAX_EMPTY_COLUMNS: usize = 10_000;

/// A line of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Line {
    Column(u32),
    Row(u32),
    Diagonal(Diagonal),
}

/// The variables of a board, by line.
pub(crate) struct Formula {
    size: u32,
    /// The queens of the preset, and each once more for each of her lines. Both are in order.
    queens: Vec<Square>,
    queens_by_line: Vec<(Line, Square)>,
    blocked: Vec<Square>,
    excluded: Vec<Diagonal>,
    /// For each line, whether it is excluded or has a queen, and whether it has an open square.
    is_closed: Vec<bool>,
    has_open: Vec<bool>,
    empty_columns: Vec<u32>,
    empty_rows: Vec<u32>,
    open_squares: usize,
}

impl Formula {
    /// Refuses a board whose formula would be too large.
    pub(crate) fn admit(preset: &Preset) -> Result<()> {
        let empty = preset.size() as usize + preset.surplus().len() - preset.queens().count();
        if empty <= MAX_EMPTY_COLUMNS {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "a formula is for boards with up to {MAX_EMPTY_COLUMNS} empty columns, found {empty}"
        )))
    }

    /// States a board that was admitted. `proceed` is asked often whether to go on.
    pub(crate) fn of<E>(preset: &Preset, proceed: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let size = preset.size();
        let queens = in_order(preset.queens());
        let on_lines = |&queen| lines_through(queen, size).map(|line| (line, queen));
        let queens_by_line = in_order(queens.iter().flat_map(on_lines));
        let excluded = in_order(preset.excluded().iter().copied());

        let mut is_closed = vec![false; 6 * size as usize];
        let held = queens_by_line.iter().map(|&(line, _)| line);
        for line in held.chain(excluded.iter().map(|&diagonal| Line::Diagonal(diagonal))) {
            is_closed[index(line, size)] = true;
        }
        let empty = |family: fn(u32) -> Line| {
            (0..size).filter(|&number| !is_closed[index(family(number), size)]).collect()
        };
        let (empty_columns, empty_rows) = (empty(Line::Column), empty(Line::Row));
        let mut formula = Self {
            size,
            queens,
            queens_by_line,
            blocked: in_order(preset.blocked().iter().copied()),
            excluded,
            has_open: is_closed.iter().map(|is_closed| !is_closed).collect(),
            is_closed,
            empty_columns,
            empty_rows,
            open_squares: 0,
        };

        let (mut has_open, mut open_squares) = (vec![false; 6 * size as usize], 0);
        for &column in &formula.empty_columns {
            proceed()?;
            for square in formula.open(Line::Column(column)) {
                lines_through(square, size).iter().for_each(|&at| has_open[index(at, size)] = true);
                open_squares += 1;
            }
        }
        (formula.has_open, formula.open_squares) = (has_open, open_squares);
        Ok(formula)
    }

    pub(crate) fn size(&self) -> u32 {
        self.size
    }

    pub(super) fn variable_count(&self) -> usize {
        self.queens.len() + self.open_squares
    }

    /// The lines of rules 1 and 2, in the order of their constraints. Diagonals without a variable
    /// are left out.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> {
        let numbers = 0..2 * self.size - 1;
        let diagonals = numbers.clone().map(Diagonal::Rising).chain(numbers.map(Diagonal::Falling));
        let has_variable = |&line: &Line| self.has_open(line) || self.held(line).next().is_some();
        let straight = (0..self.size).map(Line::Column).chain((0..self.size).map(Line::Row));
        straight.chain(diagonals.map(Line::Diagonal).filter(has_variable))
    }

    /// The squares of a line that have variables.
    pub(crate) fn variables(&self, line: Line) -> impl Iterator<Item = Square> {
        self.held(line).chain(self.open(line))
    }

    /// The queens of rule 3.
    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The queens that break rule 4.
    pub(super) fn forbidden(&self) -> impl Iterator<Item = Square> {
        let is_excluded = |diagonal: &Diagonal| self.excluded.binary_search(diagonal).is_ok();
        self.queens.iter().copied().filter(move |queen| {
            self.is_blocked(*queen) || queen.diagonals(self.size).iter().any(is_excluded)
        })
    }

    pub(crate) fn has_open(&self, line: Line) -> bool {
        self.has_open[index(line, self.size)]
    }

    /// The queens of the preset on a line.
    fn held(&self, line: Line) -> impl Iterator<Item = Square> {
        let first = self.queens_by_line.partition_point(|&(other, _)| other < line);
        self.queens_by_line[first..].iter().take_while(move |at| at.0 == line).map(|at| at.1)
    }

    /// The open squares of a line.
    fn open(&self, line: Line) -> impl Iterator<Item = Square> {
        let crossings = match line {
            _ if !self.has_open(line) => &[][..],
            Line::Column(_) => &self.empty_rows,
            _ => &self.empty_columns,
        };
        let last = self.size - 1;
        let squares = crossings.iter().map(move |&at| match line {
            Line::Column(column) => Square::new(column, at),
            Line::Row(row) => Square::new(at, row),
            Line::Diagonal(Diagonal::Rising(sum)) => Square::new(at, sum.wrapping_sub(at)),
            Line::Diagonal(Diagonal::Falling(n)) => Square::new(at, (n + at).wrapping_sub(last)),
        });
        squares.filter(move |&square| square.row <= last && self.is_open(square))
    }

    fn is_open(&self, square: Square) -> bool {
        let is_closed = |line| self.is_closed[index(line, self.size)];
        !lines_through(square, self.size).into_iter().any(is_closed) && !self.is_blocked(square)
    }

    fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }
}

#[inline]
fn lines_through(square: Square, size: u32) -> [Line; 4] {
    let [rising, falling] = square.diagonals(size).map(Line::Diagonal);
    [Line::Column(square.column), Line::Row(square.row), rising, falling]
}

#[inline]
fn index(line: Line, size: u32) -> usize {
    (match line {
        Line::Column(column) => column,
        Line::Row(row) => size + row,
        Line::Diagonal(Diagonal::Rising(number)) => 2 * size + number,
        Line::Diagonal(Diagonal::Falling(number)) => 4 * size + number,
    }) as usize
}

fn in_order<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
