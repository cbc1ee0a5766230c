//! The forms, one to a file, and the order in which they are asked.
//!
//! A form looks at the first segment, and as far into the block behind it as it needs. It answers
//! with a reading of some segments, or with none. It changes nothing, but for a header, which sets
//! the table. A form that looks far must take what it saw, or each line would be seen many times.

mod axis;
mod column;
mod digits;
mod fen;
mod grid;
mod header;
mod indexed;
mod joined;
mod layout;
mod list;
mod number;
mod one_hot;
mod pairs;
mod r_print;
mod record;
mod squares;
mod statements;
mod text;
mod wrapped;

use super::ReadOptions;
use super::block::Block;
use super::reading::Reading;
use super::segment::Segment;

type Form = fn(&Segment, &mut Block) -> Option<Reading>;

/// Each form, with the names under which it is asked when the user names a form. One without names
/// is always asked. `docs/notation.md` has the same table.
const FORMS: [(Form, &[&str]); 21] = [
    (layout::read, &[]),
    (record::read, &[]),
    (statements::read, &["instance", "json"]),
    (axis::read, &["grid", "csv"]),
    (header::read, &[]),
    (r_print::read, &["rows", "grid"]),
    (column::read, &["column", "npy"]),
    (one_hot::read, &["one-hot", "csv", "json", "npy"]),
    (joined::read, &["grid"]),
    (grid::read, &["grid", "csv", "json", "npy"]),
    (layout::comment, &[]),
    (digits::read, &["digits", "rows", "csv", "json"]),
    (pairs::read, &["pairs", "csv", "json", "npy"]),
    (layout::rule, &[]),
    (fen::read, &["fen", "csv", "json"]),
    (squares::read, &["squares", "csv", "json"]),
    (number::read, &[]),
    (indexed::read, &["indexed"]),
    (wrapped::read, &["wrapped"]),
    (list::read, &["rows", "csv", "json", "npy"]),
    (text::verdict, &[]),
];

/// The reading of the first form that has one. What no form reads is text.
pub fn read(first: &Segment, block: &mut Block) -> Reading {
    let named = block.options.form;
    let is_asked =
        |names: &[&str]| names.is_empty() || named.is_none_or(|name| names.contains(&name));
    let mut forms = FORMS.iter().filter(|(_, names)| is_asked(names));
    forms.find_map(|(form, _)| form(first, block)).unwrap_or_else(|| text::read(first, block))
}

/// The names that a user may give.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = FORMS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether a plain list of rows may be read as one.
#[inline]
pub fn allows_lists(options: &ReadOptions) -> bool {
    options.form.is_none_or(|name| ["rows", "csv", "json", "npy"].contains(&name))
}
