//! Records in which no usual name holds a board: wrappers, numbered values, and slips of the pen.

use super::{Record, no_board};
use crate::board::EMPTY;
use crate::notation::read::fault::{SyntaxError, quoted};
use crate::notation::read::instance::Key;
use crate::notation::read::reading::{Item, Style};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, fits};
use crate::notation::read::segment::{Field, Segment, object};
use crate::notation::read::syntax::names::{ANSWER_NAMES, PUZZLE_NAMES, is_board_name};
use crate::notation::read::syntax::{chess, label, numbers, plain, words};
use crate::notation::read::{ReadOptions, Setting, Take};

/// How much of a value shows whether it is a board.
const SAMPLE: usize = 1 << 12;

/// The boards of a record whose `answer`, if it has one, held none.
pub fn items(record: &Record, answer: Option<&Field>) -> Vec<Item> {
    let Record { fields, instance, options, .. } = record;
    let is_empty_board = instance.has(Key::Size)
        && fields.iter().all(|field| ["n", "id"].contains(&field.name.as_str()));
    if is_empty_board {
        return vec![Item::of_board(instance.board(None, 0, options), Style::Other)];
    }
    if let Some(queens) = numbered_rows(fields) {
        let size = options.size.map_or(fields.len(), |size| size as usize);
        let is_whole = size < LEAST_LIKELY_SIZE
            && options.size.is_some()
            && queens.iter().map(|queen| queen[0]).eq(0..size as u32);
        let placed: Vec<_> = queens.iter().copied().filter(|&[_, row]| row != EMPTY).collect();
        return vec![match is_whole {
            true => {
                Item::of_list(queens.iter().map(|queen| queen[1]).collect(), Style::Other, options)
            }
            false => Item::of_pairs(&placed, Style::Other, record.block),
        }];
    }
    let is_series = |field: &Field| {
        field.text.starts_with('{')
            && numbered_rows(&Vec::from_iter(object::fields(field.text.as_bytes(), 0))).is_some()
    };
    if fields.len() > 1 && fields.iter().all(is_series) {
        let found = "objects of numbered values, which may be the boards or their columns";
        let advice = "from pandas, use to_json(orient='values')";
        return vec![Item::of_fault(SyntaxError::new("a list of boards", found, advice))];
    }
    // What lies within is read in the mode of the text around it.
    let within = ReadOptions { take: record.block.options.take, ..*options };
    let is_wrapped = |field: &&Field| {
        has_objects(field)
            || has_facts(field)
            || (words::is_number(&field.name) && (field.is_string || field.text.starts_with('[')))
    };
    let items: Vec<_> =
        fields.iter().filter(is_wrapped).flat_map(|field| record.boards(field, &within)).collect();
    if items.is_empty() { lost_board(record, answer).into_iter().collect() } else { items }
}

pub fn has_objects(field: &Field) -> bool {
    !field.is_string && field.text.trim_start_matches(['[', ' ', '\t', '\n']).starts_with('{')
}

/// Whether the value is a solver's list of strings such as `queen(1,3)`.
fn has_facts(field: &Field) -> bool {
    field.text.starts_with('[') && ["\"queen(", "\"q("].iter().any(|fact| field.text.contains(fact))
}

/// Each number with its row, if the object is like `{"1": 4, "3": null}`.
fn numbered_rows(fields: &[Field]) -> Option<Vec<[u32; 2]>> {
    let queen =
        |field: &Field| Some([field.name.parse().ok()?, plain::row(field.text.as_bytes())?]);
    fields.iter().map(queen).collect::<Option<Vec<_>>>().filter(|queens| !queens.is_empty())
}

/// Why a record that gave no board cannot be skipped: it names one, or something in it may be one.
fn lost_board(record: &Record, answer: Option<&Field>) -> Option<Item> {
    let is_among_boards = record.block.kept.count > 0;
    let is_verdict =
        |field: &Field| ["impossible", "unknown", "error", "[]"].contains(&field.text.as_str());
    record.fields.iter().find_map(|field| {
        let is_named = ["preset", "puzzle", "board"].contains(&field.name.as_str())
            && !words::is_number(&field.text);
        let is_blank = field.is_string
            && field.text.is_empty()
            && is_board_name(&field.name)
            && record.block.options.take != Take::Puzzles;
        if is_named
            || is_blank
            || answer.is_some_and(|answer| answer.name == field.name && !is_verdict(field))
        {
            return Some(no_board(field));
        }
        let sample =
            String::from_utf8_lossy(&field.text.as_bytes()[..field.text.len().min(SAMPLE)]);
        let bare = sample.replace(['[', ']', '(', ')', '{', '}'], " ");
        let rows: Option<Vec<_>> =
            words::split(&bare).map(|word| plain::row(word.as_bytes())).collect();
        let is_board = match rows {
            _ if label::names_a_figure(&field.name) || has_objects(field) => false,
            Some(rows) => {
                (rows.len() >= LEAST_LIKELY_SIZE && (fits(&rows) || sample.len() == SAMPLE))
                    || (is_among_boards && rows.len() > 1)
            }
            None => record.boards(field, &record.options).iter().any(|item| {
                item.board().is_some_and(|board| board.as_ref().is_ok_and(|board| board.size() > 1))
            }),
        };
        let advice = format!("correct the name, or give it to {}", Setting::Field);
        is_board.then(|| {
            Item::of_fault(SyntaxError::new(
                "a name such as \"preset\" or \"solution\"",
                quoted(&field.name),
                advice,
            ))
        })
    })
}

/// The fault of an instance that has squares under a name that means nothing here.
pub fn stray_squares(record: &Record) -> Option<SyntaxError> {
    let is_stray = |field: &&Field| {
        let Some(inside) = field.text.strip_prefix('[').map(str::trim_start) else { return false };
        let are_pairs = inside.starts_with(['[', '('])
            && numbers::parse(field.text.as_bytes(), true, 0).is_ok_and(|all| !all.is_empty());
        let mut squares = words::split(inside.trim_end_matches(']')).peekable();
        let is_square = |word| {
            chess::square(word).is_some_and(|at| at.into_iter().max() <= record.instance.size())
        };
        let are_squares = squares.peek().is_some() && squares.all(is_square);
        Key::named(&field.name).is_none()
            && !is_board_name(&field.name)
            && (are_pairs || are_squares)
    };
    let stray = record.fields.iter().filter(|_| record.instance.has(Key::Size)).find(is_stray)?;
    let advice =
        format!("correct the name, remove the member, or name the board with {}", Setting::Field);
    Some(SyntaxError::new(
        "squares under init, blocks, diags or queens",
        quoted(&stray.name),
        advice,
    ))
}

/// The fields of a line such as `preset: _ 3 _ _, solution: 1 3 0 2`, if it has both.
pub fn labelled_fields(segment: &Segment) -> Option<Vec<Field>> {
    let text = segment.text().filter(|text| text.matches([':', '=']).nth(1).is_some())?;
    let (mut fields, mut name) = (Vec::new(), "");
    let mut parts = text.split([':', '=']).take(16).peekable();
    while let Some(part) = parts.next() {
        let end = if parts.peek().is_some() {
            part.trim_end().trim_end_matches(char::is_alphabetic).len()
        } else {
            part.len()
        };
        let text = part[..end].trim_matches([' ', '\t', ',', ';', '|', '-', '>']).to_owned();
        let text = if part.trim_start().starts_with('-') {
            part[..end].trim_matches([' ', ',', ';', '|']).to_owned()
        } else {
            text
        };
        fields.push(Field { name: name.to_lowercase(), text, is_string: true, line: segment.line });
        name = part[end..].trim();
    }
    let has = |names: &[&str]| {
        fields.iter().any(|field| {
            names.contains(&field.name.as_str()) && words::split(&field.text).nth(1).is_some()
        })
    };
    (has(&PUZZLE_NAMES) && has(&ANSWER_NAMES)).then_some(fields)
}
