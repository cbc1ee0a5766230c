//! A picture in text. Colour adds what the letters leave out: whose queen it is, and attacks.

use std::io::{self, Write};

use super::scene::Scene;
use crate::board::{Preset, Square, check};

const PRESET_QUEEN: &str = "1;34";
const ADDED_QUEEN: &str = "1;32";
const ATTACKED_QUEEN: &str = "1;97;41";
const ATTACK_LINE: &str = "41";
const BLOCKED: &str = "33";
const OPEN: &str = "2";

#[derive(Clone, Copy, Default)]
struct Cell {
    queen: bool,
    given: bool,
    blocked: bool,
    attacked: bool,
}

impl Cell {
    fn mark(self) -> u8 {
        match (self.queen, self.blocked) {
            (true, true) => b'!',
            (true, false) => b'Q',
            (false, true) => b'#',
            (false, false) => b'.',
        }
    }

    /// The parameters of the terminal's escape sequence.
    fn colour(self) -> &'static str {
        match self {
            Self { queen: true, .. } if self.attacked || self.blocked => ATTACKED_QUEEN,
            Self { queen: true, given: true, .. } => PRESET_QUEEN,
            Self { queen: true, .. } => ADDED_QUEEN,
            Self { attacked: true, .. } => ATTACK_LINE,
            Self { blocked: true, .. } => BLOCKED,
            _ => OPEN,
        }
    }
}

struct Cells {
    size: u32,
    cells: Vec<Cell>,
}

impl Cells {
    fn at(&mut self, square: Square) -> &mut Cell {
        &mut self.cells[(square.row * self.size + square.column) as usize]
    }

    fn add_preset(&mut self, preset: &Preset) {
        preset.queens().for_each(|queen| self.at(queen).given = true);
        preset.blocked().iter().for_each(|&square| self.at(square).blocked = true);
        if preset.excluded().is_empty() {
            return;
        }
        let (size, mut excluded) = (self.size, preset.excluded().to_vec());
        excluded.sort_unstable();
        for square in (0..size * size).map(|index| Square::new(index % size, index / size)) {
            let diagonals = square.diagonals(size);
            self.at(square).blocked |= diagonals.iter().any(|d| excluded.binary_search(d).is_ok());
        }
    }

    fn add_attack(&mut self, mut from: Square, to: Square) {
        let toward = |from: u32, to: u32| from.wrapping_add_signed(to.cmp(&from) as i32);
        self.at(from).attacked = true;
        while from != to {
            from = Square::new(toward(from.column, to.column), toward(from.row, to.row));
            self.at(from).attacked = true;
        }
    }
}

pub(super) fn write(out: &mut impl Write, scene: Scene, colour: bool) -> io::Result<()> {
    let size = scene.size();
    let mut board = Cells { size, cells: vec![Cell::default(); (size * size) as usize] };
    scene.queens().into_iter().for_each(|queen| board.at(queen).queen = true);
    if let Scene::Preset(preset) | Scene::Solution(_, Some(preset)) = scene {
        board.add_preset(preset);
    }
    if let (Scene::Preset(preset), true) = (scene, colour) {
        check::attacks(preset).for_each(|(from, to)| board.add_attack(from, to));
    }
    // A lone `#` would read back as a comment.
    if let [cell @ Cell { blocked: true, .. }] = board.cells[..] {
        return writeln!(out, "|{}|", char::from(cell.mark()));
    }
    let mut line = Vec::new();
    for row in board.cells.chunks(size as usize) {
        line.clear();
        for cell in row {
            if colour {
                write!(line, "\x1b[{}m{}\x1b[0m ", cell.colour(), char::from(cell.mark()))?;
            } else {
                line.extend([cell.mark(), b' ']);
            }
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::EMPTY;

    fn colours(scene: Scene) -> Vec<String> {
        let mut text = Vec::new();
        write(&mut text, scene, true).unwrap();
        let text = String::from_utf8(text).unwrap();
        text.split_whitespace().map(|cell| cell[2..cell.find('m').unwrap()].to_owned()).collect()
    }

    #[test]
    fn colour_tells_preset_queens_from_added_ones() {
        let mut preset = Preset::from_rows(vec![1, EMPTY, EMPTY, EMPTY]).unwrap();
        preset.block(Square::new(0, 0)).unwrap();
        let cells = colours(Scene::Solution(&[1, 3, 0, 2], Some(&preset)));
        assert_eq!(cells[..5], [BLOCKED, OPEN, ADDED_QUEEN, OPEN, PRESET_QUEEN]);
    }

    #[test]
    fn colour_draws_the_line_of_an_attack() {
        let cells = colours(Scene::Preset(&Preset::from_rows(vec![2, EMPTY, 0]).unwrap()));
        assert_eq!(cells[2..7], [ATTACKED_QUEEN, OPEN, ATTACK_LINE, OPEN, ATTACKED_QUEEN]);
    }
}
