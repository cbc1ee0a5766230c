//! The one reader of boards. It knows each form by its content.
//!
//! `bytes` turns a file into text, `parser` decides what each part of the text is, and `forms`
//! holds the syntax of each form.

mod bytes;
mod entry;
mod fault;
mod forms;
mod found;
mod lookalike;
mod notes;
mod options;
mod parser;
mod reader;
mod source;
mod sources;

pub use entry::{Entry, Origin};
pub(crate) use fault::Misfit;
pub use lookalike::Lookalikes;
pub(crate) use notes::Notes;
pub use options::ReadOptions;
pub use reader::Reader;
pub use sources::Sources;
