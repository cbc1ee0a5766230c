//! Checking the boards in a run of frames.
//!
//! No job needs another's result. A frame begins with the board that the index gives for it, and
//! must end below the next frame's; a shard's boards begin with its prefix, and prefixes ascend.
//! Together that is strict order through the whole store.

use std::ops::Range;

use super::{Fault, Verification};
use crate::board::{Batch, all_solutions, check, widen};
use crate::error::{Error, Result};
use crate::runtime::Kernel;
use crate::store::text::display;
use crate::store::{Decoder, Shard};

pub(super) fn check_frames(shard: &Shard, frames: Range<usize>, kernel: Kernel) -> Verification {
    let mut found = Verification::default();
    let mut decoder = Decoder::new(shard.header().kind, kernel);
    for frame in frames {
        match shard.decode(frame, &mut decoder) {
            Ok(batch) => check_frame(shard, frame, batch, kernel, &mut found),
            Err((line, cause)) => found.fault(shard.path(), Some(line), || cause),
        }
    }
    found
}

/// The stored boards of `frame`, once they have passed all that verifying asks of them.
pub(in crate::pipeline) fn read_checked<'d>(
    shard: &Shard,
    frame: usize,
    decoder: &'d mut Decoder,
    kernel: Kernel,
) -> Result<&'d Batch> {
    let (batch, mut found) = (shard.read(frame, decoder)?, Verification::default());
    check_frame(shard, frame, batch, kernel, &mut found);
    match found.faults().first() {
        Some(Fault { path, line, cause }) => {
            Err(Error::damaged(path, format!("line {}: {cause}", line.unwrap_or_default())))
        }
        None => Ok(batch),
    }
}

fn check_frame(
    shard: &Shard,
    frame: usize,
    batch: &Batch,
    kernel: Kernel,
    found: &mut Verification,
) {
    let all_solutions = all_solutions(batch, kernel);
    let stores_classes = shard.header().kind.stores_classes();
    let faults_before = found.fault_count;
    let (mut valid, mut solutions) = (0u32, 0u32);
    let mut fault = |board: usize, cause: &dyn Fn() -> String| {
        found.fault(shard.path(), Some(shard.line(frame, board)), cause);
    };
    let mut previous: &[u8] = &[];
    for (index, board) in batch.iter().enumerate() {
        if !all_solutions && !check::is_small_solution(board) {
            fault(index, &|| not_a_solution(board));
        } else if !precedes(previous, board) {
            fault(index, &|| out_of_order(previous, board));
        } else if let Some(members) =
            if stores_classes { check::class_led_by(board) } else { Some(1) }
        {
            (valid, solutions) = (valid + 1, solutions + members);
        } else {
            fault(index, &|| format!("{} is not the least of its class", display(board)));
        }
        previous = board;
    }

    let prefix = &shard.header().prefix;
    if !previous.starts_with(prefix) {
        fault(batch.len() - 1, &|| {
            format!(
                "{} does not begin with the shard's prefix, {}",
                display(previous),
                display(prefix)
            )
        });
    } else if let Some(next) = shard.frames().get(frame + 1).filter(|next| *previous >= *next.first)
    {
        fault(batch.len(), &|| out_of_order(previous, &next.first));
    }
    let claimed = shard.frames()[frame].solutions;
    if found.fault_count == faults_before && claimed != solutions {
        found.fault(shard.path(), Some(shard.line(frame, 0)), || {
            format!("the index gives this frame {claimed} solutions, and it has {solutions}")
        });
    }
    found.valid.stored += u128::from(valid);
    found.valid.solutions += u128::from(solutions);
}

/// `a < b`, without a call when sixteen columns decide it.
#[inline(always)]
fn precedes(a: &[u8], b: &[u8]) -> bool {
    match (a.first_chunk(), b.first_chunk()) {
        (Some(&a), Some(&b)) if a != b => u128::from_be_bytes(a) < u128::from_be_bytes(b),
        _ => a < b,
    }
}

#[cold]
fn not_a_solution(board: &[u8]) -> String {
    let flaw = check::solution(&widen(board)).err().map(|flaw| format!(": {flaw}"));
    format!("{} is not a solution{}", display(board), flaw.unwrap_or_default())
}

#[cold]
fn out_of_order(previous: &[u8], board: &[u8]) -> String {
    if previous == board {
        format!("{} repeats the line before it", display(board))
    } else {
        format!("{} is out of order, after {}", display(board), display(previous))
    }
}
