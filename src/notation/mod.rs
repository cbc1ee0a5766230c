//! Boards as people write them, in and out. `docs/notation.md` describes every form.

mod limits;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use limits::MAX_FOLDER_DEPTH;
pub(crate) use read::{Entry, Lookalikes, Misfit, Notes, Origin, Sources};
pub use read::{ReadOptions, Reader};
pub(crate) use write::{Form, NoBoard, Object, Scene, Writer};
