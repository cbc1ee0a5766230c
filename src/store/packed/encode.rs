//! Writing packed frames.

use std::io::{self, Write};

use zstd::zstd_safe::CParameter;

use super::{COLUMNS, Column, LONG_SKIP, choice_bits, streams};
use crate::store::bits::BitWriter;
use crate::store::shared::shared_length;

/// Replaces `plain` by the code of `boards`: ascending solutions of `size`, end to end.
#[inline(always)]
pub(in crate::store) fn encode(boards: &[u8], size: usize, plain: &mut Vec<u8>) {
    plain.clear();
    plain.extend([0; 4]);
    let mut choices = Vec::new();
    BitWriter::append(
        &mut choices,
        boards.len() * COLUMNS.ilog2() as usize,
        #[inline(always)]
        |choices| walk(boards, size, plain, choices),
    );
    let skips = plain.len() as u32 - 4;
    plain[..4].copy_from_slice(&skips.to_le_bytes());
    plain.extend(choices);
}

#[inline(always)]
fn walk(boards: &[u8], size: usize, skips: &mut Vec<u8>, choices: &mut BitWriter) {
    // Each column of the latest board, with the number of untried squares on its left.
    let mut columns = [(Column::first(size), 0); COLUMNS];
    let mut untried = size as u32;
    for (index, board) in boards.chunks_exact(size).enumerate() {
        let branch = match index {
            0 => 0,
            _ => shared_length(&boards[(index - 1) * size..], &boards[index * size..]),
        };
        let (mut state, on_the_left) = columns[branch];
        let still_untried = on_the_left + state.below(board[branch]).count_ones();
        let mut skip = untried - still_untried - 1;
        while let Some(rest) = skip.checked_sub(LONG_SKIP.into()) {
            skips.push(LONG_SKIP);
            skip = rest;
        }
        skips.push(skip as u8);

        (state, untried) = (state.after(board[branch]), still_untried);
        // The last queen is always forced.
        for (column, &row) in (branch + 1..size - 1).zip(&board[branch + 1..]) {
            columns[column % COLUMNS] = (state, untried);
            let (options, below) = (state.open().count_ones(), state.below(row).count_ones());
            let choice = options - below - 1;
            choices.push(choice, choice_bits(options, choice));
            choices.flush();
            (state, untried) = (state.after(row), untried + below);
        }
    }
}

/// One zstd frame. Skips and choices have unlike statistics, so they get blocks of their own.
pub(in crate::store) fn compress(plain: &[u8]) -> io::Result<Vec<u8>> {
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
