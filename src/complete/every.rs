//! Counting and listing every completion, on a board of any size.
//!
//! Exact search meets completions in no useful order, and branching from left to right would lose
//! all its strength. So listing gathers the completions and sorts them, as long as they are few.
//! When they are too many, it tries each square of the leftmost free column in turn, and does the
//! same there. Memory stays bounded, and only searches that met many completions are repeated.

use super::Reason;
use super::crew::{Crew, Goal};
use super::residual::{Axis, Residual};
use super::schedule::{End, Schedule};
use super::tree::{self, AnyTree, Effort, Role, Step};
use super::tuning::{MOST_GATHERED, RICH_NODES, SHIFT_WORK};
use super::watch::{Halt, Watch};
use crate::board::Square;
use crate::error::Error;
use crate::runtime::Random;

/// The added queens of some completions.
type Endings = Vec<Vec<Square>>;

/// The number of completions. A short proof that there are none comes as a reason.
pub(crate) fn count(board: &Residual, watch: &Watch) -> Result<Result<u128, Reason>, Halt> {
    let mut crew = match prover(board, watch)? {
        Ok(tree) => Crew::new(tree, board.size, Goal::Count),
        Err(reason) => return Ok(Err(reason)),
    };
    while !crew.is_done() {
        crew.round(watch)?;
        watch.control.report(crew.nodes, None, "nodes");
    }
    Ok(Ok(crew.found))
}

/// Whether a short search meets completions so often that it has little to prune.
pub(crate) fn is_rich(board: &Residual, watch: &Watch) -> Result<bool, Halt> {
    let Ok(mut tree) = prover(board, watch)? else { return Ok(false) };
    let (mut effort, mut found) = (Effort::of(SHIFT_WORK), 0);
    while tree.advance(&mut effort) == Step::Found {
        found += 1;
    }
    Ok(found * RICH_NODES > effort.nodes)
}

/// Hands `sink` the added queens of each completion, in ascending order of the solutions.
pub(crate) fn list<E: From<Error>>(
    mut board: Residual,
    watch: &Watch,
    mut sink: impl FnMut(&[Square]) -> Result<(), Halt<E>>,
) -> Result<Result<(), Reason>, Halt<E>> {
    let mut path: Vec<Square> = Vec::new();
    loop {
        watch.proceed()?;
        let mut next = match gather(&board, watch).map_err(Halt::widen)? {
            Err(reason) if path.is_empty() => return Ok(Err(reason)),
            Err(_) => None,
            Ok(None) => Some(Square::new(board.lines[Axis::Column][0], 0)),
            Ok(Some(endings)) => {
                for ending in endings {
                    watch.proceed()?;
                    sink(&[&path[..], &ending].concat())?;
                }
                None
            }
        };
        let queen = loop {
            if let Some(queen) = next.and_then(|square| board.first_open_from(square)) {
                break queen;
            }
            let Some(last) = path.pop() else { return Ok(Ok(())) };
            board.lift(last);
            next = Some(Square::new(last.column, last.row + 1));
        };
        board.place(queen);
        path.push(queen);
    }
}

/// The completions in order, or `None` if they may be too many to hold.
fn gather(board: &Residual, watch: &Watch) -> Result<Result<Option<Endings>, Reason>, Halt> {
    let tree = match prover(board, watch)? {
        Ok(tree) => tree,
        Err(reason) => return Ok(Err(reason)),
    };
    if !tree.is_quick() && !board.is_tiny() {
        return match Schedule::new(board, 0, watch).decide() {
            End::Repaired | End::Found(_) => Ok(Ok(None)),
            End::Impossible(reason) => Ok(Err(reason)),
            End::Halted(halt) => Err(halt),
        };
    }
    let mut crew = Crew::new(tree, board.size, Goal::Gather);
    while !crew.is_done() {
        crew.round(watch)?;
        if crew.gathered.len() >= MOST_GATHERED {
            return Ok(Ok(None));
        }
    }
    crew.gathered.iter_mut().for_each(|queens| queens.sort_unstable());
    crew.gathered.sort_unstable();
    Ok(Ok(Some(crew.gathered)))
}

/// A search of the whole board, unless a quick test shows that it would find nothing.
fn prover<'a>(board: &'a Residual, watch: &Watch) -> Result<Result<AnyTree<'a>, Reason>, Halt> {
    match Schedule::new(board, 0, watch).screen() {
        Err(End::Impossible(reason)) => return Ok(Err(reason)),
        Err(End::Halted(halt)) => return Err(halt),
        Ok(()) | Err(End::Repaired | End::Found(_)) => {}
    }
    let planted = tree::plant(board, watch.control.kernel()?, &mut Random::new(0));
    Ok(planted.map(|tree| tree.restarted(Role::Prover)))
}
