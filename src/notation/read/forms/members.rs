//! Which members of an object hold its boards.

use std::ops::Range;

use super::instance::{Instance, Key};
use super::names::{BOARD_NAMES, numbered};
use super::object::{self, is_close, is_open, unescaped};
use super::rows::LEAST_LIKELY_SIZE;
use super::{list, plain};
use crate::board::EMPTY;
use crate::notation::limits::MAX_MEMBERS;
use crate::notation::read::fault::{Fault, Parsed, quoted};

/// How much of a value shows whether it is a list of rows.
const SAMPLE: usize = 1 << 12;

pub struct Members<'t> {
    object: &'t [u8],
    names: Vec<String>,
    places: Vec<Range<usize>>,
}

impl<'t> Members<'t> {
    /// The members of `object`, up to one past the limit.
    pub fn of(object: &'t [u8]) -> Self {
        let (names, places) = object::members(object).take(MAX_MEMBERS + 1).unzip();
        Self { object, names, places }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    fn value(&self, at: usize) -> &'t [u8] {
        &self.object[self.places[at].clone()]
    }

    fn values(&self) -> impl Iterator<Item = &'t [u8]> {
        (0..self.len()).map(|at| self.value(at))
    }

    /// The size, blocks and so on that the object states. It begins on `line`.
    pub fn instance(&self, line: u64) -> Instance {
        let mut instance = Instance::new(line);
        for (at, value) in self.values().enumerate() {
            let key =
                Key::named(&self.names[at]).filter(|key| !instance.has(*key) && value != b"null");
            if let Some(key) = key.filter(|key| key.is_list() == value.starts_with(b"[")) {
                instance.add(key, value, line + lines_in(&self.object[..self.places[at].start]));
            }
        }
        instance
    }

    /// The text of the boards, on the lines where they stood. `size` is N, if that is known.
    pub fn boards(&self, size: Option<u32>) -> Option<Parsed<Vec<u8>>> {
        self.named()
            .or_else(|| self.keyed(size))
            .map(Ok)
            .or_else(|| self.columns())
            .or_else(|| self.nested())
    }

    /// The value under a name such as `solution`.
    fn named(&self) -> Option<Vec<u8>> {
        let holds_board = |at: usize| match self.value(at) {
            // A count is a string too.
            [b'"' | b'\'', inside @ .., _] => {
                !self.names[at].ends_with('s') || plain::row(inside).is_none()
            }
            value => value.first().is_some_and(|&byte| is_open(byte)),
        };
        let find = |wanted| (0..self.len()).find(|&at| self.names[at] == wanted && holds_board(at));
        let at = BOARD_NAMES.into_iter().find_map(find)?;
        // `"solutions": []` is no boards, and not one board without columns.
        let is_none = self.names[at].ends_with('s') && self.value(at)[1..].trim_ascii() == b"]";
        Some(self.excerpt((!is_none).then_some(at)))
    }

    /// Values under numbers: the rows of some or all columns, or strings that are each a board.
    fn keyed(&self, size: Option<u32>) -> Option<Vec<u8>> {
        let key = |at: usize| Some((self.names[at].parse::<u32>().ok()?, self.value(at)));
        let mut keyed: Vec<_> = (0..self.len()).map(key).collect::<Option<_>>()?;
        keyed.sort_by_key(|&(key, _)| key);
        let listed = || bracketed(keyed.iter().map(|&(_, value)| value));
        let queen = |&(key, value): &(u32, &[u8])| Some([key, plain::row(bare(value))?]);
        let Some(queens) = keyed.iter().map(queen).collect::<Option<Vec<_>>>() else {
            return self.values().all(|value| bare(value) != value).then(listed);
        };
        let first = keyed.first()?.0.min(1);
        let is_whole = keyed.iter().zip(first..).all(|(&(key, _), wanted)| key == wanted)
            && size.map_or(self.len() >= LEAST_LIKELY_SIZE, |size| size as usize == self.len());
        let placed: Vec<_> = queens.into_iter().filter(|&[_, row]| row != EMPTY).collect();
        Some(if is_whole { listed() } else { format!("{placed:?}").into_bytes() })
    }

    /// The rows under names such as `c0`, `c1`, ...
    fn columns(&self) -> Option<Parsed<Vec<u8>>> {
        let columns = numbered(&self.names).filter(|_| self.values().all(is_scalar))?;
        Some(columns.map(|columns| bracketed(columns.into_iter().map(|at| self.value(at)))))
    }

    /// Objects within this one, and lists under numbers.
    fn nested(&self) -> Option<Parsed<Vec<u8>>> {
        if self.len() > 1 && self.values().all(is_series) {
            let found = "objects of numbered values, which may be the boards or their columns";
            let advice = "from pandas, use to_json(orient='values')";
            return Some(Err(Fault::new("a list of boards", found, advice)));
        }
        let is_nested = |&at: &usize| {
            let value = self.value(at);
            let has_objects =
                value.strip_prefix(b"[").unwrap_or(value).trim_ascii_start().starts_with(b"{");
            has_objects || (list::is_number(&self.names[at]) && value.starts_with(b"["))
        };
        let mut nested = (0..self.len()).filter(is_nested).peekable();
        nested.peek().is_some().then(|| Ok(self.excerpt(nested)))
    }

    /// Why an object that gave no board cannot be passed over: it names one, or it holds rows.
    pub fn lost_board(&self, is_among_boards: bool) -> Option<Fault> {
        self.names.iter().zip(self.values()).find_map(|(name, value)| {
            if ["preset", "board"].contains(&name.as_str()) && !value.iter().all(u8::is_ascii_digit)
            {
                let found = quoted(&sample(value));
                return Some(Fault::new(format!("a board under {name:?}"), found, "correct it"));
            }
            let rows = rows_in(value)?;
            let is_likely = rows.len() >= LEAST_LIKELY_SIZE && list::fits(&rows);
            (is_likely || (is_among_boards && rows.len() > 1)).then(|| {
                let advice = "correct the name, or remove the object if it holds no board";
                Fault::new("a name such as \"preset\" or \"solution\"", quoted(name), advice)
            })
        })
    }

    fn excerpt(&self, members: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let (mut text, mut end) = (Vec::new(), 0);
        for at in members {
            let lines = lines_in(&self.object[end..self.places[at].start]);
            text.extend(std::iter::repeat_n(b'\n', lines as usize));
            match self.value(at) {
                [b'"' | b'\'', inside @ .., _] => text.extend(unescaped(inside)),
                bracketed => text.extend(bracketed),
            }
            end = self.places[at].end;
        }
        text
    }
}

/// Whether the value is like `{"0": 4, "1": null}`.
fn is_series(value: &[u8]) -> bool {
    value.strip_prefix(b"{").is_some_and(is_scalar)
        && object::members(value).next().is_some_and(|(name, _)| list::is_number(&name))
}

fn is_scalar(value: &[u8]) -> bool {
    !value.iter().any(|&byte| is_open(byte))
}

/// The value without its quotes.
fn bare(value: &[u8]) -> &[u8] {
    if let [b'"' | b'\'', inside @ .., _] = value { inside } else { value }
}

fn sample(value: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&value[..value.len().min(SAMPLE)])
}

/// The rows with which the value begins, in whatever brackets, if it has nothing else.
fn rows_in(value: &[u8]) -> Option<Vec<u32>> {
    let is_bracket =
        |letter| u8::try_from(letter).is_ok_and(|byte| is_open(byte) || is_close(byte));
    let text = sample(value).replace(is_bracket, " ");
    list::words(&text).take(SAMPLE / 16).map(|word| plain::row(word.as_bytes())).collect()
}

fn bracketed<'v>(values: impl Iterator<Item = &'v [u8]>) -> Vec<u8> {
    [b"[", &values.collect::<Vec<_>>().join(&b',')[..], b"]"].concat()
}

fn lines_in(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
