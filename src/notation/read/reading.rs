//! What a form makes of some segments.

use std::sync::Arc;

use serde_json::Value;

use super::block::Block;
use super::fault::{Parsed, SyntaxError, excerpt};
use super::segment::Segment;
use super::{ReadOptions, Skip, rows};
use crate::board::Preset;

/// The meaning of the first `length` segments of a block. Those that no item covers are layout.
pub struct Reading {
    pub length: usize,
    pub items: Vec<Item>,
}

/// An event, before it has a source.
pub struct Item {
    /// The first line and the last. Zeros stand for all the lines of the reading.
    pub lines: [u64; 2],
    pub meaning: Meaning,
    pub style: Style,
    pub id: Option<Arc<Value>>,
    pub puzzle: Option<Arc<Parsed<Preset>>>,
    pub note: Option<String>,
    /// Where the rows count from, if the board is a list that shows it.
    pub base: Option<u32>,
    /// Whether the board was read from pairs that begin with their column.
    pub is_column_first: bool,
}

pub enum Meaning {
    Board(Parsed<Preset>),
    Impossible,
    Skipped(Skip),
}

/// How a board was written. The latest board's style settles doubts about the lines after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// A list with no other number beside it.
    List,
    /// A list with so many figures before it and after it.
    Columns(usize, usize),
    Wrapped,
    Digits,
    Grid,
    OneHot,
    /// Pairs or facts, with a board to each line.
    QueensByLine,
    /// Any other form whose end shows only in what comes next.
    Gathered,
    #[default]
    Other,
}

impl Item {
    #[inline]
    pub fn new(meaning: Meaning, style: Style) -> Self {
        let (id, puzzle, note, base) = (None, None, None, None);
        Self { lines: [0; 2], meaning, style, id, puzzle, note, base, is_column_first: false }
    }

    #[inline]
    pub fn of_board(board: Parsed<Preset>, style: Style) -> Self {
        Self::new(Meaning::Board(board), style)
    }

    pub fn of_fault(fault: SyntaxError) -> Self {
        Self::of_board(Err(fault), Style::Other)
    }

    #[inline]
    pub fn of_list(list: Vec<u32>, style: Style, options: &ReadOptions) -> Self {
        let base = rows::base(&list, options);
        let shown = (base == 1 || list.contains(&0)).then_some(base);
        Self { base: shown, ..Self::of_board(rows::board(list, base, options), style) }
    }

    /// Pairs begin with their column, unless a title, a header or the options say otherwise.
    pub fn of_pairs(pairs: &[[u32; 2]], style: Style, block: &Block) -> Self {
        let is_row_first = block.kept.is_row_first.unwrap_or(block.options.by_row);
        let board = rows::board_of_pairs(pairs, is_row_first, &block.options);
        Self { is_column_first: !is_row_first, ..Self::of_board(board, style) }
    }

    /// Text that holds no board.
    pub fn of_text(segment: &Segment) -> Self {
        let text = excerpt(&segment.to_string());
        let item = Self::new(Meaning::Skipped(Skip::Text(text)), Style::Other);
        Self { lines: [segment.line, segment.last_line], ..item }
    }

    pub fn board(&self) -> Option<&Parsed<Preset>> {
        let Meaning::Board(board) = &self.meaning else { return None };
        Some(board)
    }

    /// The reading in which the first `length` segments are this item.
    pub fn taking(self, length: usize) -> Reading {
        Reading { length, items: vec![self] }
    }
}

impl Reading {
    pub fn layout(length: usize) -> Self {
        Self { length, items: Vec::new() }
    }

    pub fn fault(length: usize, fault: SyntaxError) -> Self {
        Item::of_fault(fault).taking(length)
    }
}
