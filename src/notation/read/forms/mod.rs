//! The forms, one to a file, and the order in which they are asked.
//!
//! A form looks at the first segment, and as far into the block behind it as it needs. It answers
//! with a reading of some segments, or with none. What later lines must know of it, it leaves in
//! the block. A form that looks far must take what it saw, or each line would be seen many times.

mod axis;
mod chequered;
mod column;
mod comment;
mod digits;
mod doubt;
mod fen;
mod flat_grid;
mod grid;
mod header;
mod indexed;
mod layout;
mod list;
mod number;
mod pairs;
mod r_print;
mod record;
mod squares;
mod statements;
mod text;
mod title;
mod wrapped;

// What every form works with.
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::Setting::{Form, Size};

use super::block::Block;
use super::kept::Kept;
use super::reading::{Item, Meaning, Reading, Style};
use super::rows::{self, counts_up, fits, is_full, is_solution};
use super::syntax::{label, list as lists, marks, names, plain, prose, runs, tokens, words};
use super::{Body, Field, LEAST_LIKELY_SIZE, Parsed, Place, ReadOptions, Segment, Segmenter};
use super::{SyntaxError, Take, quoted, require, table};
use crate::board::{EMPTY, Preset, Square};
use crate::notation::limits::MAX_GRID_SIZE;
use {lists::List, marks::Row, tokens::Token};

/// The option that advice names, where `Field` is a record's.
const FIELD: super::Setting = super::Setting::Field;

type Read = fn(&Segment, &mut Block) -> Option<Reading>;

/// Each form, with the names under which it is asked when the user names a form. One without names
/// is always asked. `docs/notation.md` has the same table.
const FORMS: &[(Read, &[&str])] = &[
    (comment::struck_out, &[]),
    (layout::read, &[]),
    (title::read, &[]),
    (record::read, &[]),
    (as_before, &[]),
    (statements::read, &["instance", "json"]),
    (axis::read, &["grid", "csv"]),
    (header::read, &[]),
    (r_print::read, &["rows", "grid"]),
    (column::read, &["column", "npy"]),
    (flat_grid::one_hot, &["one-hot", "csv", "json", "npy"]),
    (flat_grid::in_words, &["grid"]),
    (chequered::read, &["grid"]),
    (grid::read, &["grid", "csv", "json", "npy"]),
    (comment::read, &[]),
    (fen::read, &["fen", "csv", "json"]),
    (squares::read, &["squares", "csv", "json"]),
    (digits::read, &["digits", "rows", "csv", "json"]),
    (pairs::read, &["pairs", "csv", "json", "npy"]),
    (layout::rule, &[]),
    (number::read, &[]),
    (number::totals, &[]),
    (indexed::read, &["indexed"]),
    (wrapped::read, &["wrapped"]),
    (list::read, LISTS),
];

const LISTS: &[&str] = &["rows", "csv", "json", "npy"];

/// The reading of the first form that has one. What no form reads is text.
pub fn read(first: &Segment, block: &mut Block) -> Reading {
    let named = block.options.form;
    let is_asked = |names: &[&str]| names.is_empty() || named.is_none_or(|it| names.contains(&it));
    let reading =
        FORMS.iter().filter(|form| is_asked(form.1)).find_map(|form| form.0(first, block));
    reading.unwrap_or_else(|| Reading { length: 1, items: vec![text::read(first, block)] })
}

/// A board in the form and of the size of the one before it. Most lines are such, and this spares
/// them the forms between.
fn as_before(first: &Segment, block: &mut Block) -> Option<Reading> {
    let read: Read = match block.kept.style {
        Style::List(0, 0) if allows_lists(&block.options) => list::plain,
        Style::Digits if first.value().is_some() && !first.is_drawn() => digits::read,
        Style::Squares => squares::read,
        Style::Fen => fen::read,
        _ => return None,
    };
    require(!first.text().is_some_and(|text| text.starts_with('#') || prose::is_comment(text)))?;
    let size = block.kept.size? as u32;
    read(first, block)
        .filter(|it| it.items.iter().all(|item| item.board().map(Preset::size) == Some(size)))
}

/// The names that a user may give.
pub fn names() -> Vec<&'static str> {
    let names = FORMS.iter().flat_map(|(_, names)| names.iter().copied());
    Vec::from_iter(BTreeSet::from_iter(names))
}

/// Whether a plain list of rows may be read as one.
pub fn allows_lists(options: &ReadOptions) -> bool {
    options.form.is_none_or(|name| LISTS.contains(&name))
}
