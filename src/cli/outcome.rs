//! How a command ends: its exit code, and its last words on standard error.

use std::io;
use std::process::ExitCode;

use super::progress::note;
use crate::Error;

/// The exit status. Of two, the greater is the status of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Solved, valid or counted.
    #[default]
    Done,
    /// Impossible, or invalid, repeated, missing or damaged data.
    No,
    /// Time ran out, or a heuristic gave up.
    Undecided,
    /// Bad usage, unreadable input or an I/O failure.
    Failed,
}

/// Why a command stopped early. A bare `io::Error` is a failure of standard output.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Library(#[from] Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}

pub(super) type Outcome<T = Status> = Result<T, Failure>;

/// `status`, unless printing failed. A closed pipe is no failure, and must not hide one.
pub(super) fn after_printing(printed: Result<(), impl Into<Failure>>, status: Status) -> Outcome {
    match printed.map_err(Into::into) {
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(status),
        printed => printed.map(|()| status),
    }
}

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub(super) fn exit_code(outcome: Outcome) -> ExitCode {
    super::progress::finish();
    let status = match outcome {
        Ok(status) => status,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        Err(Failure::Library(Error::Cancelled)) => {
            note("interrupted");
            return ExitCode::from(INTERRUPTED);
        }
        Err(failure) => {
            note(format_args!("error: {failure}"));
            Status::Failed
        }
    };
    ExitCode::from(match status {
        Status::Done => 0,
        Status::No => 1,
        Status::Failed => 2,
        Status::Undecided => 3,
    })
}
