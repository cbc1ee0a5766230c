//! Options and sources for the commands that read boards.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use queenside::{Entry, Error, Lookalikes, MAX_SIZE, ReadOptions, Sources};

use crate::progress::note;

/// How boards are read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading boards", about = None, long_about = None)]
pub struct Input {
    /// The number of the first row; with 1, a 0 is an empty column [default: 0, but 1 for a full
    /// board that holds N and no 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
    /// The tokens give each row's column, not each column's row
    #[arg(long)]
    by_row: bool,
    /// The size, for forms that don't state it (chess squares)
    #[arg(short = 'n', id = "board_size", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SIZE)))]
    size: Option<u32>,
    /// Take only the first M of a file's excluded diagonals
    #[arg(long, value_name = "M")]
    diagonals: Option<usize>,
}

impl Input {
    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::new().with_by_row(self.by_row);
        let options = self.base.map_or(options, |base| options.with_one_based(base == 1));
        let options = self.size.map_or(options, |size| options.with_size(size));
        self.diagonals.map_or(options, |count| options.with_diagonals(count))
    }

    /// Takes `size` for N, unless `-n` gave one.
    pub fn or_size(self, size: u32) -> Self {
        Self { size: self.size.or(Some(size)), ..self }
    }

    /// The boards that the arguments name, in order. A bad one is an entry like any other.
    pub fn boards(&self, arguments: &[OsString]) -> impl Iterator<Item = Entry> + use<> {
        let mut sources = Sources::new(&rejoined(arguments), self.options());
        let mut lookalikes = Lookalikes::default();
        std::iter::from_fn(move || {
            let entry = sources.next();
            sources.take_skipped().iter().for_each(|name| note_skipped(name));
            if let Some(Entry { origin, preset: Ok(board) }) = &entry
                && let Some(remark) = lookalikes.remark(origin, board)
            {
                note(format_args!("note: {remark}"));
            }
            entry
        })
    }
}

/// An error's message, with the reading option that would get past it.
pub fn describe(error: &Error) -> String {
    error.to_string()
}

pub fn note_skipped(name: &str) {
    note(format_args!("skipped {name}, which holds no boards"));
}

/// The arguments, or one board if they are the tokens of one that was typed without quotes.
pub fn rejoined(arguments: &[OsString]) -> Vec<OsString> {
    let is_token = |argument: &OsString| {
        let is_row = |text: &str| text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit());
        (argument == "_" || argument.to_str().is_some_and(is_row)) && !Path::new(argument).exists()
    };
    if arguments.len() >= 4 && arguments.iter().all(is_token) {
        vec![arguments.join(OsStr::new(" "))]
    } else {
        arguments.to_vec()
    }
}

/// Keeps a board such as `-1 4 -1` from being taken for options, by putting a space before it.
pub fn shield(argument: OsString) -> OsString {
    let is_board = |text: &&str| {
        let mut rest = text.chars().skip_while(|&letter| letter == '-');
        text.starts_with('-')
            && text.contains([' ', ',', ';', '\t', '\n'])
            && rest.next().is_some_and(|letter| !letter.is_alphabetic() || letter == 'Q')
    };
    argument.to_str().filter(is_board).map_or(argument.clone(), |text| format!(" {text}").into())
}
