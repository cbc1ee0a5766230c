//! Labels, as in `Solution 3: 0 4 7 5, time: 0.5`, and what they say of the value after them.

use super::{plain, words};

/// What ends a label.
pub const MARKS: [char; 3] = [':', '=', '>'];

/// Parts `Solution 3: 0 4 7` or `17. 0 4 7` into the label and the rest.
pub fn split(line: &str) -> (&str, &str) {
    let last_mark = line.rmatch_indices(MARKS).find(|&(at, _)| !is_in_clock(line, at));
    let marked = last_mark.map_or(0, |(at, _)| at + 1);
    let numbering = plain::numbering(line.trim_start().as_bytes());
    let numbered = if numbering > 0 { line.len() - line.trim_start().len() + numbering } else { 0 };
    let (label, rest) = line.split_at(marked.max(numbered));
    (label, if label.is_empty() { rest } else { rest.trim() })
}

/// Whether the byte at `at` is a colon of a time such as `12:30:05`.
pub fn is_in_clock(line: &str, at: usize) -> bool {
    let around = |first: usize| line.as_bytes().get(first.wrapping_sub(1)..first.checked_add(6)?);
    let mut windows = [at, at.wrapping_sub(3)].into_iter().filter_map(around);
    windows
        .any(|it| matches!(it, [b'0'..=b'9', b':', b'0'..=b'9', _, b':', b'0'..=b'9', b'0'..=b'9']))
}

/// Whether what follows this label is meant as a board, whatever it looks like.
pub fn names_a_board(label: &str) -> bool {
    let names =
        || pattern!("(?i)sol|board|preset|puzzle|queen|row|col|result|answer|place|position|best");
    (!words::has_word(label) || names().is_match(label.as_bytes())) && !names_a_figure(label)
}

/// Whether the label names a board, or is like `Case 2:`.
pub fn names_or_numbers_a_board(label: &str) -> bool {
    names_a_board(label) || is_like!(label, r"\d\W*$")
}

/// Whether what follows this label is a measurement, whatever it looks like.
pub fn names_a_figure(label: &str) -> bool {
    !label.is_empty()
        && is_like!(
            label,
            r"(?ix) (^|[^a-z\d\x80-\xff]) ( n | t | ms | ns | id | sec | gens? |
          ( (run)?time | elapsed | second | milli | micro | duration | took | score | fitness | cost
          | conflict | attack | collision | count | total | node | step | iter | generation
          | backtrack | call | seed | size | shape | attempt | restart ) [a-z]*
        ) ([\s_] (history | values | pairs | per [\s_] [a-z]+))? \s* (\([^(]*\))? [\s:=>]* $"
        )
}

/// Whether a whole list after this label is measurements. In `Best attempt:` or
/// `Solved in 12 steps:`, the figure's name only ends a sentence.
pub fn names_figures(label: &str) -> bool {
    names_a_figure(label)
        && is_like!(label, r"(?i)(^\W*(fitness|cost|score|time)|[^s]s|history|per[\s_]\w+)\W*$")
        && !is_like!(label, r"(?i)(\d|\bno)\s*[a-z]+[\s:]*$|^(solution|board|preset)( \w+){2,}\W*$")
}

/// Whether the text before a bracket shows that a board follows, however short its list.
pub fn introduces_a_board(label: &str) -> bool {
    is_like!(label, r"^(\d+[.)]|[-*])?$|(array|tensor|list|vec!)$")
        || (label.ends_with(MARKS) && names_a_board(label))
}
