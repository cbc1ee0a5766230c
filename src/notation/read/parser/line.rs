//! Decides what one line is, when it is not a plain list.

use super::Parser;
use crate::board::EMPTY;
use crate::notation::limits::{MAX_IDLE_REMARKS, MAX_IDLE_STEPS};
use crate::notation::read::fault::{Fault, quoted};
use crate::notation::read::forms::grid_row::Row;
use crate::notation::read::forms::instance::Key;
use crate::notation::read::forms::rows::{self, LEAST_LIKELY_SIZE};
use crate::notation::read::forms::table::Table;
use crate::notation::read::forms::{cell, chess, label, list, plain, prose, statement};

/// A first line of this many digits is a board with a mistake in it, and not a count.
const LEAST_SURE_DIGITS: usize = 6;

impl Parser<'_> {
    pub(super) fn classify(&mut self, text: &str, line: u64) {
        let (whole, text) = (text, text.trim_matches(' '));
        if text.trim().is_empty() {
            return self.take_gap();
        }
        if prose::is_rule(text) {
            return;
        }
        if self.table.is_some() && prose::is_total(text) {
            return self.pass_over(text, line);
        }
        if prose::is_comment(text) && Row::parse(text, line).is_none() {
            return self.heed_axes(text);
        }
        // The spaces around a lone mark may be the other squares of its row.
        if let Some(row) = text.chars().nth(1).is_none().then(|| Row::parse(whole, line)).flatten()
        {
            return self.pending.push_row(row, &mut self.found);
        }
        let is_first = !self.found.has_boards && self.table.is_none();
        let may_be_squares = self.found.options.size.is_some()
            && !whole.starts_with("  ")
            && !text.contains([',', ';', '\t', '|'])
            && text.contains(|letter: char| letter.is_ascii_digit());
        let header = || Table::parse(whole, is_first);
        if let Some(table) = (!may_be_squares).then(header).flatten() {
            return self.begin_table(table);
        }
        match self.table.as_mut().and_then(|table| table.pick(text)) {
            Some(Ok(cell))
                if cell::unwrapped(&cell).trim().is_empty()
                    && list::words(text).next().is_some() =>
            {
                self.push(line, Err(Fault::empty_list()));
            }
            Some(Ok(cells)) => self.classify_content(cell::unwrapped(&cells), line),
            Some(Err(fault)) => self.push(line, Err(fault)),
            None => self.classify_content(cell::of_board(text).unwrap_or(text), line),
        }
    }

    /// Takes a line, a cell of a table, a string, or what lies between two brackets.
    pub(super) fn classify_content(&mut self, text: &str, line: u64) {
        if text.is_empty() || prose::is_rule(text) {
            return;
        }
        if let Some(row) = Row::parse(text, line) {
            if row.filler == Some(b' ') && (self.table.is_some() || self.found.is_after_board) {
                self.found.blank_lines.push_back(line);
            }
            return self.pending.push_row(row, &mut self.found);
        }
        if prose::is_comment(text) {
            return;
        }
        if prose::is_verdict(text) {
            self.idle = (0, self.text.offset());
            return self.pass_over(text, line);
        }
        let text = prose::without_comment(text);
        let inside = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let text = inside.filter(|inside| !inside.starts_with("NA>")).unwrap_or(text);
        if let Some(row) = Row::parse(text, line) {
            return self.pending.push_row(row, &mut self.found);
        }
        let (label, rest) = label::split(label::without_fields(text));
        if label::hides_a_board(label) {
            return self.take_words(text, line);
        }
        if let Some(board) = chess::fen(rest, &self.found.options) {
            return self.push(line, board);
        }
        let is_meant = label::names_a_board(label);
        if let Some(board) = is_meant.then(|| chess::squares(rest, &self.found.options)).flatten() {
            return self.push(line, board);
        }
        if rest.matches('\t').count() < 2 && self.take_word(label, rest, line) {
            return;
        }
        let stated = self.table.as_ref().and_then(Table::width);
        let least = if label.is_empty() {
            1
        } else if is_meant {
            2
        } else {
            LEAST_LIKELY_SIZE
        };
        match list::parse(rest, stated.or(self.found.options.size.map(|size| size as usize))) {
            Ok(rows) if rows.len() >= least => self.push_parsed_list(line, Ok(rows)),
            Err(fault) if is_meant && prose::is_mostly_rows(rest) => {
                let fault =
                    if list::words(rest).all(list::is_row) { Fault::uneven() } else { fault };
                self.push_parsed_list(line, label::after_first_word(rest).ok_or(fault));
            }
            _ => self.take_words(text, line),
        }
    }

    /// Takes a line of one word, if that is a board or a number.
    fn take_word(&mut self, label: &str, text: &str, line: u64) -> bool {
        let word = list::unquoted(text);
        if let (Some(size), "-", false) = (self.found.options.size, word, self.pending.has_column())
        {
            self.push(line, rows::empty(size, &self.found.options));
            return true;
        }
        // CSV writes a lone empty cell as `""`.
        let is_blank = text == "\"\"" && (self.pending.has_column() || !self.found.has_boards);
        let row = if is_blank { Some(EMPTY) } else { plain::row(word.as_bytes()) };
        let number = row.filter(|_| label.is_empty());
        let is_board = |rows: &Vec<u32>| {
            let is_expected = match self.found.latest_size {
                Some(size) => size == rows.len(),
                None => rows.len() >= LEAST_SURE_DIGITS || list::fits(rows),
            };
            let is_sure = list::is_full(rows) || rows.contains(&EMPTY);
            match label.to_lowercase() {
                label if label.contains("solutions") || !label::names_a_board(&label) => false,
                label if label.contains(':') && !label.contains(char::is_alphabetic) => is_sure,
                _ => is_sure || is_expected,
            }
        };
        match (list::compact(word).filter(is_board), number) {
            (Some(rows), _) if !self.pending.has_column() || list::is_full(&rows) => {
                self.push_parsed_list(line, Ok(rows));
            }
            (_, Some(number)) => self.pending.push_number(line, number, &mut self.found),
            _ => return false,
        }
        true
    }

    /// Passes over a title or a total. Other words among boards are a board gone wrong.
    fn take_words(&mut self, text: &str, line: u64) {
        self.pending.end_lines(&mut self.found);
        if self.found.has_boards && list::is_number(text) {
            return self.push(line, Err(Fault::lone_number(quoted(text))));
        }
        let is_stray =
            self.found.is_after_board && line != self.tail_line && !prose::is_remark(text);
        let telling = if self.found.has_boards { 2 } else { LEAST_LIKELY_SIZE };
        if is_stray || list::begins_with_rows(text, telling) || label::has_board_within(text) {
            let advice = "correct it, or begin the line with # if it is not a board";
            return self.push(line, Err(Fault::new("a board", quoted(text), advice)));
        }
        if statement::is_code(text) || (self.pending.instance.is_some() && statement::is_stub(text))
        {
            return self.doubt_instance(text, line);
        }
        self.heed_axes(text);
        self.pass_over(text, line);
    }

    fn pass_over(&mut self, text: &str, line: u64) {
        self.pending.end_lines(&mut self.found);
        // Words part the answers of an ASP solver, which do not repeat the size.
        if self.pending.instance.as_ref().is_some_and(|held| held.has(Key::QueenFacts)) {
            self.pending.end_instance(false, &mut self.found);
        }
        self.note_remark(text, line);
    }

    pub(super) fn note_remark(&mut self, text: &str, line: u64) {
        self.idle.0 += MAX_IDLE_STEPS / MAX_IDLE_REMARKS - 1;
        self.found.pass_over(line, text);
    }
}
