//! Completing presets, estimating their completions, and writing boards.

pub use crate::complete::{Completion, CompletionCount, Construction, Reason, Verdict, construct};
pub use crate::notation::{Form, NoBoard};
pub use crate::pipeline::completion::{
    CompleteOptions, Completer, Question, complete, count_completions, for_each_completion,
};
pub use crate::pipeline::estimate::{Estimate, EstimateOptions, estimate};
pub use crate::pipeline::writer::{WriteOptions, Writer};
