//! Asks the forms, in the order of their table, what the block ahead begins with.

use std::collections::VecDeque;
use std::sync::Arc;

use super::block::{Block, is_transparent};
use super::fault::SyntaxError;
use super::reading::{Item, Meaning, Reading, Style};
use super::segment::{Body, Place, Segment, Segmenter, Segments};
use super::source::Text;
use super::syntax::plain;
use super::{ReadOptions, Skip, Take, forms, rows};
use crate::board::{EMPTY, MAX_SIZE};
use crate::notation::limits::{MAX_GRID_SIZE, MAX_OBJECT_DEPTH};

/// The longest line that the short cut for plain lists looks at.
const MAX_PLAIN: usize = 1 << 16;

/// The items of one text.
pub struct Resolver<'a> {
    pub block: Block<'a>,
    ready: VecDeque<Item>,
    /// The last line that an item has covered.
    covered: u64,
    /// Lines of layout, held back because the next board may begin on the last of them.
    layout: Option<[u64; 2]>,
}

impl<'a> Resolver<'a> {
    pub fn new(block: Block<'a>) -> Self {
        Self { block, ready: VecDeque::new(), covered: 0, layout: None }
    }

    /// Whether every line so far has been handed out.
    pub fn is_idle(&self) -> bool {
        self.ready.is_empty() && self.layout.is_none()
    }

    #[inline]
    pub fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() {
            if let Some((lines, rows)) = self.plain_list() {
                let item = Item { lines, ..Item::of_list(rows, Style::List, &self.block.options) };
                if self.layout.is_none() {
                    self.count(&item);
                    return Some(item);
                }
                self.push(item);
            } else if !self.resolve() {
                self.release_layout(u64::MAX);
                break;
            }
        }
        self.ready.pop_front()
    }

    /// The short cut: a list that follows lists and fits its board can be no other form.
    #[inline]
    fn plain_list(&mut self) -> Option<([u64; 2], Vec<u32>)> {
        let block = &mut self.block;
        if let (Some(size), Style::List) = (block.kept.size, block.kept.style)
            && let Some(text) = block.unseen_text()
        {
            match text.find_line_end(MAX_PLAIN) {
                Ok(Some(length)) => {
                    let rows = plain::list(text.window(), length, size);
                    if let Some(rows) = rows.filter(|rows| {
                        rows.len() == size && (is_plain(rows) || is_lone_queen(rows))
                    }) {
                        let line = text.line();
                        text.advance_lines(length + 1, 1);
                        return Some(([line; 2], rows));
                    }
                }
                Ok(None) => {}
                Err(halt) => block.end(Some(halt)),
            }
        }
        let may_be_list = forms::allows_lists(&block.options);
        may_be_list.then(|| block.take_long_list(MAX_GRID_SIZE as usize + 1))?
    }

    /// Reads the next form, if the text goes on.
    fn resolve(&mut self) -> bool {
        let Some(first) = self.block.get(0) else { return false };
        let mut reading = forms::read(&first, &mut self.block);
        if self.block.is_line_by_line() && first.place != Place::Nested {
            reading = only_one(reading, &mut self.block);
        }
        let Reading { length, items } = reading;
        let is_open_ended = items.iter().any(|item| item.style == Style::Gathered);
        let is_cut = is_open_ended && self.block.is_cut_after(length);
        let lines = self.block.advance(length);
        if is_cut {
            self.block.kept.count += 1;
        } else if first.is_blank() {
            self.block.kept.is_after_board = false;
        } else {
            self.hold_layout(lines);
            for item in items {
                let lines = if item.lines == [0; 2] { lines } else { item.lines };
                self.push(Item { lines, id: item.id.or(first.id.clone()), ..item });
            }
        }
        true
    }

    fn push(&mut self, mut item: Item) {
        let options = &self.block.options;
        if let Meaning::Skipped(Skip::Text(text)) = &item.meaning {
            if options.is_strict || options.take == Take::Answers {
                item.meaning = Meaning::Board(Err(SyntaxError::not_a_board(text)));
            } else {
                (self.block.kept.has_text, self.block.kept.is_after_board) = (true, false);
                self.block.idle_on_text();
            }
        }
        self.release_layout(item.lines[0]);
        self.count(&item);
        self.layout.take_if(|[_, last]| *last <= self.covered);
        self.ready.push_back(item);
    }

    #[inline]
    fn count(&mut self, item: &Item) {
        self.covered = self.covered.max(item.lines[1]);
        self.block.kept.add(item);
        if !matches!(item.meaning, Meaning::Skipped(_)) {
            self.block.end_idling();
        }
    }

    fn hold_layout(&mut self, lines: [u64; 2]) {
        self.release_layout(lines[0]);
        let first = self.layout.map_or(lines[0], |held| held[0]);
        self.layout = Some([first, lines[1]]).filter(|_| lines[1] > self.covered);
    }

    /// Hands out the layout that lies before `line`.
    fn release_layout(&mut self, line: u64) {
        let Some([first, last]) = self.layout else { return };
        let lines = [first.max(self.covered + 1), last.min(line.saturating_sub(1))];
        if lines[0] <= lines[1] {
            let item = Item::new(Meaning::Skipped(Skip::Layout), Style::Other);
            self.ready.push_back(Item { lines, ..item });
            self.covered = lines[1];
        }
        self.layout.take_if(|_| last < line);
    }
}

/// The reading, unless its last line has another answer beside it.
fn only_one(reading: Reading, block: &mut Block) -> Reading {
    let Some(last) = block.get(reading.length - 1).filter(|_| !reading.items.is_empty()) else {
        return reading;
    };
    // A look past the end of a line would find nothing, and would close the short cut for lists.
    if (last.place == Place::Alone && last.text().is_some()) || block.is_line_end(reading.length) {
        return reading;
    }
    let is_beside =
        |next: &Arc<Segment>| next.line == last.last_line && next.place != Place::Nested;
    let beside: Vec<_> =
        (reading.length..).map_while(|at| block.get(at).filter(is_beside)).collect();
    let is_more = |next: &Arc<Segment>| {
        !is_transparent(next) && matches!(next.body, Body::Text(_) | Body::Rows(_))
    };
    match beside.iter().any(is_more) {
        true => Reading::fault(
            reading.length + beside.len(),
            SyntaxError::new("one answer", "more", "give only the last"),
        ),
        false => reading,
    }
}

#[inline]
fn is_plain(list: &[u32]) -> bool {
    rows::is_surely_a_list(list) && rows::fits(list) && !rows::counts_up(list)
}

/// Whether the list is like `_ 3 _ _`. With a 1 it may begin a grid, even after lists.
#[inline]
fn is_lone_queen(list: &[u32]) -> bool {
    let mut queens = list.iter().filter(|&&row| row != EMPTY);
    queens.next().is_some_and(|&row| row != 1)
        && queens.next().is_none()
        && list.len() > 2
        && rows::fits(list)
}

impl Block<'_> {
    /// The boards in a value that begins on `line`: a member of an object, or a cell.
    pub fn read_value(&self, text: &str, line: u64, options: &ReadOptions) -> Vec<Item> {
        // One list is the usual value, and needs no resolver of its own.
        let list = plain::list(text.as_bytes(), text.len(), 32).filter(|rows| is_plain(rows));
        let is_simple = text.starts_with('[') || !(text.contains('\n') || text.contains("  "));
        if let Some(rows) = list.filter(|_| is_simple && forms::allows_lists(options)) {
            return vec![Item { lines: [line; 2], ..Item::of_list(rows, Style::Other, options) }];
        }
        let text = Text::of([text.replace('\r', "").as_bytes(), b"\n"].concat(), line);
        self.read_within(Segments::Text(Segmenter::new(text)), options)
    }

    /// The boards among segments that lie within one of this block's.
    pub fn read_within(&self, segments: Segments, options: &ReadOptions) -> Vec<Item> {
        let too_many = |what: String| {
            vec![Item::of_fault(SyntaxError::new(what, "more", "write one board to a line"))]
        };
        if self.depth == MAX_OBJECT_DEPTH {
            return too_many(format!("at most {MAX_OBJECT_DEPTH} objects around a board"));
        }
        let options = ReadOptions { is_strict: false, ..*options };
        let mut inner = Resolver::new(Block::new(segments, options, self.depth + 1));
        inner.block.kept.is_row_first = self.kept.is_row_first;
        let (mut items, mut columns) = (Vec::new(), 0);
        while let Some(item) = inner.next() {
            columns +=
                item.board().map_or(0, |board| board.as_ref().map_or(0, |board| board.size()));
            if columns > MAX_SIZE {
                return too_many(format!(
                    "at most {MAX_SIZE} columns in all the boards of a record"
                ));
            }
            items.extend((!matches!(item.meaning, Meaning::Skipped(_))).then_some(item));
        }
        items.extend(inner.block.halt.and_then(|halt| halt.into_fault()).map(Item::of_fault));
        items
    }
}
