//! Options and the printer for the commands that write boards.

use std::io::{self, BufWriter, IsTerminal, StdoutLock};

use queenside::{Form, NoBoard, WriteOptions, Writer};

use crate::options::{colour, stdout};
use crate::outcome::{Failure, Outcome};
use crate::progress::note;

/// How boards are written.
#[derive(clap::Args)]
#[command(next_help_heading = "Writing boards", about = None, long_about = None)]
pub struct Output {
    /// The form of the boards [default: rows, but grid for show]
    #[arg(long, value_enum, value_name = "FORM")]
    to: Option<Form>,
    /// The number of the first row in rows, csv, json, npy and svg
    #[arg(long, value_name = "0|1", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=1))]
    to_base: u32,
}

impl Output {
    /// Whether boards print as rows from 0, where that is the default.
    pub fn is_plain(&self) -> bool {
        self.to.is_none_or(|form| form == Form::Rows) && self.to_base == 0
    }

    /// A printer on standard output.
    pub fn printer(&self, default: Form) -> Outcome<Printer> {
        let form = self.to.unwrap_or(default);
        if form == Form::Npy && io::stdout().is_terminal() {
            return Err(Failure::usage("npy is binary; send it to a file with > FILE.npy"));
        }
        let options = WriteOptions::new().with_one_based(self.to_base == 1).with_colour(colour());
        Ok(Writer::new(stdout(), form, options))
    }
}

/// Prints a batch of boards. Nothing is sure to be written until `finish`.
pub type Printer = Writer<BufWriter<StdoutLock<'static>>>;

/// Holds the place of a preset that has no solution to print. A form for one board cannot, so
/// that is said.
pub fn no_board(printer: &mut Printer, why: NoBoard) -> Outcome<()> {
    if printer.form().holds_one() {
        let verb = if printer.form() == Form::Svg { "draw" } else { "write" };
        note(format_args!("{}: nothing to {verb}", why.word()));
    }
    Ok(printer.no_board(why)?)
}
