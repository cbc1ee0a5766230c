//! The choice of engine for one preset.
//!
//! The kernels of exhaustive search visit a node many times faster than exact completion does, and
//! prune far less. They count and list on boards that they can hold, when few queens are missing
//! or completions are so common that there is little to prune.

use super::CompleteOptions;
use crate::board::{Batch, Completions, MAX_SEARCH_SIZE, OpenSquares, Preset};
use crate::complete::{self, Busy, Claim, Completion, Halt, Reason, Residual, Watch, every};
use crate::error::{Error, Result};
use crate::runtime::Control;
use crate::search::{Searcher, count_within, list_within};

/// With at most this many queens missing, a kernel needs some milliseconds at most.
pub(super) const FEW_MISSING: usize = 13;

/// What counting or listing came to.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    /// `None` if time ran out.
    pub count: Option<u128>,
    /// Why there are none, if that is short.
    pub reason: Option<Reason>,
}

impl Tally {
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

/// Answers presets one after another, on one of a batch's threads and any that are idle.
pub(crate) struct Completer<'a> {
    options: CompleteOptions,
    control: &'a Control,
    busy: &'a Busy,
    _this_thread: Claim<'a>,
    searcher: Option<Searcher>,
}

impl<'a> Completer<'a> {
    pub(crate) fn new(options: CompleteOptions, control: &'a Control, busy: &'a Busy) -> Self {
        Self { options, control, busy, _this_thread: busy.enter(), searcher: None }
    }

    pub(crate) fn first(&self, preset: &Preset) -> Result<Completion> {
        complete::first(preset, self.options.seed, &self.watch())
    }

    pub(crate) fn count(&mut self, preset: &Preset) -> Result<Tally> {
        let watch = self.watch();
        let counted = |board: Residual| match choose(preset, &board, &watch)? {
            Engine::Kernel => Ok(Ok(self.searcher()?.count(&OpenSquares::of(preset)).into())),
            Engine::Kernels => {
                let total = count_within(&OpenSquares::of(preset), self.control, |so_far| {
                    self.control.report(so_far as u64, None, "completions");
                    watch.proceed()
                });
                total.map(Ok)
            }
            Engine::Exact => every::count(&board, &watch),
        };
        Tally::of(Residual::of(preset).map_or_else(|reason| Ok(Err(reason)), counted))
    }

    /// Hands `sink` the completions in order, once the checker has passed them.
    pub(crate) fn list<E: From<Error>>(
        &mut self,
        preset: &Preset,
        mut sink: impl FnMut(Completions) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let (watch, control) = (self.watch(), self.control);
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
                Engine::Kernel => in_bulk(self.searcher()?.list(&OpenSquares::of(preset)))?,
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
        Tally::of(outcome.map(|listed| listed.map(|()| count)))
    }

    fn watch(&self) -> Watch<'a> {
        Watch::new(self.control, self.busy, self.options.timeout)
    }

    fn searcher(&mut self) -> Result<&mut Searcher> {
        let kernel = self.control.kernel()?;
        Ok(self.searcher.get_or_insert_with(|| Searcher::new(kernel)))
    }
}

fn choose(preset: &Preset, board: &Residual, watch: &Watch) -> Result<Engine, Halt> {
    Ok(match preset.size() {
        ..=MAX_SEARCH_SIZE if board.missing() <= FEW_MISSING => Engine::Kernel,
        ..=MAX_SEARCH_SIZE if every::is_rich(board, watch)? => Engine::Kernels,
        _ => Engine::Exact,
    })
}
