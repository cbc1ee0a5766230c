//! The files that record the generations of a run: a table in CSV, and a plot.

use std::path::Path;

use queenside::{Generation, Plot};

use crate::outcome::{Failure, Outcome};
use crate::replacement::Replacement;

pub(super) struct Trace {
    table: Option<Replacement>,
    plot: Option<(Replacement, Plot)>,
}

impl Trace {
    /// Tries the paths, so that a bad one is found before the run.
    pub(super) fn create(table: Option<&Path>, plot: Option<&Path>) -> Outcome<Self> {
        if table.is_some() && table == plot {
            return Err(Failure::usage("the trace and the plot need a file each; rename one"));
        }
        let mut table = table.map(Replacement::create).transpose()?;
        if let Some(table) = &mut table {
            table.write(format_args!("generation,best,mean,restarts\n"));
        }
        let plot = plot.map(Replacement::create).transpose()?;
        Ok(Self { table, plot: plot.map(|file| (file, Plot::default())) })
    }

    pub(super) fn record(&mut self, Generation { number, restarts, best, mean, .. }: Generation) {
        if let Some(table) = &mut self.table {
            table.write(format_args!("{number},{best},{mean:.3},{restarts}\n"));
        }
        if let Some((_, plot)) = &mut self.plot {
            plot.push(number, best as f64, mean);
        }
    }

    /// Draws the plot under `title`, and reports any write that failed.
    pub(super) fn finish(self, title: &str) -> Outcome<()> {
        let plot = self.plot.map(|(mut file, plot)| {
            file.write(format_args!("{}", plot.svg(title)));
            file
        });
        self.table.into_iter().chain(plot).try_for_each(Replacement::finish)
    }
}
