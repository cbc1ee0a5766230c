//! What a file has been like so far, which settles doubts about its next lines.

use std::collections::VecDeque;

use super::reading::{Item, Meaning, Style};
use super::{LEAST_LIKELY_SIZE, Setting, Skip, require, rows};
use crate::board::{EMPTY, MAX_SEARCH_SIZE};

/// How many lines of text may stand between two titles.
const KEPT_TEXTS: usize = 4;

#[derive(Default)]
pub struct Kept {
    /// The size and the style of the latest board that could be read.
    pub size: Option<usize>,
    pub style: Style,
    /// The boards so far, good or bad, and how many came before those of the latest size.
    pub count: u64,
    pub count_before_size: u64,
    /// Whether the first board of that size was a guess or wrong, and whether that has been said.
    is_odd_size: bool,
    has_size_note: bool,
    /// Whether the latest line belongs to a board.
    pub is_after_board: bool,
    /// The latest lines of text that were skipped.
    pub texts: VecDeque<String>,
    /// Whether words stand beside the boards.
    pub has_labels: bool,
    /// Whether lone numbers stand between the boards.
    pub has_figures: bool,
    /// The label of titles whose numbers are as long as a board of digits: `Solution 1000`.
    pub title: Option<String>,
    /// Whether boards are numbered as in `#17:`, which is otherwise a comment.
    pub has_hash_labels: bool,
    /// The length of the lists that were refused for values beside their boards.
    pub doubted_length: Option<usize>,
    /// Whether a pair begins with its row, if a title or a header has said.
    pub is_row_first: Option<bool>,
    /// The line of the first list that counts from 0, and from 1.
    pub first_of_base: [Option<u64>; 2],
}

impl Kept {
    #[inline]
    pub fn add(&mut self, item: &mut Item) {
        self.is_after_board = !matches!(item.meaning, Meaning::Skipped(_));
        if let Meaning::Skipped(Skip::Text(text)) = &item.meaning {
            self.texts.truncate(KEPT_TEXTS - 1);
            self.texts.push_front(text.clone());
        }
        if let Some(size) = item.board().map(|board| board.size() as usize) {
            if self.size != Some(size) {
                item.note = item.note.take().or(self.add_size(item));
            }
            self.style = item.style;
            if let Some(base) = item.base.filter(|&it| self.first_of_base[it as usize].is_none()) {
                item.note = self.add_base(base as usize, item.lines[0]).or(item.note.take());
            }
        }
        self.count += u64::from(self.is_after_board);
    }

    /// Remarks on a change of size, if the boards on either side of it may be something else.
    #[cold]
    fn add_size(&mut self, item: &Item) -> Option<String> {
        let (rows, size) = item.board().map(|board| (board.rows(), board.rows().len()))?;
        let is_wrong = || !rows.contains(&EMPTY) && !rows::is_solution(rows);
        let is_guess = size < LEAST_LIKELY_SIZE || item.style == Style::Digits;
        let is_odd = is_guess || (size <= MAX_SEARCH_SIZE as usize && is_wrong());
        let was_odd = std::mem::replace(&mut self.is_odd_size, is_odd);
        self.count_before_size = self.count;
        let before = self.size.replace(size)?;
        let is_headed = item.style == Style::Column && before == size + 1;
        require(!self.has_size_note && (is_odd || was_odd || is_headed))?;
        self.has_size_note = true;
        Some(format!("a board of {size} follows one of {before}; if either is none, remove it"))
    }

    /// Remarks on the first list of a base, if an earlier one had the other.
    fn add_base(&mut self, base: usize, line: u64) -> Option<String> {
        self.first_of_base[base] = Some(line);
        let (other, earlier) = (1 - base, self.first_of_base[1 - base]?);
        let setting = [Setting::ZeroBased, Setting::OneBased][other];
        let note = format!("rows count from {base} here, but from {other} on line {earlier}");
        Some(format!("{note}; use {setting} to hold every board to that"))
    }

    /// Whether the boards have been lists, one to a line or to a pair of brackets.
    pub fn has_lists(&self) -> bool {
        matches!(self.style, Style::List(..))
    }

    /// Whether the latest board had this style and this size.
    pub fn was(&self, style: Style, size: usize) -> bool {
        self.style == style && self.size == Some(size)
    }
}
