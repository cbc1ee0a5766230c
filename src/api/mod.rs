//! The public names, by area.

mod completion;
mod counting;
mod puzzles;
mod reading;
mod stores;

pub use completion::*;
pub use counting::*;
pub use puzzles::*;
pub use reading::*;
pub use stores::*;
