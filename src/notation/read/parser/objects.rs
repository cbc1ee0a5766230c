//! JSON objects: an XCSP instance, a line of `--json`, or a wrapper around boards.

use std::ops::Range;

use memchr::memchr_iter;

use super::Parser;
use crate::notation::limits::{MAX_MEMBERS, MAX_OBJECT_DEPTH};
use crate::notation::read::bytes::Text;
use crate::notation::read::fault::{Fault, Halt};
use crate::notation::read::forms::instance::{Instance, Key};
use crate::notation::read::forms::object::{Balance, is_open, members};
use crate::notation::read::forms::table::{BOARD_NAMES, numbered};
use crate::notation::read::forms::{list, plain};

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
        let object = &self.text.window()[..=close];
        let (names, values): (Vec<_>, Vec<_>) = members(object).take(MAX_MEMBERS + 1).unzip();
        if names.len() > MAX_MEMBERS {
            return Err(too_many(MAX_MEMBERS, "members in an object"));
        }
        let mut instance = Instance::new(line);
        for (name, value) in names.iter().zip(&values) {
            let text = &object[value.clone()];
            let key = Key::named(name).filter(|key| !instance.has(*key) && text != b"null");
            if let Some(key) = key.filter(|key| key.is_list() == text.starts_with(b"[")) {
                instance.add(key, text, line + lines_in(&object[..value.start]));
            }
        }
        let boards = boards_within(object, &names, &values);
        self.text.advance(close + 1);
        let mut inner =
            boards.map(|text| self.inner_parser(text, line, instance.size())).transpose()?;
        if instance.has_content() || (names.len() == 1 && instance.has(Key::Size)) {
            if let Some(inner) = &mut inner {
                take_only_board(inner, &mut instance)?;
            }
            self.found.push(line, instance.finish(0, &self.found.options));
        } else if inner.is_some() {
            self.inner = inner.map(Box::new);
        } else {
            self.found.pass_over(line, "an object without a board");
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
    if inner.next()?.is_some() {
        instance.spoil(Fault::new(
            "one board in an instance",
            "more",
            "write an instance for each",
        ));
    }
    Ok(())
}

/// The text of the values that hold boards, on the lines where they stood.
fn boards_within(object: &[u8], names: &[String], values: &[Range<usize>]) -> Option<Vec<u8>> {
    let holds_board = |name: &str, value: &[u8]| match value {
        // A count is a string too.
        [b'"' | b'\'', inside @ .., _] => !name.ends_with('s') || plain::row(inside).is_none(),
        _ => value.first().is_some_and(|&byte| is_open(byte)),
    };
    let named = BOARD_NAMES.iter().find_map(|wanted| {
        let mut members = names.iter().zip(values);
        members.find(|(name, value)| name == wanted && holds_board(name, &object[(*value).clone()]))
    });
    if let Some((name, value)) = named {
        // `"solutions": []` is no boards, and not one board without columns.
        let inside = object[value.clone()].get(1..).unwrap_or_default();
        let is_none = name.ends_with('s') && inside.trim_ascii() == b"]";
        return Some(excerpt(object, (!is_none).then_some(value)));
    }
    let is_scalar = |value: &Range<usize>| !object[value.clone()].iter().any(|&byte| is_open(byte));
    if let Some(columns) = numbered(names).filter(|_| values.iter().all(is_scalar)) {
        let cells: Vec<_> = columns.into_iter().map(|at| &object[values[at].clone()]).collect();
        return Some([b"[", &cells.join(&b',')[..], b"]"].concat());
    }
    let is_nested = |(name, value): &(&String, &Range<usize>)| {
        let value = &object[(*value).clone()];
        let has_objects =
            value.strip_prefix(b"[").unwrap_or(value).trim_ascii_start().starts_with(b"{");
        has_objects || (list::is_number(name) && value.starts_with(b"["))
    };
    let mut nested = names.iter().zip(values).filter(is_nested).map(|(_, value)| value).peekable();
    nested.peek().is_some().then(|| excerpt(object, nested))
}

fn excerpt<'v>(object: &[u8], values: impl IntoIterator<Item = &'v Range<usize>>) -> Vec<u8> {
    let (mut text, mut end) = (Vec::new(), 0);
    for value in values {
        text.extend(std::iter::repeat_n(b'\n', lines_in(&object[end..value.start]) as usize));
        match &object[value.clone()] {
            [b'"' | b'\'', inside @ .., _] => text.extend(unescaped(inside)),
            bracketed => text.extend(bracketed),
        }
        end = value.end;
    }
    text
}

/// The text of a JSON string, given without its quotes.
pub(super) fn unescaped(inside: &[u8]) -> Vec<u8> {
    let parse = || serde_json::from_slice::<String>(&[b"\"", inside, b"\""].concat()).ok();
    inside
        .contains(&b'\\')
        .then(parse)
        .flatten()
        .map_or_else(|| inside.to_vec(), String::into_bytes)
}

fn lines_in(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}
