//! The segments ahead, as far as a form cares to look, and what the file has kept so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::reading::{Item, Meaning, Style};
use super::source::Text;
use super::syntax::list::List;
use super::table::{self, Table};
use super::{Body, ReadOptions, Segment, Segmenter, Setting, Skip, Take};

/// How many lines of text may stand between two titles.
const KEPT_TEXTS: usize = 4;

#[derive(Default)]
pub struct Block<'a> {
    pub input: Segmenter<'a>,
    pub options: ReadOptions,
    pub kept: Kept,
    /// How many records lie around this text.
    pub depth: usize,
    pub table: Option<Table>,
    /// The segments as they were cut, and the first of them as the table shows them.
    raw: VecDeque<Arc<Segment>>,
    shown: VecDeque<Arc<Segment>>,
}

/// What the file has been like so far.
#[derive(Default)]
pub struct Kept {
    /// The size and the style of the latest board that could be read.
    pub size: Option<usize>,
    pub style: Style,
    /// The boards so far, good or bad, and how many came before those of the latest size.
    pub count: u64,
    pub count_before_size: u64,
    /// Whether the latest line belongs to a board.
    pub is_after_board: bool,
    /// The latest lines of text that were skipped.
    pub texts: VecDeque<String>,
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
            if self.size.replace(size) != Some(size) {
                self.count_before_size = self.count;
            }
            self.style = item.style;
            if let Some(base) = item.base.filter(|&it| self.first_of_base[it as usize].is_none()) {
                item.note = self.add_base(base as usize, item.lines[0]).or(item.note.take());
            }
        }
        self.count += u64::from(self.is_after_board);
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

impl<'a> Block<'a> {
    pub fn new(input: Segmenter<'a>, options: ReadOptions) -> Self {
        Self { input, options, ..Self::default() }
    }

    /// The segment `at` places ahead. Under a header, a row is only its board's cells.
    pub fn get(&mut self, at: usize) -> Option<Arc<Segment>> {
        while self.shown.len() <= at {
            let raw = self.raw(self.shown.len())?;
            let shown = table::show(self.table.as_ref(), &raw, &self.options);
            self.shown.push_back(shown.map_or(raw, Arc::new));
        }
        Some(self.shown[at].clone())
    }

    /// The same segment as it was cut.
    pub fn raw(&mut self, at: usize) -> Option<Arc<Segment>> {
        while self.raw.len() <= at {
            self.raw.push_back(Arc::new(self.input.next()?));
        }
        Some(self.raw[at].clone())
    }

    /// Those of the next few segments from `at` on that are more than layout, with their places.
    pub fn contents(&mut self, at: usize) -> impl Iterator<Item = (usize, Arc<Segment>)> {
        let ahead = (at..at + 16).map_while(|at| Some((at, self.get(at)?)));
        ahead.filter(|(_, next)| {
            !next.is_layout() && !is_like!(next.text().unwrap_or(""), "^-{5,}$")
        })
    }

    pub fn list<'s>(&self, segment: &'s Segment) -> Option<&'s List> {
        segment.list(self.options.size)
    }

    pub fn given_size(&self) -> Option<usize> {
        self.options.size.map(|size| size as usize)
    }

    /// The size that was given, or else that of the latest board.
    pub fn size(&self) -> Option<usize> {
        self.given_size().or(self.kept.size)
    }

    /// Whether each line is one answer, so that no form but a grid may join lines.
    pub fn is_line_by_line(&self) -> bool {
        self.options.take == Take::Answers
    }

    /// Whether each line of pairs or facts is a board of its own.
    pub fn has_queens_by_line(&self) -> bool {
        self.is_line_by_line()
            || (self.kept.style == Style::QueensByLine && self.kept.is_after_board)
    }

    pub fn set_table(&mut self, table: Option<Table>) {
        let delimiter = table.as_ref().map(|table| table.delimiter as u8);
        (self.input.delimiter, self.table) = (delimiter.filter(|&byte| byte != b' '), table);
        self.shown.clear();
    }

    /// Takes the first `length` segments.
    pub fn advance(&mut self, length: usize) -> impl Iterator<Item = Arc<Segment>> {
        self.shown.drain(..length.min(self.shown.len()));
        self.raw.drain(..length)
    }

    /// Whether the text halted, and nothing but space follows the first `length` segments.
    pub fn is_cut_after(&self, length: usize) -> bool {
        let is_space = |segment: &Arc<Segment>| matches!(segment.body, Body::Gap | Body::Layout);
        self.input.halt.is_some() && self.raw.iter().skip(length).all(is_space)
    }

    /// Whether the first `length` segments are all that was cut, and end a line.
    #[inline]
    pub fn is_line_end(&self, length: usize) -> bool {
        self.raw.len() == length && self.input.is_between_lines()
    }

    /// The text and the size of the boards, if plain lists go on at a line that no form has seen.
    #[inline]
    pub fn plain_text(&mut self) -> Option<(&mut Text<'a>, usize)> {
        let size = self.kept.size.filter(|_| self.kept.style == Style::List(0, 0))?;
        let is_as_written = self.table.as_ref().is_none_or(|table| table.is_all_board(size));
        (is_as_written && self.is_line_end(0)).then_some((&mut self.input.text, size))
    }
}
