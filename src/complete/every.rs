//! Counting and listing every completion, on a board of any size.
//!
//! Exact search meets completions in no useful order, and branching from left to right would lose
//! all its strength. So listing gathers the completions and sorts them, as long as they are few.
//! When they are too many, it tries each square of the leftmost free column in turn, and does the
//! same there. Memory stays bounded, and only searches that met many completions are repeated.

use super::deadline::{Deadline, Interrupt};
use super::evidence::TurnsEnd;
use super::parallel::{ParallelSearch, SearchGoal};
use super::residual::{Axis, Residual};
use super::schedule::Turns;
use super::tree::{Advance, Allowance, AnyTree, Role};
use super::tuning::{MOST_GATHERED, RICH_NODES, SLICE_WORK, TIGHT_SHARE};
use super::verdict::Reason;
use crate::board::Square;
use crate::error::Error;

/// The added queens of some completions.
type AddedQueens = Vec<Vec<Square>>;

/// An answer, or a short reason why there are no completions, unless the search was interrupted.
type OrReason<T, E = Error> = Result<Result<T, Reason>, Interrupt<E>>;

/// The number of completions, or `limit` if there are more.
pub(crate) fn count(board: &Residual, limit: u128, deadline: &Deadline) -> OrReason<u128> {
    let counted =
        WholeSearch::of(board, deadline)?.map(|whole| whole.run(SearchGoal::Count, limit));
    Ok(counted.unwrap_or_else(|reason| Ok(Err(reason)))?.map(|search| search.found.min(limit)))
}

/// Whether a short search meets completions so often that it has little to prune.
pub(crate) fn is_rich(board: &Residual, deadline: &Deadline) -> Result<bool, Interrupt> {
    let Ok(mut whole) = WholeSearch::of(board, deadline)? else { return Ok(false) };
    let (mut allowance, mut found) = (Allowance::of(SLICE_WORK), 0);
    while whole.tree.advance(&mut allowance)? == Advance::Found {
        found += 1;
    }
    Ok(found * RICH_NODES > allowance.nodes)
}

/// Hands `sink` the added queens of each completion, in ascending order of the solutions.
pub(crate) fn list<E: From<Error>>(
    mut board: Residual,
    deadline: &Deadline,
    mut sink: impl FnMut(&[Square]) -> Result<(), Interrupt<E>>,
) -> OrReason<(), E> {
    let mut path: Vec<Square> = Vec::new();
    loop {
        deadline.proceed()?;
        let mut next = match gather(&board, deadline).map_err(Interrupt::widen)? {
            Err(reason) if path.is_empty() => return Ok(Err(reason)),
            Err(_) => None,
            Ok(None) => Some(Square::new(board.lines[Axis::Column][0], 0)),
            Ok(Some(endings)) => {
                for ending in endings {
                    deadline.proceed()?;
                    sink(&[&path[..], &ending].concat())?;
                }
                None
            }
        };
        let queen = loop {
            let open = next.map_or(Ok(None), |square| board.first_open_from(square, deadline));
            if let Some(queen) = open.map_err(Interrupt::widen)? {
                break queen;
            }
            let Some(last) = path.pop() else { return Ok(Ok(())) };
            board.lift(last, deadline).map_err(Interrupt::widen)?;
            next = Some(Square::new(last.column, last.row + 1));
        };
        board.place(queen, deadline).map_err(Interrupt::widen)?;
        path.push(queen);
    }
}

/// The added queens of the least completion, from left to right, if there is one.
pub(crate) fn least(
    mut board: Residual,
    deadline: &Deadline,
) -> Result<Option<Vec<Square>>, Interrupt> {
    let mut queens = Vec::new();
    for column in board.lines[Axis::Column].clone() {
        let mut next = Square::new(column, 0);
        loop {
            let Some(queen) = board.first_open_from(next, deadline)? else { return Ok(None) };
            board.place(queen, deadline)?;
            if unless_solved(Turns::new(&board, 0, deadline)?.decide())?.is_ok() {
                queens.push(queen);
                break;
            }
            board.lift(queen, deadline)?;
            next.row = queen.row + 1;
        }
    }
    Ok(Some(queens))
}

/// The completions in order, or `None` if they may be too many to hold.
fn gather(board: &Residual, deadline: &Deadline) -> OrReason<Option<AddedQueens>> {
    let whole = match WholeSearch::of(board, deadline)? {
        Ok(whole) => whole,
        Err(reason) => return Ok(Err(reason)),
    };
    if !whole.tree.is_quick() && !board.is_tiny() {
        return Ok(unless_solved(Turns::new(board, 0, deadline)?.decide())?.map(|()| None));
    }
    Ok(whole.run(SearchGoal::Gather, MOST_GATHERED as u128)?.map(|mut search| {
        search.is_done().then(|| {
            search.gathered.iter_mut().for_each(|queens| queens.sort_unstable());
            search.gathered.sort_unstable();
            search.gathered
        })
    }))
}

/// A search of a whole board, and the other engines, which may show that it will find nothing.
struct WholeSearch<'a> {
    board: &'a Residual,
    deadline: &'a Deadline<'a>,
    tree: AnyTree<'a>,
    /// `None` once the board is known to have a completion.
    turns: Option<Turns<'a>>,
}

impl<'a> WholeSearch<'a> {
    fn of(board: &'a Residual, deadline: &'a Deadline<'a>) -> OrReason<Self> {
        let mut turns = Turns::new(board, 0, deadline)?;
        let screened = turns.screen().err();
        let is_solved = screened.is_some();
        if let Err(reason) = screened.map_or(Ok(Ok(())), unless_solved)? {
            return Ok(Err(reason));
        }
        match turns.exact_search() {
            Ok(tree) => {
                let (tree, turns) = (tree.restarted(Role::Prover)?, (!is_solved).then_some(turns));
                Ok(Ok(Self { board, deadline, tree, turns }))
            }
            Err(end) => Ok(Err(unless_solved(end)?.expect_err("a bound finds no completion"))),
        }
    }

    /// Searches to the end, or until it has found at least `enough`.
    fn run(self, goal: SearchGoal, enough: u128) -> OrReason<ParallelSearch<'a>> {
        let Self { board, deadline, tree, mut turns } = self;
        let share = if tree.is_tight() { TIGHT_SHARE } else { 1 };
        let mut search = ParallelSearch::new(tree, board.size, goal);
        loop {
            let work = search.round_work() / share;
            search.round(deadline)?;
            if search.is_done() || search.found >= enough {
                return Ok(Ok(search));
            } else if goal == SearchGoal::Count {
                deadline.control.report(search.nodes, None, "nodes");
            }
            let doubting = turns.as_mut().filter(|_| search.found == 0);
            if let Some(Err(end)) = doubting.map(|turns| turns.weigh(work)) {
                if let Err(reason) = unless_solved(end)? {
                    return Ok(Err(reason));
                }
                turns = None;
            }
        }
    }
}

/// The reason or the interrupt that ended the turns, if they did not find a completion.
fn unless_solved(end: TurnsEnd) -> OrReason<()> {
    match end {
        TurnsEnd::Repaired | TurnsEnd::Found(_) => Ok(Ok(())),
        TurnsEnd::Impossible(reason, _) => Ok(Err(reason)),
        TurnsEnd::Interrupted(interrupt) => Err(interrupt),
    }
}
