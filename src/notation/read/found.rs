//! The boards that are ready to hand out, and what is known of the text so far.

use std::collections::VecDeque;

use super::ReadOptions;
use super::fault::{Parsed, quoted};
use super::forms::rows;
use crate::board::Preset;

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
    pub first_remark: Option<(u64, String)>,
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
            first_remark: None,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, line: u64, board: Parsed<Preset>) {
        if let Ok(preset) = &board {
            self.latest_size = Some(preset.size() as usize);
        }
        (self.has_boards, self.is_after_board) = (true, true);
        self.ready.push_back((line, board));
    }

    #[inline]
    pub(super) fn push_list(&mut self, line: u64, list: Vec<u32>) {
        self.has_lists = true;
        self.push(line, rows::board(list, &self.options));
    }

    pub(super) fn pass_over(&mut self, line: u64, remark: &str) {
        self.remarks += 1;
        self.is_after_board = false;
        self.first_remark.get_or_insert_with(|| (line, quoted(remark.trim())));
    }
}
