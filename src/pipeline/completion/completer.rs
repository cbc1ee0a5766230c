//! The choice of engine for one preset.
//!
//! The kernels of exhaustive search visit a node many times faster than exact completion does, and
//! prune far less. They count and list on boards that they can hold, when few queens are missing
//! or completions are so common that there is little to prune.

use std::sync::Arc;

use super::CompleteOptions;
use crate::board::{Batch, Completions, MAX_SEARCH_SIZE, OpenSquares, Preset};
use crate::complete::{
    self, Busy, Completion, CompletionCount, Halt, Reason, Residual, Watch, every,
};
use crate::error::{Error, Result};
use crate::runtime::Control;
use crate::search::{Searcher, count_within, list_within};

/// With at most this many queens missing, a kernel needs some milliseconds at most.
pub(super) const FEW_MISSING: usize = 13;

impl CompletionCount {
    fn of<E>(outcome: Result<Result<u128, Reason>, Halt<E>>) -> Result<Self, E> {
        match outcome {
            Ok(Ok(count)) => Ok(Self { count: Some(count), reason: None }),
            Ok(Err(reason)) => Ok(Self { count: Some(0), reason: Some(reason) }),
            Err(Halt::Timeout) => Ok(Self::default()),
            Err(Halt::Failed(error)) => Err(error),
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
    busy: Arc<Busy>,
    searcher: Option<Searcher>,
}

impl<'a> Completer<'a> {
    /// A completer that searches as `options` say.
    pub fn new(options: CompleteOptions, control: &'a Control) -> Self {
        Self { options, control, busy: Arc::default(), searcher: None }
    }

    /// A completer for another thread of the same batch.
    pub(super) fn beside<'b>(&self, control: &'b Control) -> Completer<'b> {
        Completer { options: self.options, control, busy: self.busy.clone(), searcher: None }
    }

    /// Finds one completion, or proves that there is none.
    pub fn first(&self, preset: &Preset) -> Result<Completion> {
        let _this_thread = self.busy.enter();
        let watch = Watch::new(self.control, &self.busy, self.options.timeout);
        complete::first(preset, self.options.seed, &watch)
    }

    /// Counts the completions.
    pub fn count(&mut self, preset: &Preset) -> Result<CompletionCount> {
        let _this_thread = self.busy.enter();
        let watch = Watch::new(self.control, &self.busy, self.options.timeout);
        let counted = |board: Residual| match choose(preset, &board, &watch)? {
            Engine::Kernel => Ok(Ok(searcher(&mut self.searcher, self.control)?
                .count(&OpenSquares::of(preset))
                .into())),
            Engine::Kernels => {
                let total = count_within(&OpenSquares::of(preset), self.control, |so_far| {
                    self.control.report(so_far as u64, None, "completions");
                    watch.proceed()
                });
                total.map(Ok)
            }
            Engine::Exact => every::count(&board, &watch),
        };
        CompletionCount::of(Residual::of(preset).map_or_else(|reason| Ok(Err(reason)), counted))
    }

    /// Hands `sink` the completions in order, once the checker has passed them.
    pub fn list<E: From<Error>>(
        &mut self,
        preset: &Preset,
        mut sink: impl FnMut(Completions) -> Result<(), E>,
    ) -> Result<CompletionCount, E> {
        let (_this_thread, control) = (self.busy.enter(), self.control);
        let watch = Watch::new(control, &self.busy, self.options.timeout);
        let (mut rows, mut count) = (preset.rows().to_vec(), 0u128);
        let mut deliver = |found: Completions| {
            found.check(preset).map_err(Error::from)?;
            let before = count;
            count += found.len() as u128;
            if count / 1024 > before / 1024 {
                control.report(count as u64, None, "completions");
            }
            sink(found).map_err(Halt::Failed)
        };
        let listed = |board: Residual| {
            let mut in_bulk = |batch: Batch| deliver(Completions::Small(&batch));
            match choose(preset, &board, &watch).map_err(Halt::widen)? {
                Engine::Kernel => in_bulk(
                    searcher(&mut self.searcher, self.control)?.list(&OpenSquares::of(preset)),
                )?,
                Engine::Kernels => list_within(&OpenSquares::of(preset), control, |batch| {
                    watch.proceed().and_then(|()| in_bulk(batch))
                })?,
                Engine::Exact => {
                    return every::list(board, &watch, |queens| {
                        queens.iter().for_each(|queen| rows[queen.column as usize] = queen.row);
                        deliver(Completions::One(&rows))
                    });
                }
            }
            Ok(Ok(()))
        };
        let outcome = Residual::of(preset).map_or_else(|reason| Ok(Err(reason)), listed);
        CompletionCount::of(outcome.map(|listed| listed.map(|()| count)))
    }
}

fn searcher<'s>(kept: &'s mut Option<Searcher>, control: &Control) -> Result<&'s mut Searcher> {
    let kernel = control.kernel()?;
    Ok(kept.get_or_insert_with(|| Searcher::new(kernel)))
}

fn choose(preset: &Preset, board: &Residual, watch: &Watch) -> Result<Engine, Halt> {
    Ok(match preset.size() {
        ..=MAX_SEARCH_SIZE if board.missing() <= FEW_MISSING => Engine::Kernel,
        ..=MAX_SEARCH_SIZE if every::is_rich(board, watch)? => Engine::Kernels,
        _ => Engine::Exact,
    })
}
