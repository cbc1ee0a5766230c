//! The boards that are ready to hand out, and what is known of the text so far.

use std::collections::VecDeque;

use super::ReadOptions;
use super::fault::{Fault, Parsed, SHOWN};
use super::forms::rows;
use super::notes::MAX_NOTED;
use crate::board::{EMPTY, Preset, published};

/// So many lists of two small numbers are boards of two columns, and wait no longer.
const MAX_COUPLES: usize = 1_000;

pub(super) struct Found {
    pub options: ReadOptions,
    /// Each with its first line.
    pub ready: VecDeque<(u64, Parsed<Preset>)>,
    /// The size of the latest board that could be read.
    pub latest_size: Option<usize>,
    /// Whether there has been a board, good or bad.
    pub has_boards: bool,
    pub has_lists: bool,
    /// Whether nothing has come since the latest board, not even an empty line.
    pub is_after_board: bool,
    /// How many lines of words were passed over, and the first of them.
    pub remarks: u64,
    pub first_remarks: Vec<(u64, String)>,
    /// The line of the first list that was seen to count from 0, and from 1.
    pub first_of_base: [Option<u64>; 2],
    /// The boards so far, good or bad, and how many came before those of the latest size.
    pub count: u64,
    count_before_size: u64,
    /// Lists of two numbers in a row, each with its line. They may be the queens of one board.
    couples: Vec<(u64, [u32; 2])>,
    /// Whether a pair begins with its row, if the text has said.
    is_row_first: Option<bool>,
    /// Whether a board was read from pairs that begin with their column.
    pub has_column_first_pairs: bool,
    /// Lines like `,,,,`. They are padding or rows of a grid, unless a list comes next.
    pub blank_lines: VecDeque<u64>,
}

impl Found {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            options,
            ready: VecDeque::new(),
            latest_size: None,
            has_boards: false,
            has_lists: false,
            is_after_board: false,
            remarks: 0,
            first_remarks: Vec::new(),
            first_of_base: [None; 2],
            count: 0,
            count_before_size: 0,
            couples: Vec::new(),
            is_row_first: None,
            has_column_first_pairs: false,
            blank_lines: VecDeque::new(),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, line: u64, board: Parsed<Preset>) {
        if !self.couples.is_empty() {
            self.end_couples();
        }
        if let Ok(preset) = &board
            && self.latest_size != Some(preset.size() as usize)
        {
            (self.latest_size, self.count_before_size) = (Some(preset.size() as usize), self.count);
        }
        self.count += 1;
        (self.has_boards, self.is_after_board) = (true, true);
        self.ready.push_back((line, board));
    }

    #[inline]
    pub(super) fn push_list(&mut self, line: u64, list: Vec<u32>) {
        self.has_lists = true;
        match list[..] {
            [first, second] if first.max(second) != EMPTY => {
                self.push_couple(line, [first, second])
            }
            _ => self.push_rows(line, list),
        }
    }

    #[inline]
    fn push_rows(&mut self, line: u64, list: Vec<u32>) {
        while let Some(&blank) = self.blank_lines.front().filter(|&&blank| blank < line) {
            self.blank_lines.pop_front();
            self.push(blank, Err(Fault::blank_cells()));
        }
        let shows_zero = self.first_of_base[0].is_none() && list.contains(&0);
        let base = rows::base(&list, &self.options);
        let board = rows::board(list, base, &self.options);
        if board.is_ok() && (base == 1 || shows_zero) {
            self.first_of_base[base as usize].get_or_insert(line);
        }
        self.push(line, board);
    }

    pub(super) fn push_pairs(&mut self, line: u64, pairs: &[[u32; 2]]) {
        let by_row = self.is_row_first.unwrap_or(self.options.by_row);
        self.has_column_first_pairs |= !by_row;
        self.push(line, rows::board_of_pairs(pairs, &self.options.with_by_row(by_row)));
    }

    /// Settles the order of the pairs from here on.
    pub(super) fn name_axes(&mut self, is_row_first: bool) {
        self.end_couples();
        self.is_row_first = Some(is_row_first);
    }

    fn push_couple(&mut self, line: u64, couple: [u32; 2]) {
        (self.has_boards, self.is_after_board) = (true, true);
        self.couples.push((line, couple));
        if self.couples.len() == MAX_COUPLES && !self.are_couples_queens() {
            self.end_couples();
        }
    }

    fn are_couples_queens(&self) -> bool {
        let is_wide = || self.couples.iter().any(|(_, [a, b])| *a.max(b) > 2);
        match self.is_row_first {
            Some(_) => !self.couples.is_empty(),
            None => self.couples.len() > 1 && is_wide(),
        }
    }

    /// Decides what the waiting lists of two numbers are.
    pub(super) fn end_couples(&mut self) {
        let are_queens = self.are_couples_queens();
        let (lines, pairs): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.couples).into_iter().unzip();
        if are_queens {
            return self.push_pairs(lines[0], &pairs);
        }
        lines.into_iter().zip(pairs).for_each(|(line, pair)| self.push_rows(line, pair.into()));
    }

    /// Whether a lone number here could be a count, or the ordinal or size of the next board.
    pub(super) fn explains(&self, number: u32, is_last: bool) -> bool {
        let (number, size) = (u64::from(number), self.latest_size.unwrap_or(0) as u64);
        let counts = [self.count, self.count - self.count_before_size];
        let leads_on =
            counts.map(|count| count + 1).contains(&number) || (size..=size + 1).contains(&number);
        let is_published =
            published::counts(size as u32).is_some_and(|counts| counts.all == number.into());
        // A small number that ends the text may be all that is left of a board.
        let may_be_cut = is_last && number <= size;
        !self.has_boards
            || counts.contains(&number)
            || (leads_on && !is_last)
            || (is_published && !may_be_cut)
    }

    pub(super) fn pass_over(&mut self, line: u64, remark: &str) {
        self.end_couples();
        self.blank_lines.clear();
        self.remarks += 1;
        self.is_after_board = false;
        if self.first_remarks.len() < MAX_NOTED {
            let mut letters = remark.trim().chars();
            let start: String = letters.by_ref().take(SHOWN).collect();
            self.first_remarks.push((line, start + letters.next().map_or("", |_| "...")));
        }
    }
}
