//! A whole board in one cell of a line, beside an index or a time.

use super::rows::LEAST_LIKELY_SIZE;
use super::{list, plain};

/// The cell that holds the board, in a line like `17,"0 4 7 5"` of a table without a header.
pub fn of_board(line: &str) -> Option<&str> {
    if let Some(index) = printed_index(line.as_bytes()) {
        return Some(line[index..].trim_start());
    }
    let parts = |&delimiter: &char| list::cells(line, delimiter).nth(1).is_some();
    let mut delimiters = ['\t', ';', ','].into_iter().filter(parts).peekable();
    if delimiters.peek().is_none() && line.starts_with('"') {
        return board_among(line, ',');
    }
    delimiters.find_map(|delimiter| board_among(line, delimiter))
}

/// The length of the index in `17    0 4 7 5`, as pandas prints a series. Aligned rows would have
/// wide gaps elsewhere too.
#[inline]
pub fn printed_index(line: &[u8]) -> Option<usize> {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let rest = line[digits..].strip_prefix(b"    ")?.trim_ascii();
    let mut words = rest.split(|&byte| byte == b' ');
    let is_board =
        words.clone().count() >= LEAST_LIKELY_SIZE && words.all(|word| plain::row(word).is_some());
    (digits > 0 && is_board).then_some(digits)
}

fn board_among(line: &str, delimiter: char) -> Option<&str> {
    let cells = || list::cells(line, delimiter).map(str::trim).enumerate();
    let is_rows = |cell: &str| list::words(cell).all(list::is_row);
    let mut boards = cells().filter(|(_, cell)| {
        list::words(cell).nth(LEAST_LIKELY_SIZE - 1).is_some()
            && (cell.starts_with('"') || delimiter == '\t' || is_rows(cell))
    });
    let (place, board) = boards.next().filter(|_| boards.next().is_none())?;
    // Without quotes, other numbers may be rows of the same board. Only an index is safe to drop.
    let others = cells().filter(|&(at, cell)| at != place && is_rows(cell));
    let mut numbers = others.flat_map(|(at, cell)| list::words(cell).map(move |_| at));
    let is_apart =
        numbers.next().is_none_or(|at| at < place || delimiter == '\t') && numbers.next().is_none();
    (is_apart || board.starts_with('"')).then(|| unwrapped(list::unquoted(board)))
}

/// The text within the brackets that a cell may have around it.
pub fn unwrapped(cell: &str) -> &str {
    let inside =
        cell.strip_prefix(['[', '(', '{']).and_then(|rest| rest.strip_suffix([']', ')', '}']));
    inside.unwrap_or(cell)
}
