//! Checks the output of other programs: any form, any order, any number of files.
//!
//! Each board goes to the checker, and each valid one leaves a small record in a ledger. Sorting
//! the ledger puts repeats side by side, and gives the number of distinct solutions. If that is the
//! published number the input is complete; if not, a search in the same order finds the gaps.

mod gaps;
mod key;
mod ledger;
mod place;
mod report;
mod sorter;

use std::collections::BTreeMap;

pub use report::{FileReport, FileVerdict};

use crate::board::{Flaw, Preset, check, published};
use crate::error::Result;
use crate::notation::{Entry, Lookalikes, Misfit, Origin, Sources};
use crate::runtime::Control;
use ledger::Ledger;
use place::{Files, Place};
use report::{FileFault, Size, counted};

/// The most faults of each kind that a report lists. All are counted.
const MAX_LISTED: usize = 100;
/// The most attacking pairs listed for one board.
const MAX_PAIRS: usize = 4;
/// Past this size only the first attacking pair is named, which takes far less memory.
const MAX_SIZE_FOR_PAIRS: u32 = 100_000;
/// Boards between two reports of progress.
const PROGRESS_STEP: u64 = 1 << 14;

/// Checks every board of `sources`. With `complete`, a missing solution is a fault.
pub fn verify_files(mut sources: Sources, complete: bool, control: &Control) -> Result<FileReport> {
    let mut checking = FileCheck::new(complete, Ledger::new());
    let (mut count, mut reported) = (0, 0);
    while let Some(entry) = sources.next() {
        match sources.take_misfit() {
            Some(misfit) => checking.add_misfit(entry.origin, misfit)?,
            None => checking.add(entry)?,
        }
        count += 1 + checking.add_run(&mut sources)?;
        if count - reported >= PROGRESS_STEP {
            control.proceed()?;
            control.report(count, None, "boards");
            reported = count;
        }
    }
    let report = checking.finish(control)?;
    Ok(FileReport { skipped_files: sources.take_skipped(), notes: sources.into_notes(), ..report })
}

struct FileCheck {
    report: FileReport,
    files: Files,
    sizes: BTreeMap<u32, Size>,
    ledger: Ledger,
    lookalikes: Lookalikes,
}

impl FileCheck {
    fn new(demands_all: bool, ledger: Ledger) -> Self {
        let report = FileReport { demands_all, ..FileReport::default() };
        Self {
            report,
            files: Files::default(),
            sizes: BTreeMap::new(),
            ledger,
            lookalikes: Lookalikes::default(),
        }
    }

    #[inline]
    fn add(&mut self, Entry { origin, preset }: Entry) -> Result<()> {
        let place = self.files.place(&origin)?;
        let preset = match preset {
            Ok(preset) => preset,
            Err(error) => {
                self.report.unreadable.add(|| FileFault::Unreadable(origin, error.to_string()));
                return Ok(());
            }
        };
        let size = preset.size();
        let Err(flaw) = check_board(&preset) else {
            self.count_board(size, &origin);
            return self.ledger.add(preset.rows(), place);
        };
        if self.report.lookalike.is_none() {
            self.report.lookalike = self.lookalikes.remark(&origin, &preset);
        }
        self.add_invalid(size, origin, |origin| FileFault::Invalid(origin, flaws(&preset, flaw)));
        Ok(())
    }

    fn add_misfit(&mut self, origin: Origin, Misfit { size, cause }: Misfit) -> Result<()> {
        self.files.place(&origin)?;
        self.add_invalid(size, origin, |origin| FileFault::Misfit(origin, cause));
        Ok(())
    }

    /// A bad board of a new size, after solutions of one size, is one of theirs with the wrong length.
    fn add_invalid(
        &mut self,
        size: u32,
        origin: Origin,
        describe: impl FnOnce(Origin) -> FileFault,
    ) {
        let is_settled =
            |earlier: &&Size| self.sizes.len() == 1 && earlier.boards > self.report.invalid.count;
        let usual =
            self.sizes.values().next().filter(is_settled).map_or(size, |earlier| earlier.size);
        self.count_board(usual, &origin);
        self.report.invalid.add(|| match usual == size {
            true => describe(origin),
            false => FileFault::Misfit(
                origin,
                format!("{}, the earlier boards have {usual}", counted(size.into(), "column")),
            ),
        });
    }

    #[inline]
    fn count_board(&mut self, size: u32, origin: &Origin) {
        self.sizes.entry(size).or_insert_with(|| Size::new(size, origin.clone())).boards += 1;
    }

    /// Adds the run of small solutions that follows a board, if any does, and returns its length.
    fn add_run(&mut self, sources: &mut Sources) -> Result<u64> {
        let (mut count, mut size) = (0, 0);
        sources.skim(|line, rows| {
            (count, size) = (count + 1, rows.len() as u32);
            self.ledger.add_small(rows, self.files.line_of_latest(line))
        })?;
        self.sizes.entry(size).and_modify(|size| size.boards += count);
        Ok(count)
    }

    fn finish(mut self, control: &Control) -> Result<FileReport> {
        let tally = self.ledger.tally(control)?;
        let repeat = |&(again, first): &(Place, Place)| FileFault::Repeat {
            again: self.files.origin(again),
            first: self.files.origin(first),
        };
        self.report.repeated.count = tally.repeats;
        self.report.repeated.listed = tally.earliest.into_sorted_vec().iter().map(repeat).collect();
        for (size, mut entry) in self.sizes {
            entry.distinct = tally.distinct.get(&size).copied().unwrap_or(0);
            entry.published = published::counts(size).map(|counts| counts.all);
            if let Some(missing @ 1..) = entry.missing() {
                entry.examples = self.ledger.first_missing(size, missing, control)?;
            }
            self.report.sizes.push(entry);
        }
        self.report.files = self.files.count();
        Ok(self.report)
    }
}

#[inline]
fn check_board(board: &Preset) -> Result<(), Flaw> {
    check::solution(board.rows())?;
    if board.surplus().is_empty() {
        check::extends(board, board.rows())
    } else {
        check::preset(board)
    }
}

/// The attacking pairs of a bad board, or else its one `flaw`.
fn flaws(board: &Preset, flaw: Flaw) -> Vec<Flaw> {
    let wanted = if board.size() <= MAX_SIZE_FOR_PAIRS { MAX_PAIRS } else { 0 };
    let pairs = check::attacks(board).take(wanted).map(|(a, b)| Flaw::Attack(a, b));
    Some(pairs.collect::<Vec<_>>()).filter(|pairs| !pairs.is_empty()).unwrap_or_else(|| vec![flaw])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Random;
    use crate::search::solutions;

    #[test]
    fn spilling_to_disk_changes_nothing() {
        let mut boards: Vec<_> =
            solutions(9).unwrap().chain(solutions(17).unwrap().take(50)).collect();
        let lost = [boards.remove(351), boards.remove(200)];
        boards.extend_from_within(300..);
        Random::new(1).shuffle(&mut boards);
        let report = |ledger| {
            let mut checking = FileCheck::new(true, ledger);
            for (line, board) in (1..).zip(boards.clone()) {
                let origin = Origin::new("file".into(), line);
                checking.add(Entry { origin, preset: Ok(board.into()) }).unwrap();
            }
            checking.finish(&Control::new()).unwrap()
        };
        let spilled = report(Ledger::holding(7, 7));
        assert_eq!(spilled.json(), report(Ledger::new()).json());
        assert_eq!(spilled.repeated.count, 100);
        assert_eq!(spilled.sizes[0].examples, [lost[1].clone(), lost[0].clone()]);
        assert_eq!(spilled.sizes[1].examples[0], solutions(17).unwrap().nth(50).unwrap());
    }
}
