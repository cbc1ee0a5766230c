//! A short cut through a run of solutions, on all threads, for a caller that needs no `Preset`.
//!
//! A line that passes the checker and has the size of the board before it can be no other form.
//! The text ahead is cut into pieces, and each thread reads one as far as its lines are such. The
//! pieces count up to the first that stopped early. There are more of them each time none did.

use rayon::prelude::*;

use super::reading::Style;
use super::rows::LEAST_LIKELY_SIZE;
use super::syntax::small;
use super::{ReadOptions, Reader, forms};
use crate::board::{MAX_SEARCH_SIZE, check};
use crate::error::Result;
use crate::runtime::Control;

const MAX_SIZE: usize = MAX_SEARCH_SIZE as usize;
/// The bytes of a piece.
const PIECE: usize = 1 << 17;
/// The most pieces at a time, for each thread.
const PIECES_PER_THREAD: usize = 8;

/// The solutions at the start of a piece.
struct Skimmed<T> {
    /// One for each line.
    solutions: Vec<T>,
    length: usize,
    is_whole: bool,
}

impl Reader<'_> {
    /// The size of the solutions that `skim` would hand over.
    #[inline]
    pub(crate) fn skimmed_size(&mut self) -> Option<usize> {
        let resolver = &mut self.current.as_mut()?.resolver;
        let (is_idle, block) = (resolver.is_idle(), &mut resolver.block);
        let size = block.kept.size.filter(|size| (LEAST_LIKELY_SIZE..=MAX_SIZE).contains(size))?;
        let is_as_written = forms::allows_lists(&block.options) && block.kept.style == Style::List;
        (is_idle && is_as_written && block.unseen_text().is_some()).then_some(size)
    }

    /// Hands `take` the solutions of `size` that come next, as `pack` makes them, a run at a time
    /// with the line of its first. Anything else is left for the next event.
    pub(crate) fn skim<T: Send>(
        &mut self,
        size: usize,
        control: &Control,
        pack: impl Fn(&[u8]) -> T + Sync,
        mut take: impl FnMut(u64, &[T]) -> Result<()>,
    ) -> Result<()> {
        let Some(current) = &mut self.current else { return Ok(()) };
        // The first list of another base earns a note, so it goes the long way.
        let bases = current.first_of_base.map(|line| line.is_some());
        let block = &mut current.resolver.block;
        let (options, mut pieces) = (block.options, 1);
        while let Some(text) = block.unseen_text() {
            if pieces > 1 {
                text.read_ahead(pieces * PIECE + small::SPAN);
            }
            let window = text.window();
            let start = |piece: usize| match piece * PIECE {
                0 => 0,
                at => window
                    .get(at - 1..)
                    .and_then(|rest| memchr::memchr(b'\n', rest))
                    .map_or(window.len(), |more| at + more),
            };
            let read = |piece: usize| {
                let (start, end) = (start(piece), start(piece + 1));
                skim_piece(&window[start..], end - start, size, bases, &options, &pack)
            };
            let skimmed: Vec<_> = match pieces > 1 && control.threads() > 1 {
                true => control.pool()?.install(|| (0..pieces).into_par_iter().map(read).collect()),
                false => (0..pieces).map(read).collect(),
            };
            let (mut count, mut is_stopped) = (0, false);
            for Skimmed { solutions, length, is_whole } in skimmed {
                take(text.line(), &solutions)?;
                text.advance_lines(length, solutions.len() as u64);
                count += solutions.len() as u64;
                if !is_whole {
                    is_stopped = text.window().len() >= small::SPAN;
                    break;
                }
            }
            block.kept.count += count;
            block.end_idling();
            if is_stopped || count == 0 {
                break;
            }
            control.proceed()?;
            pieces = (2 * pieces).min(PIECES_PER_THREAD * control.threads());
        }
        Ok(())
    }
}

/// Reads the lines that begin within the first `end` bytes of `text`.
#[inline]
fn skim_piece<T>(
    text: &[u8],
    end: usize,
    size: usize,
    bases: [bool; 2],
    options: &ReadOptions,
    pack: impl Fn(&[u8]) -> T,
) -> Skimmed<T> {
    let (rows, turned) = (&mut [0; MAX_SIZE][..size], &mut [0; MAX_SIZE][..size]);
    let (mut solutions, mut length) = (Vec::new(), 0);
    while length < end
        && let Some(line) = small::parse(&text[length..], rows)
    {
        let is_solution = (bases[0] && check::is_small_solution(rows)) || {
            rows.iter_mut().for_each(|row| *row = row.wrapping_sub(1));
            bases[1] && check::is_small_solution(rows)
        };
        if !is_solution {
            break;
        }
        if options.by_row {
            (0..).zip(&*rows).for_each(|(row, &column)| turned[usize::from(column)] = row);
        }
        solutions.push(pack(if options.by_row { turned } else { rows }));
        length += line + 1;
    }
    Skimmed { solutions, length, is_whole: length >= end }
}
