//! The packed codec: sorted solutions as a walk through the tree of backtracking.
//!
//! After one solution, backtracking has a stack of open squares still to try, deepest column
//! first and top row first. The next solution branches off at one of them, so it costs the number
//! of squares passed over (a *skip*, one byte, which zstd then codes) and, for each later column,
//! which of its open squares it takes (a *choice*, in about log₂ of their number of bits). A queen
//! with one open square costs nothing.

use std::io::{self, Write};

use zstd::zstd_safe::CParameter;

use super::Undecodable;
use super::bits::{BitWriter, peek};
use super::shared::shared_length;
use crate::board::{Batch, MAX_SEARCH_SIZE};

const COLUMNS: usize = MAX_SEARCH_SIZE as usize;

/// A skip byte that counts this many squares and is followed by another.
const LONG_SKIP: u8 = u8::MAX;

/// A choice takes at most five bits, and 56 are read or written at a time.
const CHOICES_PER_WORD: usize = 8;

/// What the queens on the left leave of one column.
#[derive(Clone, Copy, Default)]
struct Column {
    free: u32,
    rising: u32,
    falling: u32,
}

impl Column {
    fn open(self) -> u32 {
        self.free & !(self.rising | self.falling)
    }

    fn after(self, row: u8) -> Self {
        let queen = 1 << row;
        Self {
            free: self.free ^ queen,
            rising: (self.rising | queen) >> 1,
            falling: (self.falling | queen) << 1,
        }
    }
}

/// The latest board, as backtracking would hold it.
struct Walk {
    columns: [Column; COLUMNS],
    /// The open squares below each column's queen.
    untried: [u32; COLUMNS],
    rows: [u8; COLUMNS],
}

impl Walk {
    /// A walk whose first branch is any square of the first column.
    fn new(size: usize) -> Self {
        let mut walk = Self {
            columns: [Column::default(); COLUMNS],
            untried: [0; COLUMNS],
            rows: [0; COLUMNS],
        };
        walk.columns[0].free = u32::MAX >> (COLUMNS - size);
        walk.untried[0] = walk.columns[0].free;
        walk
    }

    /// Puts a queen on `row` of `column`, which `state` describes, and describes the next.
    #[inline(always)]
    fn place(&mut self, column: usize, state: Column, row: u8) -> Column {
        let column = column % COLUMNS;
        self.columns[column] = state;
        self.untried[column] = state.open() & (u32::MAX << 1) << row;
        self.rows[column] = row;
        state.after(row)
    }
}

/// How many squares of `squares` are above `row`.
fn rank(squares: u32, row: u8) -> u32 {
    (squares & !(u32::MAX << row)).count_ones()
}

/// The row of the square of that rank. The usual small ranks take no branch.
fn select(mut squares: u32, rank: u32) -> u8 {
    let rest = |squares: u32| squares & squares.wrapping_sub(1);
    for _ in 0..rank / 4 * 4 {
        squares = rest(squares);
    }
    squares = std::hint::select_unpredictable(rank & 2 == 0, squares, rest(rest(squares)));
    std::hint::select_unpredictable(rank & 1 == 0, squares, rest(squares)).trailing_zeros() as u8
}

/// A choice among `options` takes this many bits, and one more if those are below the second number.
fn code_shape(options: u32) -> (u32, u32) {
    let bits = (options | 1).ilog2();
    (bits, options - (1 << bits))
}

/// Replaces `plain` by the code of `boards`: ascending solutions of `size`, end to end.
#[inline(always)]
pub(super) fn encode(boards: &[u8], size: usize, plain: &mut Vec<u8>) {
    plain.clear();
    plain.extend([0; 4]);
    let (mut walk, mut choices) = (Walk::new(size), Vec::new());
    BitWriter::append(
        &mut choices,
        boards.len() * COLUMNS.ilog2() as usize,
        #[inline(always)]
        |choices| {
            // For each column, the untried squares in it and on its left.
            let mut waiting = [0; COLUMNS];
            for (index, board) in boards.chunks_exact(size).enumerate() {
                let branch = match index {
                    0 => 0,
                    _ => shared_length(&boards[(index - 1) * size..], &boards[index * size..]),
                };
                let passed = rank(walk.untried[branch], board[branch]);
                let mut skip = waiting[size - 1] - waiting[branch] + passed;
                while let Some(rest) = skip.checked_sub(LONG_SKIP.into()) {
                    plain.push(LONG_SKIP);
                    skip = rest;
                }
                plain.push(skip as u8);

                let mut state = walk.place(branch, walk.columns[branch], board[branch]);
                let mut total = branch.checked_sub(1).map_or(0, |left| waiting[left])
                    + walk.untried[branch].count_ones();
                waiting[branch] = total;
                for (column, &row) in (branch + 1..).zip(&board[branch + 1..]) {
                    let (choice, (bits, long)) =
                        (rank(state.open(), row), code_shape(state.open().count_ones()));
                    choices.push(choice, bits + u32::from(choice % (1 << bits) < long));
                    if column % CHOICES_PER_WORD == 0 {
                        choices.flush();
                    }
                    total += state.open().count_ones() - choice - 1;
                    waiting[column % COLUMNS] = total;
                    state = walk.place(column, state, row);
                }
                choices.flush();
            }
        },
    );
    let skips = plain.len() as u32 - 4;
    plain[..4].copy_from_slice(&skips.to_le_bytes());
    plain.extend(choices);
}

/// The skips and the choices.
fn streams(plain: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&skips, rest) = plain.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(skips) as usize)
}

/// One zstd frame. Skips and choices have unlike statistics, so they get blocks of their own.
pub(super) fn compress(plain: &[u8]) -> io::Result<Vec<u8>> {
    let (_, choices) = streams(plain).unwrap_or_default();
    let mut frame = zstd::Encoder::new(Vec::new(), 1)?;
    frame.include_checksum(true)?;
    frame.set_pledged_src_size(Some(plain.len() as u64))?;
    // Any match is a coincidence, and costs more than it saves.
    frame.set_parameter(CParameter::MinMatch(7))?;
    frame.set_parameter(CParameter::HashLog(6))?;
    frame.write_all(&plain[..plain.len() - choices.len()])?;
    frame.flush()?;
    frame.write_all(choices)?;
    frame.finish()
}

/// Fills `batch` with the `count` boards that `plain` holds.
#[inline(always)]
pub(super) fn decode(plain: &[u8], count: usize, batch: &mut Batch) -> Result<(), Undecodable> {
    let (skips, choices) =
        streams(plain).ok_or_else(|| Undecodable::frame("its skips overrun it"))?;
    let (mut skips, mut position) = (skips.iter(), 0);
    let size = batch.size();
    let mut walk = Walk::new(size);
    // Each board is written with a fixed width, which runs into the next.
    let rows = batch.bytes_mut();
    rows.resize(count * size + COLUMNS, 0);
    for board in 0..count {
        let dead_end = || Undecodable::at(board, "its code leads to no solution");
        let mut skip = 0;
        loop {
            let &byte = skips.next().ok_or_else(dead_end)?;
            skip += u32::from(byte);
            if byte != LONG_SKIP {
                break;
            }
        }
        let mut branch = size - 1;
        while let Some(rest) = skip.checked_sub(walk.untried[branch % COLUMNS].count_ones()) {
            (skip, branch) = (rest, branch.checked_sub(1).ok_or_else(dead_end)?);
        }
        let mut state =
            walk.place(branch, walk.columns[branch], select(walk.untried[branch], skip));
        let mut window = peek(choices, position);
        for column in branch + 1..size {
            if state.open() == 0 {
                return Err(dead_end());
            }
            if column % CHOICES_PER_WORD == 0 {
                window = peek(choices, position);
            }
            let (short, long) = code_shape(state.open().count_ones());
            let bits = short + u32::from(window % (1 << short) < u64::from(long));
            state = walk.place(column, state, select(state.open(), (window % (1 << bits)) as u32));
            window >>= bits;
            position += bits as usize;
        }
        rows[board * size..][..COLUMNS].copy_from_slice(&walk.rows);
    }
    rows.truncate(count * size);
    if skips.len() > 0 || position.div_ceil(8) != choices.len() {
        return Err(Undecodable::frame("its code and its boards end in different places"));
    }
    Ok(())
}
