//! The one reader of boards. Every line of its input ends up in a board, a fault or a skipped span.
//!
//! | stage | turns | into |
//! |---|---|---|
//! | `source` | files, folders and archives | text, or typed rows |
//! | `segment` | text | lines, lists in brackets, objects and statements |
//! | `forms` | the `block` of segments ahead | a reading of the first few, if they have that form |
//! | `resolve` | the first form that answers | items, and what the file has kept so far |
//! | `reader` | items | events, with their source and lines |
//!
//! `syntax` holds what several forms need to know about one line.

mod block;
mod event;
mod fault;
mod forms;
mod instance;
mod options;
mod reader;
mod reading;
mod resolve;
mod rows;
mod segment;
mod skim;
mod skips;
mod source;
mod syntax;
mod table;

pub use event::{Content, Entry, Event, Misfit, Origin, Skip};
pub use options::{ReadOptions, Setting, Take};
pub use reader::Reader;
pub use skips::Skips;
pub use source::Source;
pub(crate) use source::walk_folder;
