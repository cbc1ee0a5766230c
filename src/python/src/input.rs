//! Boards as callers give them.

use std::path::PathBuf;

use numpy::PyReadonlyArray;
use numpy::ndarray::{Array, Dimension, Ix2, Ix3};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use queenside::{Diagonal, Event, Preset, ReadOptions, Reader, Skips, Source, Square, Take};

use crate::call::Call;
use crate::failure::{Failure, Outcome};
use crate::rows::preset_of;

/// What `as_input` makes of any boards.
#[derive(FromPyObject)]
pub enum Input {
    Arrays(Arrays),
    File(File),
    /// One board in each.
    Texts(Vec<String>),
}

/// The rows of each board, then the pairs of its blocked squares and of its excluded diagonals.
#[derive(FromPyObject)]
pub struct Arrays(Copied<Ix2>, Option<Copied<Ix3>>, Option<Copied<Ix3>>);

#[derive(FromPyObject)]
pub enum File {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

/// A copy of an array, which other Python threads cannot change during the call.
struct Copied<D>(Array<i32, D>);

impl<'py, D: Dimension> FromPyObject<'_, 'py> for Copied<D> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array = object.extract::<PyReadonlyArray<i32, D>>()?;
        Ok(Self(array.as_array().as_standard_layout().into_owned()))
    }
}

impl Input {
    /// N, if it is known without reading.
    pub fn size(&self) -> Option<usize> {
        if let Self::Arrays(arrays) = self { Some(arrays.0.0.ncols()) } else { None }
    }

    /// The boards, or of records the puzzles. This is a call's only input.
    pub fn presets(&self, call: &Call) -> Outcome<Vec<Preset>> {
        self.ensure_reading_applies(call)?;
        self.boards(call, Take::Puzzles)
    }

    /// Refuses options that would be ignored.
    pub fn ensure_reading_applies(&self, call: &Call) -> Outcome<()> {
        if matches!(self, Self::Arrays(_)) && call.reading != ReadOptions::new() {
            return Err(Failure::value("reading options are for files and text, not for arrays"));
        }
        Ok(())
    }

    /// Every board. One that cannot be read fails the call.
    pub fn boards(&self, call: &Call, take: Take) -> Outcome<Vec<Preset>> {
        let only_board = |(place, text): (usize, &String)| {
            let name = format!("text {place}");
            let boards = read(Source::stream(&name, text.as_bytes()), call, take)?;
            let [board] = boards.try_into().map_err(|boards: Vec<_>| {
                Failure::value(format!("{name}: expected one board, found {}", boards.len()))
            })?;
            Ok(board)
        };
        match self {
            Self::Arrays(arrays) => {
                (0..arrays.len()).map(|place| arrays.preset(place, call)).collect()
            }
            Self::File(file) => read(file.source(), call, take),
            Self::Texts(texts) => texts.iter().enumerate().map(only_board).collect(),
        }
    }
}

impl Arrays {
    pub fn len(&self) -> usize {
        self.0.0.nrows()
    }

    pub fn row(&self, place: usize) -> &[i32] {
        self.0.0.row(place).to_slice().expect("the copy is in row order")
    }

    pub fn preset(&self, place: usize, call: &Call) -> Outcome<Preset> {
        call.proceed()?;
        let pairs = |all: &Option<Copied<Ix3>>| match all {
            Some(Copied(all)) if all.dim().0 != self.len() || all.dim().2 != 2 => {
                Err(Failure::value("blocks and diags must hold a list of pairs for each board"))
            }
            Some(Copied(all)) => {
                let pair = |at| [0, 1].map(|part| all[(place, at, part)] as u32);
                Ok((0..all.dim().1).map(pair).collect())
            }
            None => Ok(Vec::new()),
        };
        let mut preset = preset_of(self.row(place))
            .map_err(|cause| Failure::value(format!("board {place}: {cause}")))?;
        for [row, column] in pairs(&self.1)? {
            preset.block(Square::new(column, row))?;
        }
        for [number, rises] in pairs(&self.2)? {
            preset.exclude(if rises == 0 {
                Diagonal::Falling(number)
            } else {
                Diagonal::Rising(number)
            })?;
        }
        Ok(preset)
    }
}

impl File {
    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Bytes(bytes) => Source::stream("input", &bytes[..]),
            Self::Path(path) => Source::path(path),
        }
    }
}

/// What `source` holds. The reader's doubts become warnings.
///
/// After Ctrl-C the events end early, and the call's result is dropped.
pub fn events<'a>(
    source: Source<'a>,
    call: &'a Call,
    take: Take,
) -> impl Iterator<Item = Event> + 'a {
    Reader::of([source], call.reading.taking(take))
        .events()
        .take_while(|_| call.proceed().is_ok())
        .inspect(|event| {
            event.note.iter().for_each(|note| call.warn(format!("{}: {note}", event.origin)))
        })
}

/// The boards of `source`, with a warning if it also has other text.
fn read(source: Source, call: &Call, take: Take) -> Outcome<Vec<Preset>> {
    let mut skips = Skips::default();
    let events = events(source, call, take).inspect(|event| skips.add(event));
    let boards = events.filter_map(Event::into_entry).map(|entry| entry.preset);
    let boards = boards.collect::<Result<_, _>>()?;
    call.warn_of(&skips);
    call.proceed()?;
    Ok(boards)
}
