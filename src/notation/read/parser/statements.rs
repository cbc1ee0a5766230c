//! Statements that declare an instance: `letting n = 8`, `row = [1, 2];` and `block(1,1).`

use super::objects::take_only_board;
use super::{HEAD, Parser};
use crate::notation::read::fault::{Fault, Halt, quoted};
use crate::notation::read::forms::instance::{Instance, Key};
use crate::notation::read::forms::names::BOARD_NAMES;
use crate::notation::read::forms::object::{Balance, is_open};
use crate::notation::read::forms::statement::{self, Start, Syntax};

impl Parser<'_> {
    /// Takes the statement with which the first `head` bytes begin, if they do.
    pub(super) fn take_statement(&mut self, head: usize) -> Result<bool, Halt> {
        let bytes = &self.text.window()[..head];
        let Some(start) = Start::parse(bytes) else { return Ok(false) };
        let first = bytes[start.length..].trim_ascii_start().first().copied();
        let is_list = first.is_none_or(|byte| is_open(byte) || byte == b'a');
        let is_within = self
            .pending
            .instance
            .as_ref()
            .is_some_and(|held| held.board.is_none() && (held.is_formal || held.has_content()));
        let is_statement = match (start.syntax, start.key()) {
            (Syntax::Letting, _) => true,
            (Syntax::Fact, key) => key.is_some(),
            (_, Some(key)) if key.is_list() => is_list,
            (_, Some(_)) => first.is_some_and(|byte| byte.is_ascii_digit()),
            (_, None) => is_list && is_within,
        };
        let unknown = start.brief_length(bytes).filter(|_| !is_statement);
        if !is_statement && unknown.is_none() {
            return Ok(false);
        }
        self.part_answers(statement::is_answer(bytes));
        match unknown {
            Some(length) => self.take_unknown(length)?,
            None => self.read_statement(&start)?,
        }
        Ok(true)
    }

    /// Takes a statement of `length` bytes that is not understood. Others may follow on its line.
    fn take_unknown(&mut self, length: usize) -> Result<(), Halt> {
        let text = String::from_utf8_lossy(self.text.window()[..length].trim_ascii()).into_owned();
        self.doubt_instance(&text, self.text.line());
        self.text.advance(length);
        self.end_statement(b";.,").map(drop)
    }

    /// Passes over a statement that is not understood, which spoils any instance around it.
    pub(super) fn doubt_instance(&mut self, text: &str, line: u64) {
        self.pending.end_lines(&mut self.found);
        let instance = self.pending.instance.get_or_insert_with(|| Box::new(Instance::new(line)));
        instance.unknown.get_or_insert_with(|| (line, text.into()));
        self.note_remark(text, line);
    }

    /// Once a line holds several facts without full stops, each such line is a board.
    fn part_answers(&mut self, begins_an_answer: bool) {
        self.pending.is_board_to_a_line |= begins_an_answer;
        let latest = self.pending.instance.as_ref().and_then(|held| held.bare_line);
        if self.pending.is_board_to_a_line && latest != Some(self.text.line()) {
            self.pending.end_answer(&mut self.found);
        }
    }

    fn read_statement(&mut self, start: &Start) -> Result<(), Halt> {
        self.pending.end_lines(&mut self.found);
        if let (Some(held), Some(key)) = (&self.pending.instance, start.key())
            && held.has(key)
            && !start.may_repeat()
        {
            self.pending.end_instance(held.is_formal, &mut self.found);
        }
        let line = self.text.line();
        let mut instance =
            self.pending.instance.take().unwrap_or_else(|| Box::new(Instance::new(line)));
        self.text.advance(start.length);
        let length = self.find_value()?;
        let line = self.text.line();
        let value = &self.text.window()[..length.unwrap_or(self.text.window().len())];
        match start.key() {
            _ if length.is_none() => {
                instance.spoil(Fault::unclosed("the end of the text").at_line(line))
            }
            // ASP gives a range of rows as `1..8`.
            Some(Key::Size) if start.may_repeat() => {
                instance.add(
                    Key::Size,
                    value.rsplit(|&byte| byte == b'.').next().unwrap_or(value),
                    line,
                );
            }
            Some(key) => instance.add(key, value, line),
            None if BOARD_NAMES.contains(&start.name.as_str()) => {
                let mut inner = self.inner_parser(value.to_vec(), line, instance.size())?;
                take_only_board(&mut inner, &mut instance)?;
            }
            None => {
                let expected = "n, init, blocks, diags, numdiags, m, row or col";
                let advice = "correct the name, or remove the statement";
                instance.spoil(Fault::new(expected, quoted(&start.name), advice).at_line(line));
            }
        }
        self.text.advance(value.len());
        let is_fact = start.syntax == Syntax::Fact;
        let is_ended = self.end_statement(if is_fact { b";.," } else { b";." })?;
        instance.bare_line = (is_fact && !is_ended).then_some(line);
        instance.is_formal |= is_ended || start.syntax != Syntax::Assignment;
        self.pending.instance = Some(instance);
        Ok(())
    }

    /// Moves to the next value, and finds its length: one word, or up to its closing bracket.
    fn find_value(&mut self) -> Result<Option<usize>, Halt> {
        let gap = self
            .find_within_limit(|bytes| bytes.iter().position(|byte| !byte.is_ascii_whitespace()))?;
        self.text.advance(gap.unwrap_or(0));
        let ends_word = |byte: &u8| is_open(*byte) || b" \t\n;,%$/".contains(byte);
        let Some(word) = self.find_within_limit(|bytes| bytes.iter().position(ends_word))? else {
            return Ok(None);
        };
        let window = self.text.window();
        if !is_open(window[word]) {
            return Ok(Some(word - usize::from(window[..word].ends_with(b"."))));
        }
        let mut balance = Balance::default();
        Ok(self.find_within_limit(|bytes| balance.find_close(bytes))?.map(|close| close + 1))
    }

    /// Moves past spaces, any of `marks`, and the end of the line. Says whether there was a mark.
    pub(super) fn end_statement(&mut self, marks: &[u8]) -> Result<bool, Halt> {
        let is_more = |byte: &u8| !marks.contains(byte) && !b" \t".contains(byte);
        let length = self.text.find(HEAD, |bytes| bytes.iter().position(is_more))?.unwrap_or(0);
        let window = self.text.window();
        let is_marked = !window[..length].trim_ascii().is_empty();
        self.tail_line = self.text.line();
        self.text.advance(length + usize::from(window.get(length) == Some(&b'\n')));
        Ok(is_marked)
    }
}
