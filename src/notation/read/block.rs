//! The segments ahead, as far as a form cares to look, and what the file has kept so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fault::{Halt, Parsed, SyntaxError};
use super::reading::{Item, Style};
use super::segment::{Body, Place, Segment, Segments};
use super::source::Text;
use super::syntax::list::{self, List};
use super::syntax::{names, prose};
use super::table::{self, Table};
use super::{ReadOptions, Take};
use crate::notation::limits::{MAX_IDLE_REMARKS, MAX_IDLE_STEPS, MAX_TEXT};

pub struct Block<'a> {
    pub options: ReadOptions,
    pub kept: Kept,
    /// How many records lie around this text.
    pub depth: usize,
    /// Why the text ended early. It is told after the boards that came before.
    pub halt: Option<Halt>,
    input: Option<Segments<'a>>,
    /// The segments as they were cut, and the first of them as the table shows them.
    raw: VecDeque<Arc<Segment>>,
    shown: VecDeque<Arc<Segment>>,
    table: Option<Table>,
    /// The line on which the text ended.
    pub end_line: u64,
    /// The segments since the latest board, and the offset of its end.
    idle: (u32, u64),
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
    pub has_text: bool,
    /// Whether lone numbers stand between the boards.
    pub has_figures: bool,
    /// Whether a pair begins with its row, if a title or a header has said.
    pub is_row_first: Option<bool>,
}

impl Kept {
    /// Whether the boards have been lists, one to a line or to a pair of brackets.
    pub fn has_lists(&self) -> bool {
        matches!(self.style, Style::List | Style::Columns(..))
    }

    #[inline]
    pub fn add(&mut self, item: &Item) {
        let Some(board) = item.board() else { return };
        if let Ok(board) = board {
            if self.size.replace(board.size() as usize) != self.size {
                self.count_before_size = self.count;
            }
            self.style = item.style;
        }
        (self.count, self.is_after_board) = (self.count + 1, true);
    }
}

impl<'a> Block<'a> {
    pub fn new(input: Segments<'a>, options: ReadOptions, depth: usize) -> Self {
        let (raw, shown, kept) = (VecDeque::new(), VecDeque::new(), Kept::default());
        let (input, halt, table) = (Some(input), None, None);
        Self { options, kept, depth, halt, input, raw, shown, table, end_line: 0, idle: (0, 0) }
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
            let next = self.input.as_mut()?.next().and_then(|next| self.admit(next));
            match next {
                Ok(Some(segment)) => self.raw.push_back(Arc::new(segment)),
                end => self.end(end.err()),
            }
        }
        Some(self.raw[at].clone())
    }

    /// The first segment from `at` on that is more than space, a rule or a comment, and its place.
    pub fn next_content(&mut self, at: usize) -> Option<(usize, Arc<Segment>)> {
        (at..at + 8).map_while(|at| Some((at, self.get(at)?))).find(|(_, segment)| {
            !matches!(segment.body, Body::Gap | Body::End) && !is_transparent(segment)
        })
    }

    /// The next few such segments after the first.
    pub fn contents_ahead(&mut self) -> Vec<Arc<Segment>> {
        let mut at = 0;
        let next = || {
            let found;
            (at, found) = self.next_content(at + 1)?;
            Some(found)
        };
        std::iter::from_fn(next).take(6).collect()
    }

    /// The list that a segment holds.
    pub fn list(&self, segment: &Segment) -> Option<Parsed<List>> {
        list::find(segment, self.size(), self.options.size.map(|size| size as usize))
    }

    /// The size that was given, or else that of the latest board.
    pub fn size(&self) -> Option<usize> {
        self.options.size.map(|size| size as usize).or(self.kept.size)
    }

    /// Whether each line is one answer, so that no form but a grid may join lines.
    pub fn is_line_by_line(&self) -> bool {
        self.options.take == Take::Answers
    }

    /// Lets a title or a comment such as `# row col` give the order of the pairs below it.
    pub fn heed_axes(&mut self, title: &Segment) {
        self.kept.is_row_first =
            title.text().and_then(names::is_row_first).or(self.kept.is_row_first);
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    pub fn set_table(&mut self, table: Option<Table>) {
        if let Some(Segments::Text(segmenter)) = &mut self.input {
            segmenter.delimiter = table.as_ref().and_then(Table::delimiter);
        }
        self.shown.clear();
        self.table = table;
    }

    /// Drops the first `length` segments, and gives their first line and their last.
    pub fn advance(&mut self, length: usize) -> [u64; 2] {
        self.shown.drain(..length.min(self.shown.len()));
        let first = self.raw[0].line;
        [first, self.raw.drain(..length).map(|segment| segment.last_line).max().unwrap_or(first)]
    }

    /// Whether the first `length` segments are all that was cut, and end a line.
    pub fn is_line_end(&self, length: usize) -> bool {
        self.raw.len() == length
            && matches!(&self.input, Some(Segments::Text(text)) if text.is_between_lines())
    }

    /// Whether nothing but space follows the first `length` segments before a halt.
    pub fn is_cut_after(&self, length: usize) -> bool {
        let is_space = |segment: &Arc<Segment>| matches!(segment.body, Body::Gap | Body::Layout);
        self.halt.is_some() && self.raw.iter().skip(length).all(is_space)
    }

    /// The first segment, if it is a list too long to be anything else, and so to be copied.
    pub fn take_long_list(&mut self, least: usize) -> Option<([u64; 2], Vec<u32>)> {
        let is_long = |rows: &[u32]| rows.len() >= least && rows.iter().any(|&row| row > 1);
        if !matches!(&self.raw(0)?.body, Body::Rows(rows) if is_long(rows)) {
            return None;
        }
        self.shown.pop_front();
        let segment = Arc::into_inner(self.raw.pop_front()?)?;
        let Body::Rows(rows) = segment.body else { return None };
        Some(([segment.line, segment.last_line], rows))
    }

    /// The text, if it goes on at the start of a line that no form has looked at.
    #[inline]
    pub fn unseen_text(&mut self) -> Option<&mut Text<'a>> {
        let is_as_written =
            self.table.as_ref().is_none_or(|table| table.is_all_board(self.kept.size));
        let Some(Segments::Text(segmenter)) = &mut self.input else { return None };
        (self.raw.is_empty() && is_as_written && segmenter.is_between_lines())
            .then_some(&mut segmenter.text)
    }

    /// Starts the count of what lies between two boards again.
    #[inline]
    pub fn end_idling(&mut self) {
        self.idle = (0, self.offset());
    }

    /// Counts a line of words, which takes as long as several other segments.
    pub fn idle_on_text(&mut self) {
        self.idle.0 += MAX_IDLE_STEPS / MAX_IDLE_REMARKS - 1;
    }

    #[cold]
    pub fn end(&mut self, halt: Option<Halt>) {
        if let Some(Segments::Text(segmenter)) = self.input.take() {
            self.end_line = segmenter.text.line();
        }
        self.halt = halt;
    }

    #[inline]
    fn offset(&self) -> u64 {
        match &self.input {
            Some(Segments::Text(segmenter)) => segmenter.text.offset(),
            _ => self.idle.1,
        }
    }

    fn admit(&mut self, next: Option<Segment>) -> Result<Option<Segment>, Halt> {
        let Some(segment) = next else { return Ok(None) };
        (self.idle.0, self.end_line) = (self.idle.0 + 1, segment.last_line);
        // A long list has its own limit.
        let is_long = match &segment.body {
            Body::Rows(rows) => rows.len() > 100_000,
            body => matches!(body, Body::Broken(_)),
        };
        if is_long {
            self.idle.1 = self.offset();
        }
        if self.idle.0 <= MAX_IDLE_STEPS && self.offset() - self.idle.1 <= MAX_TEXT as u64 {
            return Ok(Some(segment));
        }
        let expected = format!(
            "a board within {} MB, {MAX_IDLE_STEPS} lines or brackets, and {MAX_IDLE_REMARKS} lines of words",
            MAX_TEXT / 1_000_000
        );
        Err(Halt::Foreign(SyntaxError::new(expected, "none", "check that the file holds boards")))
    }
}

/// Whether a board that spans lines goes on past this segment: a comment, a rule, or a label.
pub fn is_transparent(segment: &Segment) -> bool {
    let Some(text) = segment.text() else { return matches!(segment.body, Body::Layout) };
    match segment.place {
        Place::Beside => prose::is_comment(text) || !prose::may_hold_a_board(text),
        Place::Alone => {
            prose::is_rule(text) || (prose::is_comment(text) && !segment.drawn().is_usual())
        }
        _ => false,
    }
}
