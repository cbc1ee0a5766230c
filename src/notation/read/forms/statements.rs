//! An instance or an answer as statements of Essence, MiniZinc or ASP.

use std::sync::Arc;

use crate::notation::read::block::{Block, is_transparent};
use crate::notation::read::fault::{SyntaxError, quoted};
use crate::notation::read::instance::{Instance, Key};
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::segment::statement::{Start, Statement, Syntax};
use crate::notation::read::segment::{Body, Place, Segment};
use crate::notation::read::syntax::{names, prose};
use crate::notation::read::{ReadOptions, rows};

/// Words with which statements begin.
const FIRST_WORDS: [&str; 10] =
    ["letting", "board", "blocked", "blocks", "queen", "init", "diags", "numdiags", "row", "col"];

/// The statements so far.
#[derive(Default)]
struct Gathered {
    instance: Instance,
    /// Lists under names that an instance does not have. One may be a board.
    lists: Vec<Arc<Segment>>,
    /// The first line that is code but is not understood. It may change the instance.
    unknown: Option<Arc<Segment>>,
    /// The place past the last statement.
    length: usize,
    /// The line of the latest queen and whether no full stop or comma ended her.
    latest_queen: Option<(u64, Option<u8>)>,
    is_by_line: bool,
    is_formal: bool,
}

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    if !matches!(first.body, Body::Statement(_)) && !is_code(first) {
        return None;
    }
    let is_by_line = block.is_line_by_line()
        || (block.kept.style == Style::QueensByLine && block.kept.is_after_board);
    let mut gathered = Gathered { is_by_line, ..Gathered::default() };
    let (mut asides, mut is_before_a_board) = (Vec::new(), false);
    for at in 0.. {
        let Some(next) = block.get(at) else { break };
        let is_answer = gathered.latest_queen.is_some_and(|(_, ending)| ending != Some(b'.'));
        match &next.body {
            Body::Statement(statement) if gathered.is_ended_by(statement, &next) => break,
            Body::Statement(statement) => gathered.add(statement, &next),
            Body::Gap if is_answer => break,
            _ if next.is_blank() || is_transparent(&next) && !is_code(&next) => continue,
            _ if is_code(&next) || is_stub(&next) => drop(gathered.unknown.get_or_insert(next)),
            _ if is_remark(&next)
                && gathered.latest_queen.is_none()
                && gathered.lists.is_empty() =>
            {
                asides.push((at, next));
                continue;
            }
            _ => {
                is_before_a_board = !is_remark(&next);
                break;
            }
        }
        gathered.length = at + 1;
    }
    let (length, kept) = (gathered.length, &block.kept);
    // A size with nothing else is a title, unless nothing else stands in the file but instances.
    let is_among_instances = kept.count == 0 || kept.style == Style::Gathered;
    let is_all = kept.count == 0 && !kept.has_text && asides.is_empty();
    let is_empty_board = gathered.instance.has(Key::Size)
        && !is_before_a_board
        && !block.is_line_by_line()
        && if gathered.is_formal {
            is_among_instances
        } else {
            is_all && block.next_content(length).is_none()
        };
    if !gathered.instance.has_content() && gathered.lists.is_empty() && !is_empty_board {
        let segments = (0..length).filter_map(|at| block.get(at));
        let texts = segments.filter(|next| !next.is_blank() && !is_transparent(next));
        return Some(Reading { length, items: texts.map(|next| Item::of_text(&next)).collect() });
    }
    let mut items = gathered.boards(block);
    items.extend(asides.iter().filter(|(at, _)| *at < length).map(|(_, text)| Item::of_text(text)));
    Some(Reading { length, items })
}

impl Gathered {
    /// Whether the statement begins another instance, or another answer of a solver.
    fn is_ended_by(&self, statement: &Statement, segment: &Segment) -> bool {
        let is_same = |other: &Arc<Segment>| name_of(other) == statement.start.name;
        match (statement.start.key(), self.latest_queen) {
            (Some(Key::QueenFacts), Some((line, ending))) if line != segment.line => match ending {
                None => self.is_by_line,
                Some(b'.') => {
                    self.instance.is_full_in(statement.value.as_deref().unwrap_or_default())
                }
                Some(_) => false,
            },
            (Some(key), _) => self.instance.has(key) && !statement.start.may_repeat(),
            (None, _) => self.lists.len() > 8 || self.lists.iter().any(is_same),
        }
    }

    fn add(&mut self, statement: &Statement, segment: &Arc<Segment>) {
        let (start, line) = (&statement.start, statement.value_line);
        self.is_formal |= statement.is_formal();
        let Some(value) = statement.value.as_deref() else {
            self.unknown.get_or_insert_with(|| segment.clone());
            return self.instance.spoil(SyntaxError::unclosed("the end of the text").at_line(line));
        };
        match start.key() {
            // ASP gives a range of rows as `1..8`.
            Some(Key::Size) if start.may_repeat() => {
                self.instance.add(
                    Key::Size,
                    value.rsplit(|&byte| byte == b'.').next().unwrap_or(value),
                    line,
                );
            }
            Some(key) => self.instance.add(key, value, line),
            None if start.syntax != Syntax::Fact && !value.iter().all(u8::is_ascii_digit) => {
                self.lists.push(segment.clone())
            }
            None => drop(self.unknown.get_or_insert_with(|| segment.clone())),
        }
        if start.key() == Some(Key::QueenFacts) {
            // Once a line holds several facts without full stops, each such line is a board.
            let before = self.latest_queen.replace((segment.line, statement.ending));
            self.is_by_line |=
                before.is_some_and(|(line, ending)| line == segment.line && ending != Some(b'.'));
        }
    }

    fn boards(mut self, block: &Block) -> Vec<Item> {
        let options =
            ReadOptions { size: self.instance.size().or(block.options.size), ..block.options };
        let is_instance = self.instance.has(Key::Size) || self.instance.has_content();
        // A solver's output names its board as it likes, but beside a size any other name is a slip.
        let (mut named, others): (Vec<_>, Vec<_>) = self.lists.iter().partition(|list| {
            names::is_board_name(name_of(list)) || (!is_instance && self.lists.len() == 1)
        });
        if let Some(field) = self.lists.iter().find(|list| name_of(list) == options.field.as_str())
        {
            named = vec![field];
        } else if let Some(other) = others.first().or(named.get(1)) {
            self.unknown = Some((*other).clone());
        }
        if let Some(unknown) = &self.unknown {
            let expected = "a whole statement of the size, the queens, blocks or diagonals";
            let advice = match self.lists.len() {
                0 | 1 => "correct it, or make it a comment".into(),
                _ => format!(
                    "if one of the lists is the board, name it with {}",
                    crate::notation::read::Setting::Field
                ),
            };
            self.instance.spoil(
                SyntaxError::new(expected, quoted(&unknown.to_string()), advice)
                    .at_line(unknown.line),
            );
        }
        let mut given = Vec::new();
        if let Some(Body::Statement(Statement { value: Some(value), value_line, .. })) =
            named.first().map(|list| &list.body)
        {
            given = block.read_value(&String::from_utf8_lossy(value), *value_line, &options);
        }
        if given.len() > 1 && !self.instance.has_content() {
            return given;
        }
        if given.len() != named.len().min(1) {
            self.instance.spoil(SyntaxError::new(
                "one board in an instance",
                given.len(),
                "write an instance for each",
            ));
        }
        let style = if self.is_by_line && self.latest_queen.is_some() {
            Style::QueensByLine
        } else {
            Style::Gathered
        };
        vec![Item::of_board(self.instance.board(given.first(), 1, &block.options), style)]
    }
}

fn name_of(segment: &Segment) -> &str {
    if let Body::Statement(statement) = &segment.body { &statement.start.name } else { "" }
}

/// Whether the line is words, which may stand between the statements of an instance.
fn is_remark(segment: &Segment) -> bool {
    let is_words = |text: &str| {
        text.contains(char::is_alphabetic)
            && !text.contains(['_', '/'])
            && !prose::may_hold_a_board(text)
            && !text
                .split(|c: char| !c.is_ascii_digit())
                .any(|digits| digits.len() >= rows::LEAST_LIKELY_SIZE)
    };
    segment.place == Place::Alone
        && segment.text().is_some_and(is_words)
        && !segment.drawn().is_usual()
}

/// Whether a line that was not cut as a statement is one, or a rule, and so no title.
fn is_code(segment: &Segment) -> bool {
    let Some(line) =
        segment.text().filter(|line| segment.place == Place::Alone && !prose::is_comment(line))
    else {
        return false;
    };
    let is_begun = |start: Start| match start.syntax {
        Syntax::Assignment => line.ends_with(['=', ';']),
        _ => line.ends_with(['.', ',']) || !line.contains(')'),
    };
    let is_fact =
        line.ends_with(").") && !line.replacen(" (", "(", 1).replace(", ", ",").contains(' ');
    let is_code = line.contains(":- ")
        || line.starts_with(":-")
        || is_fact
        || line.starts_with("letting")
        || Start::parse(line.as_bytes()).is_some_and(is_begun);
    is_code && !prose::may_hold_a_board(line)
}

/// Whether the line may be all that is left of a statement.
fn is_stub(segment: &Segment) -> bool {
    segment
        .text()
        .is_some_and(|line| line.len() > 1 && FIRST_WORDS.iter().any(|word| word.starts_with(line)))
}
