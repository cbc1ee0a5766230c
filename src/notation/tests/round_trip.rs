//! Whatever is written reads back unchanged.

use std::collections::BTreeSet;

use super::{ReadOptions, Reader};
use crate::board::{Diagonal, Preset, Square};
use crate::notation::{Form, FormWriter, Scene};
use crate::runtime::Random;

const FORMS: [Form; 7] =
    [Form::Rows, Form::Grid, Form::Squares, Form::Fen, Form::Csv, Form::Json, Form::Npy];

/// Anything from an empty board to a full one, now and then with more than rows can hold.
pub(super) fn random_preset(size: u32, random: &mut Random) -> Preset {
    let mut preset = Preset::empty(size).unwrap();
    let share = [0.0, 0.2, 0.6, 1.0][random.below(4) as usize];
    for column in 0..size {
        if random.chance(share) {
            preset.place(Square::new(column, random.below(size))).unwrap();
        }
    }
    for _ in 0..random.below(4).saturating_sub(2) * random.below(size * size + 2).min(40) {
        let square = Square::new(random.below(size), random.below(size));
        let number = random.below(2 * size - 1);
        match random.below(8) {
            0 => preset.place(square),
            1 => preset.exclude(Diagonal::Rising(number)),
            2 => preset.exclude(Diagonal::Falling(number)),
            _ => preset.block(square),
        }
        .unwrap();
    }
    preset
}

/// The size, the queens, and the squares where none may stand.
fn meaning(preset: &Preset) -> (u32, BTreeSet<Square>, BTreeSet<Square>) {
    let size = preset.size();
    let squares = (0..size * size).map(|index| Square::new(index % size, index / size));
    let excluded =
        squares.filter(|at| at.diagonals(size).iter().any(|d| preset.excluded().contains(d)));
    (size, preset.queens().collect(), excluded.chain(preset.blocked().iter().copied()).collect())
}

/// Writes the presets that the form admits, and keeps only those.
pub(super) fn write(presets: &mut Vec<Preset>, form: Form, base: u32, colour: bool) -> Vec<u8> {
    let mut writer = FormWriter::new(Vec::new(), form, base, colour);
    presets.retain(|preset| {
        let scene = Scene::Preset(preset);
        writer.admit(scene).map(|()| writer.board(scene).unwrap()).is_ok()
    });
    writer.finish().unwrap()
}

#[test]
fn every_form_reads_back_in_both_bases() {
    for seed in 0..1_500 {
        let random = &mut Random::new(seed);
        let size = 1 + random.below(if seed % 3 == 0 { 30 } else { 6 });
        let presets: Vec<_> = (0..=random.below(9)).map(|_| random_preset(size, random)).collect();
        // Lists of only 0 and 1 may be a matrix, and those of only 1 and _ a grid.
        let is_drawn = |preset: &Preset, base: u32| {
            let rows = || preset.queens().map(|queen| queen.row + base);
            size > 2 && (rows().all(|row| row == 1) || preset.rows().iter().all(|&row| row < 2))
        };
        for (form, base) in FORMS.into_iter().flat_map(|form| [(form, 0), (form, 1)]) {
            let mut presets = presets.clone();
            let is_doubtful = matches!(form, Form::Rows | Form::Csv | Form::Json | Form::Npy)
                && presets.iter().any(|preset| is_drawn(preset, base));
            let text = write(&mut presets, form, base, seed % 2 == 0);
            let mut options = ReadOptions::new();
            if base == 1 {
                options = options.with_one_based(true);
            }
            // Boards of one square would make one board of a value to a line.
            if form == Form::Squares || size == 1 {
                options = options.with_size(size);
            }
            if is_doubtful && presets.len() > 1 {
                options = options.with_form("rows").unwrap();
            }
            let read: Result<Vec<_>, _> = Reader::new(&text[..], options).collect();
            let case =
                format!("{form:?} from {base}, seed {seed}:\n{}", String::from_utf8_lossy(&text));
            match read {
                Ok(read) => {
                    assert!(read.iter().map(meaning).eq(presets.iter().map(meaning)), "{case}")
                }
                Err(error) => assert!(presets.is_empty(), "{error}; {case}"),
            }
        }
    }
}

#[test]
fn only_pictures_and_json_admit_what_rows_cannot_hold() {
    let mut preset = Preset::empty(4).unwrap();
    preset.block(Square::new(1, 1)).unwrap();
    let admits = |form: &Form| {
        FormWriter::new(Vec::new(), *form, 0, false).admit(Scene::Preset(&preset)).is_ok()
    };
    assert_eq!(FORMS.into_iter().filter(admits).collect::<Vec<_>>(), [Form::Grid, Form::Json]);
}
