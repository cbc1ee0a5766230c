//! Lists with an index before them or figures after them, and no header or wider gap to say so:
//! `1 1 3 0 2`, `2 2 0 3 1`. Only several lines together show it.

use crate::board::EMPTY;
use crate::notation::read::Setting;
use crate::notation::read::block::Block;
use crate::notation::read::fault::SyntaxError;
use crate::notation::read::reading::{Item, Reading, Style};
use crate::notation::read::rows::{LEAST_LIKELY_SIZE, fits, is_full, is_solution};
use crate::notation::read::segment::Segment;
use crate::notation::read::syntax::list::List;

/// How many lists are compared.
const SAMPLE: usize = 4;

/// The values that may stand before a board and after it, the likeliest first.
const CUTS: [(usize, usize); 7] = [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (1, 2), (2, 1)];

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let list = block.list(first)?.ok()?;
    let (length, kept) = (list.values.len(), &block.kept);
    let (left, right) = match (kept.style, kept.size) {
        _ if block.options.form.is_some() => (usize::from(list.board.start == 0), 0),
        (Style::Columns(left, right), Some(size)) if length == left + size + right => (left, right),
        (_, size) if size == Some(length) || block.options.size == Some(length as u32) => {
            return None;
        }
        _ => return begin(first, list, block),
    };
    let rows = list.values[left..length - right].to_vec();
    Some(Item::of_list(rows, Style::Columns(left, right), &block.options).taking(1))
}

/// Reads the first of such lines, if those after it agree.
fn begin(first: &Segment, list: List, block: &mut Block) -> Option<Reading> {
    let length = list.values.len();
    let mut lines = vec![list.values.clone()];
    for at in (1..3 * SAMPLE).take_while(|_| length > LEAST_LIKELY_SIZE) {
        let Some(next) = block.get(at).filter(|_| lines.len() < SAMPLE) else { break };
        match block.list(&next) {
            Some(Ok(next)) if next.values.len() == length => lines.push(next.values),
            Some(Ok(next))
                if next.values.len() >= LEAST_LIKELY_SIZE && !next.values.contains(&EMPTY) =>
            {
                break;
            }
            _ => {}
        }
    }
    if lines.len() < 2 || lines.iter().all(|values| is_full(values)) {
        return None;
    }
    let counts = lines.is_sorted_by(|a, b| a[0].checked_add(1) == Some(b[0]));
    let has_bullets =
        first.text().is_some_and(|text| text.starts_with("- ") || text.starts_with("* "));
    let is_cut = |&(left, right): &(usize, usize)| {
        let is_board = if left > 0 && counts { is_full } else { is_solution };
        lines.iter().all(|values| {
            let has_dash = left < 2 || values[1] == EMPTY;
            let has_figures = !values[length - right..].contains(&EMPTY);
            has_dash
                && has_figures
                && (left == 0 || values[0] != EMPTY || has_bullets)
                && is_board(&values[left..length - right])
        })
    };
    let (left, right) = CUTS.into_iter().find(is_cut)?;
    let is_apart = list.board == (left..length - right);
    let is_sure = is_apart || (left > 0 && counts) || lines.iter().all(|values| !fits(values));
    if !is_sure && block.options.base == Some(1) {
        return None;
    }
    let as_rows = Setting::Form("rows");
    if !is_sure {
        let found = format!(
            "{length} values, of which {} are a solution in each line",
            length - left - right
        );
        let advice =
            format!("put each board in brackets, or if all the values are rows, use {as_rows}");
        return Some(Reading::fault(1, SyntaxError::new("only a board", found, advice)));
    }
    let rows = list.values[left..length - right].to_vec();
    let item = Item::of_list(rows, Style::Columns(left, right), &block.options);
    let column =
        if left > 0 { "first column may be the index" } else { "last column may be a score" };
    let note =
        (!is_apart).then(|| format!("the {column}, and is left out; to keep it, use {as_rows}"));
    Some(Item { note, ..item }.taking(1))
}
