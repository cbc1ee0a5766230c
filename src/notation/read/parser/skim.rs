//! A short cut through a run of solutions, for a caller that needs no `Preset` of each.

use super::Parser;
use crate::board::{MAX_SEARCH_SIZE, check};
use crate::notation::read::forms::rows::LEAST_LIKELY_SIZE;
use crate::notation::read::forms::small;

impl Parser<'_> {
    /// Hands over the lines ahead for as long as each is a solution of the size of the board before.
    ///
    /// A line that passes the checker can be no other form. Anything else is left for `next`.
    #[inline]
    pub(in crate::notation::read) fn skim<E>(
        &mut self,
        mut take: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        const MOST: usize = MAX_SEARCH_SIZE as usize;
        let Some(size @ LEAST_LIKELY_SIZE..=MOST) = self.found.latest_size else { return Ok(()) };
        let options = self.found.options;
        let is_between_boards = self.found.ready.is_empty()
            && self.inner.is_none()
            && !self.brackets.is_open()
            && self.pending.is_empty();
        let is_as_written = options.size.is_none_or(|given| given as usize == size)
            && self.table.as_ref().is_none_or(|table| table.is_all_board(size));
        if self.ended || !is_between_boards || !is_as_written {
            return Ok(());
        }
        let rows = &mut [0; MOST][..size];
        while let Some(length) = small::parse(self.text.window(), rows) {
            let is_from_zero = options.base != Some(1) && check::is_small_solution(rows);
            let is_solution = is_from_zero || {
                rows.iter_mut().for_each(|row| *row = row.wrapping_sub(1));
                options.base != Some(0) && check::is_small_solution(rows)
            };
            if !is_solution {
                break;
            }
            if options.by_row {
                let mut turned = [0; MOST];
                (0..).zip(&*rows).for_each(|(row, &column)| turned[usize::from(column)] = row);
                rows.copy_from_slice(&turned[..size]);
            }
            take(self.text.line(), rows)?;
            self.found.first_of_base[usize::from(!is_from_zero)].get_or_insert(self.text.line());
            self.found.count += 1;
            self.text.advance_line(length);
            self.idle = (0, self.text.offset());
            self.found.has_lists = true;
        }
        Ok(())
    }
}
