//! `queenside show`: draws or converts boards.

use std::ffi::OsString;

use super::input::Input;
use super::outcome::{Failure, Outcome, Status};
use super::output::Output;
use super::progress::note;
use crate::notation::{Entry, Form, NoBoard};

/// Draw boards, or convert them to another form
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queenside show \"0 4 7 5 2 6 1 3\"
  queenside show \"b4 d5\" -n 8 --to fen")]
pub(super) struct Args {
    /// A file, a folder, - for standard input, or the board itself
    #[arg(required = true, value_name = "BOARD")]
    boards: Vec<OsString>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut printer = args.output.printer(Form::Grid)?;
    let mut status = Status::Done;
    for Entry { origin, preset } in args.input.boards(&args.boards) {
        let reason = match preset.map(|preset| printer.preset(&preset)) {
            Ok(Ok(())) => continue,
            Ok(Err(Failure::Library(refusal))) => format!("{origin}: {refusal}"),
            Ok(Err(failure)) => return Err(failure),
            Err(unreadable) => unreadable.to_string(),
        };
        printer.flush()?;
        note(format_args!("error: {reason}"));
        if printer.is_indexed() {
            printer.no_board(NoBoard::Error)?;
        }
        status = Status::Failed;
    }
    printer.finish()?;
    Ok(status)
}
