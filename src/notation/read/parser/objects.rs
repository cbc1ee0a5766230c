//! JSON objects: an XCSP instance, a line of `--json`, or a wrapper around boards.

use super::Parser;
use crate::notation::limits::{MAX_MEMBERS, MAX_OBJECT_DEPTH};
use crate::notation::read::bytes::Text;
use crate::notation::read::fault::{Fault, Halt};
use crate::notation::read::forms::instance::{Instance, Key};
use crate::notation::read::forms::members::Members;
use crate::notation::read::forms::object::Balance;

impl<'a> Parser<'a> {
    /// Takes the object with which the window begins.
    pub(super) fn take_object(&mut self) -> Result<(), Halt> {
        let (line, mut balance) = (self.text.line(), Balance::default());
        self.pending.make_way(&mut self.found);
        let Some(close) = self.find_within_limit(|bytes| balance.find_close(bytes))? else {
            self.text.advance(self.text.window().len());
            self.found.push(line, Err(Fault::unclosed("the end of the text")));
            return Ok(());
        };
        let members = Members::of(&self.text.window()[..=close]);
        if members.len() > MAX_MEMBERS {
            return Err(too_many(MAX_MEMBERS, "members in an object"));
        }
        let mut instance = members.instance(line);
        let text = members.boards(instance.size().or(self.found.options.size)).transpose();
        let text = text.unwrap_or_else(|fault| {
            instance.spoil(fault);
            None
        });
        let mut inner =
            text.map(|text| self.inner_parser(text, line, instance.size())).transpose()?;
        if instance.has_content() || (members.len() == 1 && instance.has(Key::Size)) {
            if let Some(inner) = &mut inner {
                take_only_board(inner, &mut instance)?;
            }
            self.found.push(line, instance.finish(0, &self.found.options));
        } else if let Some((line, board)) = inner.as_mut().map_or(Ok(None), Self::next)? {
            self.found.push(line, board);
            self.inner = inner.map(Box::new);
        } else if let Some(fault) = members.lost_board(self.found.has_boards) {
            self.found.push(line, Err(fault));
        } else {
            self.found.pass_over(line, "an object without a board");
        }
        self.text.advance(close + 1);
        Ok(())
    }

    /// Takes the next board that `inner` reads within the latest object.
    pub(super) fn step_within(&mut self, mut inner: Box<Self>) -> Result<(), Halt> {
        if let Some((line, board)) = inner.next()? {
            self.found.push(line, board);
            self.inner = Some(inner);
        } else {
            let firsts = self.found.first_of_base.iter_mut().zip(inner.found.first_of_base);
            firsts.for_each(|(first, within)| *first = first.or(within));
        }
        Ok(())
    }

    /// A parser for a value that begins on `line`, in which boards must have the size stated.
    pub(super) fn inner_parser(
        &self,
        mut text: Vec<u8>,
        line: u64,
        size: Option<u32>,
    ) -> Result<Self, Halt> {
        if self.object_depth == MAX_OBJECT_DEPTH {
            return Err(too_many(MAX_OBJECT_DEPTH, "objects around a board"));
        }
        text.push(b'\n');
        let options = size.map_or(self.found.options, |size| self.found.options.with_size(size));
        Ok(Self { object_depth: self.object_depth + 1, ..Self::new(Text::of(text, line), options) })
    }
}

fn too_many(limit: usize, what: &str) -> Halt {
    Fault::new(format!("at most {limit} {what}"), "more", "write one board to a line").into()
}

/// Gives the instance the queens of the one board that `inner` reads.
pub(super) fn take_only_board(inner: &mut Parser, instance: &mut Instance) -> Result<(), Halt> {
    match inner.next()? {
        Some((_, Ok(board))) => instance.board = Some(board),
        Some((line, Err(fault))) => instance.spoil(fault.at_line(line)),
        None => {}
    }
    instance.is_column_first = inner.found.has_column_first_pairs;
    if inner.next()?.is_some() {
        instance.spoil(Fault::new(
            "one board in an instance",
            "more",
            "write an instance for each",
        ));
    }
    Ok(())
}
