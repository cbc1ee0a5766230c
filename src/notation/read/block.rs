//! The segments ahead, as far as a form cares to look, and what the file has kept so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::kept::Kept;
use super::reading::Style;
use super::source::Text;
use super::syntax::list::List;
use super::table::{self, Table};
use super::{Body, ReadOptions, Segment, Segmenter, Take};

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
