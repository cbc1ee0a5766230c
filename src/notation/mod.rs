//! Boards as people write them, in and out. `docs/notation.md` describes every form.

mod limits;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use limits::MAX_FOLDER_DEPTH;
pub use read::{Entry, Lookalikes, Origin, ReadOptions, Reader, Sources};
pub(crate) use read::{Misfit, Notes};
pub use write::{Form, NoBoard};
pub(crate) use write::{FormWriter, Formula, Line, Scene, opb};
