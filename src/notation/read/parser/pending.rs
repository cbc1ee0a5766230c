//! Boards that span several lines, while they are being gathered. At most one kind waits at a time.

use crate::board::EMPTY;
use crate::notation::read::fault::Fault;
use crate::notation::read::forms::grid::Grid;
use crate::notation::read::forms::grid_row::Row;
use crate::notation::read::forms::instance::{Instance, Key};
use crate::notation::read::forms::list;
use crate::notation::read::forms::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::found::Found;

/// So many lines that could each be a board of one square are that, and wait no longer.
const MAX_UNIT_BOARDS: usize = 100_000;

#[derive(Default)]
pub(super) struct Pending {
    grid: Grid,
    pub instance: Option<Box<Instance>>,
    /// Lone numbers and empty marks on consecutive lines, each with its line.
    column: Vec<(u64, u32)>,
    /// Pairs of one list or on neighbouring lines, each with its line.
    pairs: Vec<(u64, [u32; 2])>,
    /// Whether a line has held several queens and no list around them, since the last empty line.
    pub is_board_to_a_line: bool,
    /// A vector that R may go on with on the next line, and its first line.
    pub vector: Option<(u64, Vec<u32>)>,
    /// Whether the text has ended.
    is_finished: bool,
}

impl Pending {
    pub(super) fn is_empty(&self) -> bool {
        self.grid.is_idle()
            && self.instance.is_none()
            && !self.has_column()
            && self.pairs.is_empty()
            && self.vector.is_none()
    }

    pub(super) fn has_content(&self) -> bool {
        !self.pairs.is_empty() || self.instance.as_ref().is_some_and(|held| held.has_content())
    }

    pub(super) fn has_column(&self) -> bool {
        !self.column.is_empty()
    }

    #[inline]
    pub(super) fn push_list(&mut self, line: u64, list: Vec<u32>, found: &mut Found) {
        self.make_way(found);
        if list::counts_up(&list) {
            self.grid.push_axis(line, list, found);
        } else {
            found.push_list(line, list);
        }
    }

    pub(super) fn push_row(&mut self, row: Row, found: &mut Found) {
        if row.filler.is_none() {
            self.drop_first_ordinal(found);
            self.end_instance(false, found);
        }
        self.end_numbers(found);
        self.grid.push(row, found);
    }

    pub(super) fn push_number(&mut self, line: u64, number: u32, found: &mut Found) {
        if self.column.is_empty() {
            self.make_way(found);
        }
        self.column.push((line, number));
        if self.column.len() == MAX_UNIT_BOARDS && !self.is_column_a_board(found) {
            self.end_numbers(found);
        }
    }

    /// Pairs that no outer list holds make a board of each line, unless they stand one to a line.
    pub(super) fn push_pair(
        &mut self,
        line: u64,
        pair: [u32; 2],
        is_nested: bool,
        found: &mut Found,
    ) {
        let previous = self.pairs.last().map(|&(line, _)| line);
        if previous.is_none() || (self.is_board_to_a_line && !is_nested && previous != Some(line)) {
            self.make_way(found);
        } else if previous == Some(line) && !is_nested && !self.is_board_to_a_line {
            self.is_board_to_a_line = true;
            let earlier = self.pairs.len() - 1;
            self.pairs.drain(..earlier).for_each(|(line, pair)| found.push_pairs(line, &[pair]));
        }
        self.pairs.push((line, pair));
    }

    pub(super) fn push_gap(&mut self, found: &mut Found) {
        self.end_numbers(found);
        self.end_answer(found);
        self.grid.push_gap(found);
        found.end_couples();
        found.blank_lines.clear();
        (found.is_after_board, self.is_board_to_a_line) = (false, false);
    }

    /// Ends all but an instance, whose statements may have words between them.
    #[inline]
    pub(super) fn end_lines(&mut self, found: &mut Found) {
        if !self.grid.is_idle() {
            self.grid.flush(found);
        }
        if !self.column.is_empty() || !self.pairs.is_empty() || self.vector.is_some() {
            self.end_numbers(found);
        }
    }

    /// Ends everything, because another board begins. A lone `n = 8` was then its title.
    #[inline]
    pub(super) fn make_way(&mut self, found: &mut Found) {
        self.drop_first_ordinal(found);
        self.end_lines(found);
        if self.instance.is_some() {
            self.end_instance(false, found);
        }
    }

    /// Ends everything at the end of the text.
    pub(super) fn finish(&mut self, found: &mut Found) {
        self.is_finished = true;
        self.end_lines(found);
        found.end_couples();
        let is_alone = !found.has_boards && found.remarks == 0;
        let is_formal = self.instance.as_ref().is_some_and(|held| held.is_formal);
        self.end_instance(is_alone || is_formal, found);
    }

    /// Ends the instance. A size with nothing else is an empty board only if `size_suffices`.
    pub(super) fn end_instance(&mut self, size_suffices: bool, found: &mut Found) {
        let is_board =
            |held: &Instance| held.has_content() || (size_suffices && held.has(Key::Size));
        if let Some(instance) = self.instance.take().filter(|held| is_board(held)) {
            found.push(instance.line, instance.finish(1, &found.options));
        }
    }

    /// Ends the instance if it is an answer of an ASP solver: queens without full stops.
    pub(super) fn end_answer(&mut self, found: &mut Found) {
        let is_answer = |held: &Instance| held.bare_line.is_some() && held.has(Key::QueenFacts);
        if self.instance.as_deref().is_some_and(is_answer) {
            self.end_instance(false, found);
        }
    }

    /// A lone 1 right above the first board numbers it, and is not a board of one square.
    #[inline]
    fn drop_first_ordinal(&mut self, found: &mut Found) {
        if let [(line, 1)] = self.column[..]
            && !found.has_boards
            && found.options.base.is_none()
        {
            self.column.clear();
            found.pass_over(line, "1");
        }
    }

    /// Whether the lone values are the rows of one board, and not counts or boards of one square.
    fn is_column_a_board(&self, found: &Found) -> bool {
        let (length, size) = (self.column.len(), found.options.size);
        let numbers = || self.column.iter().map(|&(_, row)| row).filter(|&row| row != EMPTY);
        let is_preset = (1..length).contains(&numbers().count());
        let is_long = length >= LEAST_LIKELY_SIZE && numbers().any(|number| number > 1);
        length > 1 && size != Some(1) && (is_preset || is_long || size == Some(length as u32))
    }

    fn end_numbers(&mut self, found: &mut Found) {
        if let Some((line, list)) = self.vector.take() {
            found.push_list(line, list);
        }
        if let Some(&(line, _)) = self.pairs.first() {
            found.push_pairs(line, &self.pairs.drain(..).map(|(_, pair)| pair).collect::<Vec<_>>());
        }
        if self.is_column_a_board(found) {
            let line = self.column[0].0;
            found.push_list(line, self.column.drain(..).map(|(_, number)| number).collect());
        }
        for (line, number) in self.column.drain(..) {
            found.end_couples();
            let is_unit = number == EMPTY || number == found.options.base.unwrap_or(0);
            if list::fits(&[number]) && found.latest_size.is_none_or(|size| size == 1 || is_unit) {
                found.push_list(line, vec![number]);
            } else if found.explains(number, self.is_finished) {
                found.pass_over(line, &number.to_string());
            } else {
                found.push(line, Err(Fault::lone_number(number)));
            }
        }
    }
}
