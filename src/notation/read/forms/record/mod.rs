//! A JSON object or a row of a table: an id, a puzzle, answers, an instance, or a wrapper of those.

use std::sync::Arc;

use crate::board::{EMPTY, Preset, check};
use crate::notation::read::block::Block;
use crate::notation::read::fault::{Parsed, SyntaxError, quoted};
use crate::notation::read::instance::{Instance, Key};
use crate::notation::read::reading::{Item, Meaning, Reading, Style};
use crate::notation::read::segment::{Body, Field, Segment};
use crate::notation::read::syntax::names::{ANSWER_NAMES, OTHER_NAMES, PUZZLE_NAMES};
use crate::notation::read::{ReadOptions, Take, table};

mod unnamed;

struct Record<'r> {
    fields: &'r [Field],
    block: &'r Block<'r>,
    /// For the values within: with the record's size, and no field or mode of the outer text.
    options: ReadOptions,
    instance: Instance,
}

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let fields = match &first.body {
        Body::Record(fields) => fields,
        _ => &unnamed::labelled_fields(first)?,
    };
    let record = Record::new(fields, block);
    let mut items = record.items();
    if items.is_empty() {
        items.push(Item::of_text(first));
    }
    let id =
        record.field("id").and_then(|id| table::id(&id.text, id.is_string && first.id.is_none()));
    items.iter_mut().for_each(|item| item.id = item.id.take().or(id.clone()));
    Some(Reading { length: 1, items })
}

impl<'r> Record<'r> {
    fn new(fields: &'r [Field], block: &'r Block) -> Self {
        let mut instance = Instance::default();
        for Field { name, text, line, .. } in fields {
            let is_given = !["", "null"].contains(&text.as_str());
            let key = Key::named(name).filter(|&key| is_given && !instance.has(key));
            if let Some(key) = key.filter(|key| key.is_list() == text.starts_with('[')) {
                instance.add(key, text.as_bytes(), *line);
            }
        }
        // An answer of another size is wrong, which is not for the reader to say.
        let size =
            instance.size().filter(|_| block.options.take != Take::Answers).or(block.options.size);
        let options =
            ReadOptions { size, take: Take::Boards, field: Default::default(), ..block.options };
        Self { fields, block, options, instance }
    }

    fn field(&self, name: &str) -> Option<&'r Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The first field of these names that is more than a count, a flag or a blank.
    fn named(&self, names: &[&str]) -> Option<&'r Field> {
        let holds_a_board = |field: &&Field| match field.is_string {
            true if field.name.ends_with('s') && field.text.parse::<u64>().is_ok() => false,
            true => !field.text.is_empty(),
            false => field.text.starts_with(['[', '(', '{']) || field.text.ends_with(')'),
        };
        names.iter().find_map(|name| self.field(name).filter(holds_a_board))
    }

    /// The boards in a field. A field without any is a fault, but for an empty list of them.
    fn boards(&self, field: &Field, options: &ReadOptions) -> Vec<Item> {
        let is_empty_list = field.name.ends_with('s') && field.text.replace(' ', "") == "[]";
        let mut items = if is_empty_list {
            Vec::new()
        } else {
            self.block.read_value(&field.text, field.line, options)
        };
        // The lines within a string are not those of the file.
        items.iter_mut().filter(|_| field.is_string).for_each(|item| item.lines = [0; 2]);
        items
    }

    fn items(&self) -> Vec<Item> {
        let take = self.block.options.take;
        if !self.block.options.field.is_empty() {
            return self.chosen();
        }
        let answer_names = if take == Take::Answers {
            &["answer", "solution", "answers", "solutions"]
        } else {
            &ANSWER_NAMES
        };
        let (answer, other) = (self.named(answer_names), self.named(&OTHER_NAMES));
        let puzzle = self.named(&PUZZLE_NAMES);
        let has_verdict = take == Take::Answers
            && (answer_names.iter().any(|name| self.field(name).is_some())
                || self.field("verdict").is_some());
        if take == Take::Answers && (puzzle.is_some() || has_verdict || self.instance.has_content())
        {
            let (puzzle, answer) = match (puzzle, has_verdict) {
                (None, true) => (other, answer),
                _ => (puzzle, answer.or(other.filter(|_| !has_verdict))),
            };
            return vec![self.with_puzzle(self.only_answer(answer), self.puzzle(puzzle, None))];
        }
        let read = |field: Option<&Field>| {
            field.map_or(Vec::new(), |field| self.boards(field, &self.options))
        };
        let mut answers = read(answer);
        let is_answered = !answers.is_empty();
        if !is_answered {
            answers = read(other.filter(|_| puzzle.is_none() || take != Take::Puzzles));
        }
        if let Some(fault) =
            unnamed::stray_squares(self).filter(|_| !is_answered || take == Take::Puzzles)
        {
            return vec![Item::of_fault(fault)];
        }
        let is_blank = |field: &&Field| ["", "null"].contains(&field.text.as_str());
        let blank = PUZZLE_NAMES.iter().filter_map(|name| self.field(name)).find(is_blank);
        if let (Some(blank), Take::Puzzles, false) = (blank, take, self.instance.has_content()) {
            return vec![no_board(blank)];
        }
        // Beside an answer, a `board` is what was asked.
        let puzzle = puzzle.or(other.filter(|_| is_answered && take == Take::Puzzles));
        let has_puzzle = puzzle.is_some()
            || (self.instance.has_content() && (is_answered || answers.is_empty()));
        if has_puzzle && (take == Take::Puzzles || answers.is_empty()) {
            return self.puzzles(puzzle, answers.first());
        }
        if answers.is_empty() {
            return unnamed::items(self, answer);
        }
        let puzzle = has_puzzle.then(|| self.puzzle(puzzle, answers.first())).flatten();
        self.restrict(&mut answers);
        answers.into_iter().map(|answer| self.with_puzzle(answer, puzzle.clone())).collect()
    }

    /// The boards of the field that the user named.
    fn chosen(&self) -> Vec<Item> {
        let (outer, path) = (&self.block.options, self.block.options.field.as_str());
        let (name, rest) =
            self.field(path).map_or(path.split_once('.').unwrap_or((path, "")), |_| (path, ""));
        let Some(field) = self.field(name) else {
            let mut within = self.fields.iter().filter(|field| unnamed::has_objects(field));
            let items = within.find_map(|field| {
                Some(self.boards(field, outer))
                    .filter(|items| items.iter().any(|item| item.board().is_none_or(Result::is_ok)))
            });
            let fault = || {
                SyntaxError::new(
                    format!("a field named {}", quoted(name)),
                    "none",
                    "correct the name",
                )
            };
            return items.unwrap_or_else(|| vec![Item::of_fault(fault())]);
        };
        let mut items = match rest {
            "" if outer.take == Take::Answers => vec![self.only_answer(Some(field))],
            "" => self.boards(field, &self.options),
            _ => self.boards(
                field,
                &ReadOptions {
                    field: rest.try_into().unwrap_or_default(),
                    take: outer.take,
                    ..self.options
                },
            ),
        };
        if items.is_empty() {
            items.push(no_board(field));
        }
        if outer.take != Take::Answers {
            self.restrict(&mut items);
        }
        let puzzle = self
            .named(&PUZZLE_NAMES)
            .filter(|puzzle| puzzle.name != name && outer.take != Take::Puzzles);
        let puzzle = puzzle.and_then(|puzzle| self.puzzle(Some(puzzle), items.first()));
        items.into_iter().map(|item| self.with_puzzle(item, puzzle.clone())).collect()
    }

    /// Gives the one board of an instance its blocks and diagonals.
    fn restrict(&self, items: &mut [Item]) {
        if let [item] = items
            && self.instance.has_content()
        {
            item.meaning = Meaning::Board(self.instance.board(Some(item), 0, &self.options));
        }
    }

    /// The puzzles in a field, or else the one that the instance states.
    fn puzzles(&self, field: Option<&Field>, answer: Option<&Item>) -> Vec<Item> {
        let answer = answer.filter(|answer| answer.board().is_some_and(Result::is_ok));
        let Some(field) = field else {
            let size = || Some(answer?.board()?.as_ref().ok()?.size());
            let options = ReadOptions {
                size: self.instance.size().or(self.options.size).or_else(size),
                ..self.options
            };
            return vec![Item::of_board(self.instance.board(None, 0, &options), Style::Other)];
        };
        let mut items = self.boards(field, &self.options);
        // Only a full board shows that rows count from 1, so the answer speaks for its puzzle.
        let keeps = |items: &[Item]| match (
            items.first().and_then(Item::board),
            answer.and_then(Item::board),
        ) {
            (Some(Ok(puzzle)), Some(Ok(answer))) => {
                check::extends(puzzle, answer.rows()).is_ok() && !answer.rows().contains(&EMPTY)
            }
            _ => false,
        };
        if self.options.base.is_none()
            && answer.is_some_and(|answer| answer.base == Some(1))
            && !keeps(&items)
        {
            items = Some(self.boards(field, &self.options.with_one_based(true)))
                .filter(|items| keeps(items))
                .unwrap_or(items);
        }
        if items.len() > 1 && self.instance.has_content() {
            return vec![Item::of_fault(SyntaxError::new(
                "one board in an instance",
                "more",
                "write an instance for each",
            ))];
        }
        self.restrict(&mut items);
        if items.is_empty() && !field.name.ends_with('s') { vec![no_board(field)] } else { items }
    }

    /// The puzzle that the answers must keep.
    fn puzzle(&self, field: Option<&Field>, answer: Option<&Item>) -> Option<Arc<Parsed<Preset>>> {
        if field.is_none() && !self.instance.has_content() && !self.instance.has(Key::Size) {
            return None;
        }
        let mut items = self.puzzles(field, answer);
        let (Meaning::Board(board), true) = (items.pop()?.meaning, items.is_empty()) else {
            return None;
        };
        Some(Arc::new(board))
    }

    fn with_puzzle(&self, item: Item, puzzle: Option<Arc<Parsed<Preset>>>) -> Item {
        Item { puzzle: item.puzzle.or(puzzle), ..item }
    }

    /// The one answer of a record that is to be graded.
    fn only_answer(&self, field: Option<&Field>) -> Item {
        let says_impossible = |field: &Field| {
            field.text.trim().trim_end_matches('.').eq_ignore_ascii_case("impossible")
        };
        if field.or(self.field("verdict")).is_some_and(says_impossible) {
            return Item::new(Meaning::Impossible, Style::Other);
        }
        let Some(field) = field else {
            return Item::of_fault(SyntaxError::new(
                "an answer",
                "none",
                "give a board, or \"impossible\"",
            ));
        };
        let mut items = self.boards(field, &self.options);
        match items.len() {
            0 | 1 => items.pop().unwrap_or_else(|| no_board(field)),
            count => Item::of_fault(SyntaxError::new("one answer", count, "give only the last")),
        }
    }
}

fn no_board(field: &Field) -> Item {
    Item::of_fault(SyntaxError::new(
        format!("a board under {}", quoted(&field.name)),
        quoted(&field.text),
        "correct it",
    ))
}
