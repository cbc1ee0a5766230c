//! Options and the printer for the commands that write boards.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use super::options::{colour, stdout};
use super::outcome::Outcome;
use crate::board::Completions;
use crate::notation::{Form, NoBoard, Scene, Writer};
use crate::store::text;
use crate::{Error, Preset, draw};

/// How boards are written.
#[derive(clap::Args)]
#[command(next_help_heading = "Writing boards", about = None, long_about = None)]
pub(super) struct Output {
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
    pub(super) fn is_plain(&self) -> bool {
        self.to.is_none_or(|form| form == Form::Rows) && self.to_base == 0
    }

    /// A printer on standard output.
    pub(super) fn printer(&self, default: Form) -> Outcome<Printer> {
        let form = self.to.unwrap_or(default);
        if form == Form::Npy && io::stdout().is_terminal() {
            return Err(Error::invalid("npy is binary; send it to a file with > FILE.npy").into());
        }
        let writer = Writer::new(stdout(), form, self.to_base, colour());
        Ok(Printer { writer, form, base: self.to_base, picture: None })
    }
}

/// Prints a batch of boards. Nothing is sure to be written until `finish`.
pub(super) struct Printer {
    writer: Writer<BufWriter<StdoutLock<'static>>>,
    form: Form,
    base: u32,
    /// The one board of an SVG, held back until it is known to be the only one.
    picture: Option<String>,
}

impl Printer {
    /// Prints a board as it was given.
    pub(super) fn preset(&mut self, preset: &Preset) -> Outcome<()> {
        self.board(Scene::Preset(preset))
    }

    /// Prints a solution. Pictures also show the preset that it completes.
    #[inline]
    pub(super) fn solution(&mut self, rows: &[u32], preset: Option<&Preset>) -> Outcome<()> {
        self.board(Scene::Solution(rows, preset))
    }

    /// Prints some solutions, in bulk where a store's text is the wanted form.
    pub(super) fn solutions(&mut self, found: Completions, preset: Option<&Preset>) -> Outcome<()> {
        match found {
            Completions::Small(boards) if self.form == Form::Rows && self.base == 0 => {
                let mut lines = Vec::new();
                text::serialise(boards.bytes(), boards.size(), &mut lines);
                Ok(self.writer.lines(&lines)?)
            }
            _ => found.try_for_each(|rows| self.solution(rows, preset)),
        }
    }

    /// Prints the `size` rows of a solution, in constant memory where the form allows.
    pub(super) fn stream(&mut self, size: u32, rows: impl Iterator<Item = u32>) -> Outcome<()> {
        if self.form == Form::Svg {
            return self.solution(&rows.collect::<Vec<_>>(), None);
        }
        self.writer.admit_size(size)?;
        Ok(self.writer.stream(size, rows)?)
    }

    /// Gives the size of the boards, which an array states even if none comes.
    pub(super) fn expect_size(&mut self, size: u32) {
        self.writer.expect_size(size);
    }

    /// Holds the place of a preset that has no solution to print.
    pub(super) fn no_board(&mut self, why: NoBoard) -> Outcome<()> {
        if self.form == Form::Svg {
            super::progress::note(format_args!("{}: nothing to draw", why.word()));
            return Ok(());
        }
        Ok(self.writer.no_board(why)?)
    }

    /// Whether a board left out would shift those after it with nothing to show for it.
    pub(super) fn is_indexed(&self) -> bool {
        self.form == Form::Npy
    }

    /// Whether any further board would be refused.
    pub(super) fn is_full(&self) -> bool {
        self.picture.is_some()
    }

    /// Parts the completions of one preset from those of the next.
    pub(super) fn gap(&mut self) -> Outcome<()> {
        if self.form == Form::Svg { Ok(()) } else { Ok(self.writer.gap()?) }
    }

    pub(super) fn flush(&mut self) -> Outcome<()> {
        Ok(self.writer.flush()?)
    }

    pub(super) fn finish(self) -> Outcome<()> {
        let mut out = self.writer.finish()?;
        out.write_all(self.picture.unwrap_or_default().as_bytes())?;
        Ok(out.flush()?)
    }

    #[inline]
    fn board(&mut self, scene: Scene) -> Outcome<()> {
        if self.form == Form::Svg {
            return self.draw(scene);
        }
        self.writer.admit(scene)?;
        Ok(self.writer.board(scene)?)
    }

    fn draw(&mut self, scene: Scene) -> Outcome<()> {
        if self.is_full() {
            let reason = "an SVG shows one board, found more; pick one, or use --to grid";
            return Err(Error::invalid(reason).into());
        }
        self.picture = Some(match scene {
            Scene::Preset(preset) => draw::board_svg(preset, None, self.base),
            Scene::Solution(rows, Some(preset)) => draw::board_svg(preset, Some(rows), self.base),
            Scene::Solution(rows, None) => {
                draw::board_svg(&Preset::empty(rows.len() as u32)?, Some(rows), self.base)
            }
        });
        Ok(())
    }
}
