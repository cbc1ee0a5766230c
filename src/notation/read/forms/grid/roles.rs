//! What each mark of a grid means.
//!
//! The options come first, and then the usual marks. A mark such as `x` takes the role that is
//! left: beside a `Q` it is an empty square, and beside dots it is a queen.

use super::gather::Grid;
use crate::board::{Preset, Square};
use crate::notation::read::fault::{Parsed, SyntaxError};
use crate::notation::read::rows::{self, LEAST_LIKELY_SIZE, is_full, is_solution};
use crate::notation::read::syntax::marks::{BLOCKED, BLOCKED_QUEEN, EMPTIES, QUEENS, is_known};
use crate::notation::read::{ReadOptions, Setting};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Queen,
    Empty,
    Blocked,
    BlockedQueen,
}

fn given(mark: char, options: &ReadOptions) -> Option<Role> {
    let sets = [
        (&options.queen, Role::Queen),
        (&options.empty, Role::Empty),
        (&options.blocked, Role::Blocked),
    ];
    sets.into_iter().find(|(marks, _)| marks.contains(mark)).map(|(_, role)| role)
}

fn usual(mark: char) -> Option<Role> {
    match mark {
        BLOCKED => Some(Role::Blocked),
        BLOCKED_QUEEN => Some(Role::BlockedQueen),
        _ if QUEENS.contains(mark) => Some(Role::Queen),
        _ => EMPTIES.contains(mark).then_some(Role::Empty),
    }
}

pub fn are_known(counts: &[(char, usize)], options: &ReadOptions) -> bool {
    counts.iter().all(|&(mark, _)| is_known(mark) || given(mark, options).is_some())
}

pub fn board(grid: &Grid, options: &ReadOptions) -> Parsed<Preset> {
    let roles = roles(grid, options)?;
    let mut preset = rows::empty(grid.width as u32, options)?;
    for (row, drawn) in (0..).zip(grid.rows()) {
        for (column, mark) in (0..).zip(&drawn.marks) {
            let role = roles.iter().find(|(kind, _)| kind == mark).map(|&(_, role)| role);
            if matches!(role, Some(Role::Queen | Role::BlockedQueen)) {
                preset.place(Square::new(column, row))?;
            }
            if matches!(role, Some(Role::Blocked | Role::BlockedQueen)) {
                preset.block(Square::new(column, row))?;
            }
        }
    }
    Ok(preset)
}

/// The role of each mark. One that is left out is an empty square.
fn roles(grid: &Grid, options: &ReadOptions) -> Parsed<Vec<(char, Role)>> {
    let counts = grid.counts();
    let role = |mark| given(mark, options).or_else(|| usual(mark));
    let mut roles: Vec<_> =
        counts.iter().filter_map(|&(mark, _)| Some((mark, role(mark)?))).collect();
    let open: Vec<_> = counts.iter().filter(|&&(mark, _)| role(mark).is_none()).collect();
    let has = |wanted| roles.iter().any(|&(_, role)| role == wanted);
    let has_queens = has(Role::Queen) || !options.queen.is_empty();
    let doubt = || {
        let marks: Vec<_> = counts.iter().rev().map(|(mark, _)| format!("{mark:?}")).collect();
        let advice = format!("use {}, {} or {}", Setting::Queen, Setting::Empty, Setting::Blocked);
        Err(SyntaxError::new(
            "one mark for queens and one for empty squares",
            marks.join(" and "),
            advice,
        ))
    };
    // A mark that stands once in each row and column is the queens, whatever it usually means.
    let columns = grid.lone_marks().filter(|columns| counts.len() == 2 && is_full(columns));
    let lone = columns.as_ref().map(|_| counts[1].0).filter(|&mark| given(mark, options).is_none());
    let has_ones_too =
        counts.iter().any(|&(mark, _)| mark == '1' && given(mark, options).is_none())
            && counts.iter().any(|&(mark, _)| mark == 'Q');
    let queen = match (&open[..], has(Role::Empty)) {
        _ if has_ones_too => return doubt(),
        ([], _) | ([_], false) if has_queens => None,
        _ if has_queens => return if is_chequered(grid, &roles) { Ok(roles) } else { doubt() },
        _ if lone == Some(BLOCKED) && columns.is_some_and(|all| is_solution(&all)) => {
            return doubt();
        }
        _ if lone.is_some_and(|mark| mark != BLOCKED) => lone,
        ([], _) | ([_], false) => None,
        ([(mark, count)], true) | ([_, (mark, count)], false) => {
            let is_few = 2 * count <= grid.width * grid.width || grid.width < LEAST_LIKELY_SIZE;
            if !is_known(*mark) || !is_few {
                return doubt();
            }
            Some(*mark)
        }
        _ => return doubt(),
    };
    roles.splice(..0, queen.map(|mark| (mark, Role::Queen)));
    Ok(roles)
}

/// Whether all but the queens are the two colours of a chessboard.
fn is_chequered(grid: &Grid, roles: &[(char, Role)]) -> bool {
    let mut colours = [None; 2];
    grid.rows().enumerate().all(|(row, drawn)| {
        let squares = drawn.marks.iter().enumerate();
        let mut empty = squares.filter(|&(_, &mark)| !roles.contains(&(mark, Role::Queen)));
        empty.all(|(column, &mark)| *colours[(row + column) % 2].get_or_insert(mark) == mark)
    })
}
