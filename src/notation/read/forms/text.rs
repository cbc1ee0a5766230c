//! What no form reads: a title, a total or a verdict, or else a board gone wrong.

use super::*;

pub fn read(first: &Segment, block: &mut Block) -> Item {
    let shown = first.to_string();
    let text = prose::without_comment(first.text().unwrap_or(&shown));
    // This program prints these in place of a board.
    if is_like!(text, r#"^["']?((?i:impossible)|unknown|error)["'.!\s]*$"#) {
        block.input.end_idling();
        let is_answer = block.is_line_by_line() && is_like!(text, "(?i)impossible");
        return if is_answer { Item::impossible() } else { Item::of_text(first) };
    }
    flaw(first, text, block).map_or_else(|| Item::of_text(first), Item::from)
}

/// What is wrong with the text, if it may have been meant as a board.
fn flaw(first: &Segment, text: &str, block: &Block) -> Option<SyntaxError> {
    let ((label, rest), runs) = (label::split(text), runs::find(text).len());
    let is_unasked =
        block.options.form.is_some() && (first.is_drawn() || block.list(first).is_some());
    let is_list =
        first.is_enclosed() || (label::names_a_board(label) && prose::is_mostly_rows(rest));
    let begins_with_row = words::split(rest).take(1).all(words::is_row);
    Some(match lists::rows(words::split(rest)) {
        _ if is_unasked => SyntaxError::not_a_board(text),
        _ if runs > 1 => {
            fault!("one board", "several lists", "correct it, or use a header and {FIELD}")
        }
        _ if text.is_empty() => fault!("a board", "an empty list", "write _ for each empty column"),
        Ok(rows) if is_list && rows.len() > 1 => SyntaxError::uneven(),
        Err(fault) if is_list && (runs == 0 || begins_with_row) => fault,
        _ => {
            let has_pairs = is_like!(text, r"(\(\d+, *\d+\)[ ,]*){4}");
            let is_data = runs > 0 || has_pairs || first.open_text().is_none();
            require(is_data || is_stray(text, &block.kept) || prose::may_hold_a_board(text))?;
            SyntaxError::not_a_board(text)
        }
    })
}

/// Whether the line has taken the place of a list: it begins as one, or is a word in small letters
/// in a file of nothing but lists.
fn is_stray(text: &str, kept: &Kept) -> bool {
    let remarks = pattern!(
        r"(?x) ^no$ | ^[^A-Za-z]* ( sol | board | preset | queen | result | answer | total | done
          | finish | found | end | all\s | no\s | next | search | (un)?sat | (in)?valid | ok
          | correct | best | good | true | false | yes | pass | fail | conflict | success )"
    );
    let is_word =
        is_like!(text, r"^[^\d:=!]*[A-Za-z?][^\d:=!]*$") && !text.starts_with(char::is_uppercase);
    let is_in_place = kept.is_after_board
        && kept.texts.is_empty()
        && !kept.has_labels
        && !remarks.is_match(text.as_bytes());
    kept.has_lists() && ((is_word && is_in_place) || is_like!(text, r"^([\d_]+[\s,;|]+){2}[^.]*$"))
}
