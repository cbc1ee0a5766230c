//! Headers that only the next line gives away: Markdown's, and those that pandas prints.

use super::Parser;
use crate::notation::read::fault::Halt;
use crate::notation::read::forms::grid_row::Row;
use crate::notation::read::forms::table::Table;
use crate::notation::read::forms::{list, names, prose};

/// The longest header, and the longest line below one, that is looked at.
const MAX_LINE: usize = 1 << 16;

/// Whether the line is spaced out to stand above columns.
pub(super) fn is_padded(line: &[u8]) -> bool {
    line.len() <= MAX_LINE && (line.starts_with(b" ") || line.windows(2).any(|pair| pair == b"  "))
}

/// The column in which each word ends.
fn word_ends(line: &str) -> impl Iterator<Item = usize> {
    let neighbours = line.chars().zip(line.chars().skip(1).chain([' ']));
    neighbours.enumerate().filter(|(_, (a, b))| *a != ' ' && *b == ' ').map(|(at, _)| at)
}

impl Parser<'_> {
    /// Takes the line just passed, if the line ahead shows it to be a header.
    pub(super) fn take_header(&mut self, text: &str) -> Result<bool, Halt> {
        let table = match text.contains('|') {
            true if text.len() <= MAX_LINE && Row::parse(text, 0).is_none() => {
                Table::of_markdown(text)
            }
            false if is_padded(text.as_bytes()) => Table::of_frame(text),
            _ => None,
        };
        let Some(table) = table else { return Ok(false) };
        let length = self.text.find_line_end(MAX_LINE)?.unwrap_or(0);
        let window = self.text.window();
        let next = prose::clean(&window[..length.min(window.len())]);
        let is_header = if table.is_spaced() {
            // A title is words too, but does not line up with the board below it.
            let is_title =
                text.contains(char::is_alphabetic) && !word_ends(text).eq(word_ends(&next).skip(1));
            table.has_index_in(&next) && !is_title
        } else {
            // Only the first rule of a table has the header above it.
            let is_data = list::words(text).any(list::is_number)
                && self.table.is_some()
                && self.found.is_after_board;
            prose::is_rule(&next) && next.contains('|') && !is_data
        };
        if is_header {
            self.begin_table(table);
        }
        Ok(is_header)
    }

    pub(super) fn begin_table(&mut self, table: Table) {
        self.pending.end_lines(&mut self.found);
        self.found.blank_lines.clear();
        if table.has_queens() {
            self.found.name_axes(true);
        }
        self.table = Some(table);
    }

    /// Lets a title or a comment such as `# row col` give the order of the pairs below it.
    pub(super) fn heed_axes(&mut self, title: &str) {
        if let Some(is_row_first) = names::is_row_first(title) {
            self.pending.end_lines(&mut self.found);
            self.found.name_axes(is_row_first);
        }
    }
}
