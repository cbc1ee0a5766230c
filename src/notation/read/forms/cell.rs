//! A whole board in one cell of a line, beside an index or a time.

use super::list;
use super::rows::LEAST_LIKELY_SIZE;

/// The cell that holds the board, in a line like `17,"0 4 7 5"` of a table without a header.
pub fn of_board(line: &str) -> Option<&str> {
    ['\t', ';', ','].into_iter().find_map(|delimiter| board_among(line, delimiter))
}

fn board_among(line: &str, delimiter: char) -> Option<&str> {
    let cells = || list::cells(line, delimiter).map(str::trim).enumerate();
    cells().nth(1)?;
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
