//! Reading and writing boards.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queenside::{Form, Take, WriteOptions, Writer};

use crate::call::{Settings, is_one_based, run};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::rows::{Rows, no_board};

const FORMS: [(&str, Form); 12] = [
    ("rows", Form::Rows),
    ("grid", Form::Grid),
    ("squares", Form::Squares),
    ("fen", Form::Fen),
    ("csv", Form::Csv),
    ("json", Form::Json),
    ("npy", Form::Npy),
    ("svg", Form::Svg),
    ("opb", Form::Opb),
    ("cnf", Form::Cnf),
    ("dzn", Form::Dzn),
    ("param", Form::Param),
];

#[pyfunction]
pub fn read(source: Input, settings: Settings) -> PyResult<Rows> {
    run(&settings, |call| {
        source.ensure_reading_applies(call)?;
        let mut rows = Rows::of_size(source.size());
        source.boards(call, Take::Boards)?.iter().try_for_each(|board| rows.push_preset(board))?;
        Ok(rows)
    })
}

#[pyfunction]
pub fn write<'py>(
    boards: Input,
    form: &str,
    base: i64,
    settings: Settings<'py>,
) -> PyResult<Bound<'py, PyBytes>> {
    let options = WriteOptions::new().with_one_based(is_one_based(base)?);
    let mut writer = Writer::new(Vec::new(), form_named(form)?, options);
    let bytes = run(&settings, |call| {
        if let Input::Arrays(arrays) = &boards {
            boards.size().into_iter().for_each(|size| writer.expect_size(size as u32));
            for place in 0..arrays.len() {
                match no_board(arrays.row(place)) {
                    Some(why) => writer.no_board(why)?,
                    None => writer.preset(&arrays.preset(place, call)?)?,
                }
            }
        } else {
            boards.boards(call, Take::Boards)?.iter().try_for_each(|board| writer.preset(board))?;
        }
        Ok(writer.finish()?)
    })?;
    Ok(PyBytes::new(settings.py(), &bytes))
}

fn form_named(name: &str) -> Outcome<Form> {
    let found = FORMS.into_iter().find_map(|(known, form)| (known == name).then_some(form));
    let names = || FORMS.map(|(name, _)| name).join(", ");
    found.ok_or_else(|| Failure::value(format!("{name:?} is none of the forms {}", names())))
}
