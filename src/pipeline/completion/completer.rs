//! The choice of engine for one preset.
//!
//! The kernels of exhaustive search visit a node many times faster than exact completion does, and
//! prune far less. They count and list on boards that they can hold, when few queens are missing
//! or completions are so common that there is little to prune.

use std::path::Path;
use std::sync::Arc;

use super::listing::list_by_kernels;
use super::options::CompleteOptions;
use super::proof;
use crate::board::{Batch, Completions, MAX_SEARCH_SIZE, OpenSquares, Preset};
use crate::complete::{
    self, Completion, CompletionCount, Deadline, Interrupt, Reason, Refutation, Residual,
    ThreadBudget, every,
};
use crate::error::{Error, Result};
use crate::runtime::{Control, Pace};
use crate::search::{Searcher, count_within};

/// With at most this many queens missing, a kernel needs some milliseconds at most.
pub(super) const FEW_MISSING: usize = 13;

/// Why counting or listing ends before the search does.
enum Early<E> {
    AtLimit,
    Failed(E),
}

impl<E: From<Error>> From<Error> for Early<E> {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

impl CompletionCount {
    fn of<E>(
        outcome: Result<Result<u128, Reason>, Interrupt<Early<E>>>,
        limit: u128,
    ) -> Result<Self, E> {
        match outcome {
            Ok(Ok(count)) => Ok(Self { count: Some(count.min(limit)), reason: None }),
            Ok(Err(reason)) => Ok(Self { count: Some(0), reason: Some(reason) }),
            Err(Interrupt::Timeout) => Ok(Self::default()),
            Err(Interrupt::Failed(Early::AtLimit)) => Ok(Self { count: Some(limit), reason: None }),
            Err(Interrupt::Failed(Early::Failed(error))) => Err(error),
        }
    }
}

enum Engine {
    /// A kernel, on the calling thread.
    Kernel,
    Kernels,
    Exact,
}

/// Answers presets one after another, and keeps its working memory between them.
///
/// Each call gives up after the timeout of the options. [`Completer::each`] spreads a stream of
/// presets over the threads.
///
/// ```
/// use queenside::{CompleteOptions, Completer, Control};
///
/// let control = Control::new();
/// let mut completer = Completer::new(CompleteOptions::new(), &control);
/// assert_eq!(completer.count(&"0 _ _ _ _ _ _ _".parse()?)?.count, Some(4));
/// # Ok::<(), queenside::Error>(())
/// ```
pub struct Completer<'a> {
    pub(super) options: CompleteOptions,
    pub(super) control: &'a Control,
    /// Shared by the completers of a batch, so that a hard preset can borrow the idle threads.
    threads: Arc<ThreadBudget>,
    searcher: Option<Searcher>,
}

impl<'a> Completer<'a> {
    /// A completer that searches as `options` say.
    pub fn new(options: CompleteOptions, control: &'a Control) -> Self {
        Self { options, control, threads: Arc::default(), searcher: None }
    }

    /// A completer for another thread of the same batch.
    pub(super) fn beside<'b>(&self, control: &'b Control) -> Completer<'b> {
        Completer { options: self.options, control, threads: self.threads.clone(), searcher: None }
    }

    /// Finds one completion, or proves that there is none.
    pub fn first(&self, preset: &Preset) -> Result<Completion> {
        let _this_thread = self.threads.enter();
        let deadline = Deadline::new(self.control, &self.threads, self.options.timeout);
        complete::first(preset, self.options.seed, &deadline, None)
    }

    /// As [`first`](Self::first), but if the preset is impossible it writes its `formula`, in
    /// [`Form::Opb`](crate::Form::Opb), and a `proof` that VeriPB checks against that.
    ///
    /// Files with those names are removed first, and the new ones get the names only when both are
    /// whole. The timeout covers the writing, so `Impossible` always comes with its files.
    ///
    /// ```
    /// use queenside::{CompleteOptions, Completer, Control, Verdict};
    ///
    /// # let scratch = tempfile::tempdir().unwrap();
    /// # let folder = scratch.path();
    /// let (formula, proof) = (folder.join("six.opb"), folder.join("six.pbp"));
    /// let control = Control::new();
    /// let completer = Completer::new(CompleteOptions::new(), &control);
    /// let found = completer.prove(&"0 _ _ _ _ _".parse()?, &formula, &proof)?;
    /// assert!(matches!(found.verdict, Verdict::Impossible(_)) && proof.exists());
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn prove(&self, preset: &Preset, formula: &Path, proof: &Path) -> Result<Completion> {
        let _this_thread = self.threads.enter();
        let deadline = Deadline::new(self.control, &self.threads, self.options.timeout);
        proof::remove([proof, formula])?;
        let mut write =
            |refutation: Refutation| proof::write(preset, refutation, [formula, proof], &deadline);
        complete::first(preset, self.options.seed, &deadline, Some(&mut write))
    }

    /// Counts the completions, up to the limit of the options.
    pub fn count(&mut self, preset: &Preset) -> Result<CompletionCount> {
        let (_this_thread, limit) = (self.threads.enter(), self.options.limit());
        let deadline = Deadline::new(self.control, &self.threads, self.options.timeout);
        let counted = |board: Residual, engine| match engine {
            Engine::Kernel => {
                let searcher = searcher(&mut self.searcher, self.control)?;
                Ok(Ok(searcher.count(&OpenSquares::of(preset)).into()))
            }
            Engine::Kernels => {
                let total = count_within(&OpenSquares::of(preset), self.control, |so_far| {
                    self.control.report(so_far as u64, None, "completions");
                    if so_far < limit {
                        deadline.proceed()
                    } else {
                        Err(Interrupt::Failed(Early::AtLimit))
                    }
                });
                total.map(Ok)
            }
            Engine::Exact => every::count(&board, limit, &deadline).map_err(Interrupt::widen),
        };
        CompletionCount::of(with_engine(preset, &deadline, counted), limit)
    }

    /// Hands `sink` the completions in order, once the checker has passed them, up to the limit of
    /// the options.
    pub fn list<E: From<Error>>(
        &mut self,
        preset: &Preset,
        mut sink: impl FnMut(Completions) -> Result<(), E>,
    ) -> Result<CompletionCount, E> {
        let (_this_thread, control) = (self.threads.enter(), self.control);
        let deadline = Deadline::new(control, &self.threads, self.options.timeout);
        let (mut count, limit) = (0u128, self.options.limit());
        let mut deliver = |found: Completions| {
            let first_few;
            let found = match found {
                Completions::Small(boards) if boards.len() as u128 > limit - count => {
                    first_few = first_of(boards, (limit - count) as usize);
                    Completions::Small(&first_few)
                }
                _ => found,
            };
            found.check(preset, &deadline).map_err(Interrupt::widen)?;
            let before = count;
            count += found.len() as u128;
            if count / 1024 > before / 1024 {
                control.report(count as u64, None, "completions");
            }
            sink(found).map_err(|error| Interrupt::Failed(Early::Failed(error)))?;
            if count < limit { Ok(()) } else { Err(Interrupt::Failed(Early::AtLimit)) }
        };
        let listed = |board: Residual, engine| {
            let mut in_bulk = |batch: Batch| deliver(Completions::Small(&batch));
            match engine {
                Engine::Kernel => {
                    in_bulk(searcher(&mut self.searcher, control)?.list(&OpenSquares::of(preset)))?;
                }
                Engine::Kernels => list_by_kernels(preset, board, &deadline, in_bulk)?,
                Engine::Exact => {
                    let mut rows = deadline.copy(preset.rows()).map_err(Interrupt::widen)?;
                    return every::list(board, &deadline, |queens| {
                        queens.iter().for_each(|queen| rows[queen.column as usize] = queen.row);
                        deliver(Completions::One(&rows))
                    });
                }
            }
            Ok(Ok(()))
        };
        let outcome = with_engine(preset, &deadline, listed);
        CompletionCount::of(outcome.map(|listed| listed.map(|()| count)), limit)
    }
}

fn first_of(boards: &Batch, wanted: usize) -> Batch {
    let mut first = Batch::new(boards.size());
    boards.iter().take(wanted).for_each(|board| first.push(board));
    first
}

fn searcher<'s>(kept: &'s mut Option<Searcher>, control: &Control) -> Result<&'s mut Searcher> {
    let kernel = control.kernel()?;
    Ok(kept.get_or_insert_with(|| Searcher::new(kernel)))
}

/// Gives `search` the residual of a preset and the engine for it, unless its queens break the rules.
fn with_engine<T, E: From<Error>>(
    preset: &Preset,
    deadline: &Deadline,
    search: impl FnOnce(Residual, Engine) -> Result<Result<T, Reason>, Interrupt<E>>,
) -> Result<Result<T, Reason>, Interrupt<E>> {
    let board = match Residual::of(preset, deadline).map_err(Interrupt::widen)? {
        Ok(board) => board,
        Err(reason) => return Ok(Err(reason)),
    };
    let is_rich = || every::is_rich(&board, deadline).map_err(Interrupt::widen);
    let engine = match preset.size() {
        ..=MAX_SEARCH_SIZE if board.missing() <= FEW_MISSING => Engine::Kernel,
        ..=MAX_SEARCH_SIZE if is_rich()? => Engine::Kernels,
        _ => Engine::Exact,
    };
    search(board, engine)
}
