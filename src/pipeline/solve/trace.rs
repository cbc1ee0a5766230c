//! The files that record the generations of a run: a table in CSV, and a plot.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::draw::Plot;
use crate::error::{Error, Result};
use crate::evolve::Generation;

pub(crate) struct Trace<'a> {
    table: Option<Log<'a>>,
    plot: Option<(Log<'a>, Plot)>,
}

impl<'a> Trace<'a> {
    /// Creates the files, so that a bad path is found before the run.
    pub(crate) fn create(table: Option<&'a Path>, plot: Option<&'a Path>) -> Result<Self> {
        if table.is_some() && table == plot {
            return Err(Error::invalid("the trace and the plot need a file each; rename one"));
        }
        let mut table = table.map(Log::create).transpose()?;
        if let Some(table) = &mut table {
            table.write(format_args!("generation,best,mean,restarts\n"));
        }
        let plot = plot.map(Log::create).transpose()?;
        Ok(Self { table, plot: plot.map(|log| (log, Plot::default())) })
    }

    pub(crate) fn record(&mut self, Generation { number, restarts, best, mean }: Generation) {
        if let Some(table) = &mut self.table {
            table.write(format_args!("{number},{best},{mean:.3},{restarts}\n"));
        }
        if let Some((_, plot)) = &mut self.plot {
            plot.push(number, best as f64, mean);
        }
    }

    /// Draws the plot under `title`, and reports any write that failed.
    pub(crate) fn finish(self, title: &str) -> Result<()> {
        let plot = self.plot.map(|(mut log, plot)| {
            log.write(format_args!("{}", plot.svg(title)));
            log
        });
        self.table.into_iter().chain(plot).try_for_each(Log::finish)
    }
}

/// A file that keeps its first error until the end, so that a full disk does not cost the run.
struct Log<'a> {
    path: &'a Path,
    file: io::Result<BufWriter<File>>,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path) -> Result<Self> {
        let file = File::create(path).map_err(Error::io("create", path))?;
        Ok(Self { path, file: Ok(BufWriter::new(file)) })
    }

    fn write(&mut self, text: std::fmt::Arguments) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write_fmt(text)) {
            self.file = Err(error);
        }
    }

    fn finish(self) -> Result<()> {
        self.file.and_then(|mut file| file.flush()).map_err(Error::io("write", self.path))
    }
}
