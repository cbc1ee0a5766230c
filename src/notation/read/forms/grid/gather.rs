//! Finds the rows of a grid among gaps, rules and labels.

use std::sync::Arc;

use crate::notation::read::block::{Block, is_transparent};
use crate::notation::read::reading::Style;
use crate::notation::read::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::marks::{BLOCKED, Row};

pub struct Grid {
    segments: Vec<Arc<Segment>>,
    pub width: usize,
    /// Whether each line has its number, which is then no square.
    pub is_labelled: bool,
    /// The place in the block just past the last row.
    pub end: usize,
    /// The empty lines between one row and the next.
    spacing: Option<usize>,
}

impl Grid {
    /// The rows from `at` on, up to as many as they have squares.
    pub fn at(at: usize, block: &mut Block) -> Option<Self> {
        let first =
            block.get(at).filter(|first| is_empty_row(first, block) || !is_transparent(first))?;
        let (drawn, mut unsure) = (first.drawn(), None);
        for row in &drawn.labelled {
            let grid = Self::gather(at, &first, row.marks.len(), true, block);
            if grid.is_whole() && !grid.may_be_counting_lists(block) {
                return Some(grid);
            }
            unsure = unsure.or(Some(grid));
        }
        let Some(row) = &drawn.plain else { return unsure };
        let grid = Self::gather(at, &first, row.marks.len(), false, block);
        (!row.filler().is_some_and(|filler| grid.begins_with_rule(filler, block))).then_some(grid)
    }

    fn gather(
        at: usize,
        first: &Arc<Segment>,
        width: usize,
        is_labelled: bool,
        block: &mut Block,
    ) -> Self {
        let segments = vec![first.clone()];
        let mut grid = Self { segments, width, is_labelled, end: at + 1, spacing: None };
        while grid.segments.len() < width && grid.take_next(block) {}
        grid
    }

    /// A first line like `------` is a rule if what follows has other marks, or does without it.
    fn begins_with_rule(&self, filler: char, block: &mut Block) -> bool {
        let is_drawn = |row: &Row| row.filler().is_none();
        let is_spare = self.is_whole()
            && self.rows().skip(1).all(is_drawn)
            && self
                .next_row(self.end, block)
                .is_some_and(|(.., next)| self.row(&next).is_some_and(is_drawn));
        is_spare || self.drawn_row().is_some_and(|row| !goes_with(filler, &self.segments[0], row))
    }

    /// The segment as a row of this grid, if it has the width.
    fn row<'s>(&self, segment: &'s Segment) -> Option<&'s Row> {
        let drawn = segment.drawn();
        let rows = if self.is_labelled { &drawn.labelled[..] } else { drawn.plain.as_slice() };
        rows.iter().find(|row| row.marks.len() == self.width)
    }

    fn take_next(&mut self, block: &mut Block) -> bool {
        let Some((at, gaps, next)) = self.next_row(self.end, block) else { return false };
        self.segments.push(next);
        (self.end, self.spacing) = (at + 1, Some(gaps));
        true
    }

    /// The next row from `from` on: its place, the empty lines before it, and its segment.
    fn next_row(&self, from: usize, block: &mut Block) -> Option<(usize, usize, Arc<Segment>)> {
        let may_be_spaced = self.width > 2 && self.drawn_row().is_some();
        let mut gaps = 0;
        for at in from..from + 8 {
            let next = block.get(at)?;
            let filler =
                next.drawn().plain.as_ref().and_then(Row::filler).filter(|_| !self.is_labelled);
            let is_decoration = filler.is_some_and(|filler| {
                self.row(&next).is_none()
                    || self.drawn_row().is_some_and(|row| !goes_with(filler, &next, row))
            });
            if next.is_blank() {
                gaps += 1;
            } else if (is_empty_row(&next, block) && self.row(&next).is_some())
                || !(is_decoration || is_transparent(&next))
            {
                let is_even =
                    self.spacing.map_or(gaps == 0 || may_be_spaced, |usual| gaps == usual);
                let is_compact = self.rows().next()?.is_compact;
                let is_next = self.row(&next)?.is_compact == is_compact
                    && is_even
                    && self.is_numbered_next(&next);
                return is_next.then_some((at, gaps, next));
            }
        }
        None
    }

    /// Whether the label goes on counting, up or down.
    fn is_numbered_next(&self, next: &Segment) -> bool {
        let label = |segment: &Segment| i64::from(segment.drawn().label);
        !self.is_labelled
            || match &self.segments[..] {
                [.., a, b] => label(next) - label(b) == label(b) - label(a),
                all => all.iter().all(|first| label(next).abs_diff(label(first)) == 1),
            }
    }

    /// Lists such as `0 . . .`, `1 . . .`, ... count up as labels do.
    fn may_be_counting_lists(&self, block: &mut Block) -> bool {
        if (block.kept.style == Style::Grid && block.kept.size == Some(self.width))
            || !self.rows().all(|row| row.is_list)
        {
            return false;
        }
        self.width < LEAST_LIKELY_SIZE
            || match self.counts()[..] {
                [('.', _)] => block.kept.has_lists() || self.next_row(self.end, block).is_some(),
                ref kinds => kinds.len() == 1,
            }
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.segments.iter().filter_map(|segment| self.row(segment))
    }

    /// The first row that cannot be a rule.
    fn drawn_row(&self) -> Option<&Row> {
        self.rows().find(|row| row.filler().is_none())
    }

    pub fn is_whole(&self) -> bool {
        self.segments.len() == self.width
    }

    pub fn repeats_one_line(&self) -> bool {
        self.rows().zip(self.rows().skip(1)).all(|(a, b)| a.marks == b.marks)
    }

    /// Each kind of mark and how often it occurs, the commonest first.
    pub fn counts(&self) -> Vec<(char, usize)> {
        let mut all = Vec::<(char, usize)>::new();
        for &(mark, count) in self.rows().flat_map(|row| &row.counts) {
            match all.iter_mut().find(|(kind, _)| *kind == mark) {
                Some((_, sum)) => *sum += count,
                None => all.push((mark, count)),
            }
        }
        all.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        all
    }

    /// The column of each row's one mark that is not the commonest, if each row has just one.
    pub fn lone_marks(&self) -> Option<Vec<u32>> {
        let common = self.counts().first()?.0;
        let lone = |row: &Row| {
            let column = (row.count(common) + 1 == self.width)
                .then(|| row.marks.iter().position(|&mark| mark != common));
            Some(column?? as u32)
        };
        self.rows().map(lone).collect()
    }

    /// Whether spaces stand for squares: around a lone queen, or for one colour of a chessboard.
    pub fn has_unmarked_squares(&self, block: &mut Block) -> bool {
        let indent = |at: usize| self.segments[at].indent();
        match self.width {
            1 => self.segments[0].is_padded() || self.next_row(self.end, block).is_some(),
            _ if self.segments.len() < 4 || self.is_labelled => false,
            _ => indent(0) != indent(1) && indent(0) == indent(2) && indent(1) == indent(3),
        }
    }

    /// Whether more rows follow at once, so that some line such as `------` may have been a rule.
    pub fn has_doubtful_rules(&self, block: &mut Block) -> bool {
        if self.is_labelled || self.rows().all(|row| row.filler().is_none()) {
            return false;
        }
        let (mut more, mut has_queens, mut end) = (0, false, self.end);
        while let Some((at, 0, next)) = self.next_row(end, block).filter(|(at, ..)| *at <= end + 1)
        {
            has_queens |= self.row(&next).is_some_and(|row| row.filler().is_none());
            (more, end) = (more + 1, at + 1);
            if more == 4 * self.width {
                break;
            }
        }
        let first = self.rows().next();
        let may_begin_with_rule = first.and_then(Row::filler).is_some_and(|mark| mark != ' ');
        let has_bars = first.is_some_and(|row| row.has_bars);
        (has_queens && has_bars) || ((has_queens || may_begin_with_rule) && more % self.width != 0)
    }

    /// Takes the rest of a grid that is wrong, so that it makes one fault and not several.
    pub fn take_ragged_rows(&mut self, block: &mut Block) {
        let (mut height, mut widest) = (self.segments.len(), self.width);
        let mut at = self.end;
        while let Some(next) = block.get(at).filter(|_| height < widest || self.width == 1) {
            at += 1;
            let is_drawn = |row: &&Row| !row.is_list || row.marks.len() == self.width;
            match next.drawn().rows().find(is_drawn).filter(|_| next.drawn().is_usual()) {
                _ if is_transparent(&next) && at < self.end + 8 => {}
                Some(row) => {
                    (height, widest, self.end) = (height + 1, widest.max(row.marks.len()), at)
                }
                None => break,
            }
        }
    }
}

/// Whether a line like `~~~~` is made of a mark that the user has named, and so is no rule.
fn is_empty_row(line: &Segment, block: &Block) -> bool {
    let is_named = |row: &Row| row.marks.iter().all(|&mark| block.options.empty.contains(mark));
    !block.options.empty.is_empty() && line.drawn().plain.as_ref().is_some_and(is_named)
}

/// Whether a line of `filler` could be a row of the same grid as `other`.
fn goes_with(filler: char, line: &Segment, other: &Row) -> bool {
    let is_alike =
        line.drawn().plain.as_ref().is_some_and(|row| row.is_compact == other.is_compact);
    let has_mark = other.count(filler) > 0 || (filler == ' ' && other.count('_') > 0);
    is_alike
        && (has_mark || filler == BLOCKED || other.count(BLOCKED) > 0 || other.counts.len() == 1)
}
