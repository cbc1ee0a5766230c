//! What else the first list of a file may be. No other line says, so it is read with a note.

use super::*;
use crate::notation::read::Setting::ByRow;

const HEADER: &str = "this may be the header that pandas writes; \
                      remove it, or write with index=False, header=False";
const AXIS: &str = "this may only number the columns; if so, remove it";
const MARGIN: &str = "the empty cells around this solution may be a margin; if so, remove them";
const BULLET: &str =
    "each - or * is read as an empty column; if this is a bullet or a rule, remove it";
const FIGURE: &str = "this is a solution without a value at an end, which may be \
                      a header or a size, an index or a score; if so, remove it";

pub fn of_list(values: &[u32], line: &Segment, block: &Block) -> Option<String> {
    require(block.kept.count == 0 && block.depth == 0)?;
    if line.place == Place::Picked {
        let has_rows = block.table.as_ref()?.names.iter().any(|it| is_like!(it, r"^row\W?_?1$"));
        let note = || format!("the header names rows; if each value is a column, use {ByRow}");
        return (has_rows && !block.options.by_row).then(note);
    }
    let text = line.text().unwrap_or("");
    let is_told = block.options.size.is_some() || block.options.form == Some("rows");
    let is_open = !line.is_enclosed() && !is_told;
    let note = if counts_up(values) {
        let is_csv = line.place == Place::Alone && text.contains([',', '\t', ';']);
        let is_set_apart = line.place == Place::Nested || is_like!(text, "[A-Za-z]{2}|  ");
        require(is_csv || is_set_apart)?;
        if is_csv && values[0] == 0 { HEADER } else { AXIS }
    } else if is_like!(text, r"^[,;\t]|[,;\t]$") && has_margin(values) {
        MARGIN
    } else if is_open && has_bullet(values, text) {
        BULLET
    } else {
        (is_open && has_figure(values)).then_some(FIGURE)?
    };
    Some(note.into())
}

fn has_margin(values: &[u32]) -> bool {
    let mut filled = values.split(|&row| row == EMPTY).filter(|run| !run.is_empty());
    values.contains(&EMPTY) && filled.next().is_some_and(is_solution) && filled.next().is_none()
}

/// Whether the line begins with a `-` or a `*`, and has no more of them or nothing else.
fn has_bullet(values: &[u32], text: &str) -> bool {
    let marks = words::split(text).take(values.len()).filter(|word| text.starts_with(word)).count();
    values[0] == EMPTY && is_like!(text, "^[-*] ") && [1, values.len()].contains(&marks)
}

fn has_figure(values: &[u32]) -> bool {
    let mut cuts = lists::cuts(values.len(), [1, 2]);
    !values.contains(&EMPTY) && cuts.position(|cut| is_solution(&values[cut])) > Some(0)
}
