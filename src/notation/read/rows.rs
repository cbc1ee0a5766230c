//! From numbers to a board: the base, the direction and the size.

use std::mem::take;

use super::fault::{Parsed, SyntaxError};
use super::{Misfit, ReadOptions, Setting};
use crate::board::{EMPTY, MAX_SIZE, Preset, Square, check};

/// A fuzzer gains nothing from filling gigabytes with empty columns.
const MAX_STATED_SIZE: u32 = if cfg!(fuzzing) { 10_000 } else { MAX_SIZE };

/// The least size past 1 that has solutions. Shorter runs of numbers are seldom boards.
pub const LEAST_LIKELY_SIZE: usize = 4;

/// The number of the first row: as told, or else 1 for a full list that holds N and no 0.
#[inline]
pub fn base(rows: &[u32], options: &ReadOptions) -> u32 {
    let size = rows.len() as u32;
    // Folds without an early exit compile to vector code.
    let holds_size = || rows.iter().fold(false, |any, &row| any | (row == size));
    let is_full_from_one = || rows.iter().fold(true, |all, row| all & (row.wrapping_sub(1) < size));
    options.base.unwrap_or_else(|| (is_full_from_one() && holds_size()).into())
}

/// The board that a list of rows gives.
#[inline]
pub fn board(mut rows: Vec<u32>, base: u32, options: &ReadOptions) -> Parsed<Preset> {
    let size =
        checked_size(rows.len(), options).map_err(|fault| wrong_length(fault, &rows, options))?;
    if !rows.iter().fold(true, |all, row| all & (row.wrapping_add(1) <= size + base)) {
        return Err(off_the_board(&rows, base));
    }
    if base == 1 {
        rows.iter_mut().filter(|row| **row != EMPTY).for_each(|row| *row = row.wrapping_sub(1));
    }
    let listed = Preset::from_rows(rows)?;
    if !options.by_row {
        return Ok(listed);
    }
    let mut preset = Preset::empty(size)?;
    listed.queens().try_for_each(|queen| preset.place(Square::new(queen.row, queen.column)))?;
    Ok(preset)
}

#[cold]
fn off_the_board(rows: &[u32], base: u32) -> SyntaxError {
    let size = rows.len() as u32;
    let beyond = |end: u32| rows.iter().position(|&row| row != EMPTY && row >= end);
    let advice = match beyond(size + 1) {
        None => format!("if rows count from 1, use {}", Setting::OneBased),
        Some(_) => format!("the board has {size} columns, so write _ for each empty one"),
    };
    let index = beyond(size + 1).or(beyond(size)).unwrap_or(0);
    let expected = format!("a row from {base} to {}", size + base - 1);
    // Several zeros are the empty columns of a preset that counts from 1.
    let is_preset = rows.contains(&EMPTY)
        || (beyond(size + 1).is_none() && rows.iter().filter(|&&row| row == 0).count() > 1);
    let cause =
        format!("row {} (token {}) is off a board of {size} columns", rows[index], index + 1);
    let misfit = (!is_preset).then_some(Misfit { size, cause });
    SyntaxError::new(expected, rows[index], advice).at_token(index).with_misfit(misfit)
}

#[cold]
fn wrong_length(fault: SyntaxError, rows: &[u32], options: &ReadOptions) -> SyntaxError {
    let misfit =
        |size| Misfit { size, cause: format!("{} columns, the size given is {size}", rows.len()) };
    fault.with_misfit(options.size.filter(|_| !rows.contains(&EMPTY)).map(misfit))
}

/// The board of pairs: each a column and its row, or the reverse.
pub fn board_of_pairs(
    pairs: &[[u32; 2]],
    is_row_first: bool,
    options: &ReadOptions,
) -> Parsed<Preset> {
    let covered = |base| covered_size(pairs, base).filter(|_| options.base != Some(1 - base));
    let size = options.size.or(covered(0)).or(covered(1)).ok_or_else(size_unknown)?;
    let base = options.base.unwrap_or((covered(1) == Some(size)).into());
    let mut preset = empty(size, options)?;
    for &[first, second] in pairs {
        let pair = if is_row_first { [first, second] } else { [second, first] };
        preset.place(square(pair, base, size)?)?;
    }
    Ok(preset)
}

/// The size of the board whose every row and column the pairs name once, counting from `base`.
pub fn covered_size(pairs: &[[u32; 2]], base: u32) -> Option<u32> {
    let covers = |side: usize| is_permutation(pairs.iter().map(|pair| pair[side]), base);
    (pairs.len() >= LEAST_LIKELY_SIZE && covers(0) && covers(1)).then_some(pairs.len() as u32)
}

fn is_permutation(mut numbers: impl ExactSizeIterator<Item = u32>, base: u32) -> bool {
    let mut unseen = vec![true; numbers.len()];
    numbers.all(|number| unseen.get_mut(number.wrapping_sub(base) as usize).is_some_and(take))
}

/// Whether the rows lie on a board of their own width, counted from 0 or from 1.
#[inline]
pub fn fits(rows: &[u32]) -> bool {
    let end = rows.len() as u32 + u32::from(!rows.contains(&0));
    rows.iter().fold(true, |all, row| all & (row.wrapping_add(1) <= end))
}

/// Whether the list names each row once, and is too long to do so by chance.
pub fn is_full(rows: &[u32]) -> bool {
    rows.len() >= LEAST_LIKELY_SIZE
        && (0..=1).any(|base| is_permutation(rows.iter().copied(), base))
}

/// Whether the list is a solution, counted from 0 or from 1.
pub fn is_solution(rows: &[u32]) -> bool {
    let base = u32::from(!rows.contains(&0));
    is_full(rows) && check::solution(&Vec::from_iter(rows.iter().map(|row| row - base))).is_ok()
}

/// Whether the list is like `0 1 2 3` or `1 2 3 4`, which may number columns.
#[inline]
pub fn counts_up(list: &[u32]) -> bool {
    list.len() >= LEAST_LIKELY_SIZE
        && list[0] <= 1
        && list.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
}

/// Whether the list could not also be a row of a grid, with or without its number.
#[inline]
pub fn is_surely_a_list(rows: &[u32]) -> bool {
    let [_, rest @ ..] = rows else { return false };
    let is_high = |&row: &u32| row > 1 && row != EMPTY;
    rest.len() > 1
        && rest.iter().any(is_high)
        && rows.iter().filter(|&&row| row != 0 && row != EMPTY).nth(1).is_some()
}

pub fn size_unknown() -> SyntaxError {
    SyntaxError::new("the size of the board", "only squares", format!("use {}", Setting::Size))
}

/// The square of a `[row, column]` that counts from `base`.
pub fn square(pair: [u32; 2], base: u32, size: u32) -> Parsed<Square> {
    let [row, column] = pair.map(|number| number.wrapping_sub(base));
    if row < size && column < size {
        return Ok(Square::new(column, row));
    }
    Err(SyntaxError::new(
        format!("a row and a column from {base} to {}", size + base - 1),
        format!("row {} and column {}", pair[0], pair[1]),
        "check the size, and where the numbers count from",
    ))
}

/// An empty board of a size that the text states.
pub fn empty(size: u32, options: &ReadOptions) -> Parsed<Preset> {
    if size > MAX_STATED_SIZE {
        return Err(bad_size(size));
    }
    Ok(Preset::empty(checked_size(size as usize, options)?)?)
}

pub fn bad_size(found: impl std::fmt::Display) -> SyntaxError {
    SyntaxError::new(format!("a size from 1 to {MAX_SIZE}"), found, "check that this is a board")
}

#[inline]
fn checked_size(size: usize, options: &ReadOptions) -> Parsed<u32> {
    match options.size {
        _ if size == 0 || size > MAX_SIZE as usize => Err(bad_size(size)),
        Some(given) if given as usize != size => Err(SyntaxError::new(
            format!("{given} columns, the size given"),
            size,
            "write _ for each empty column, or correct the size",
        )),
        _ => Ok(size as u32),
    }
}
