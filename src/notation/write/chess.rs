//! Chess squares and FEN. Row 0 is rank N, and files go on past `z` as `aa`, `ab`, and so on.

use std::io::{self, Write};

use super::scene::Scene;

pub(super) fn write_squares(out: &mut impl Write, scene: Scene) -> io::Result<()> {
    let queens = scene.queens();
    if queens.is_empty() {
        return writeln!(out, "-");
    }
    for (index, queen) in queens.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b" " })?;
        write_file(out, queen.column)?;
        write!(out, "{}", scene.size() - queen.row)?;
    }
    writeln!(out)
}

fn write_file(out: &mut impl Write, column: u32) -> io::Result<()> {
    if column >= 26 {
        write_file(out, column / 26 - 1)?;
    }
    out.write_all(&[b'a' + (column % 26) as u8])
}

pub(super) fn write_fen(out: &mut impl Write, scene: Scene) -> io::Result<()> {
    let (size, mut queens) = (scene.size(), scene.queens());
    queens.sort_unstable_by_key(|queen| (queen.row, queen.column));
    queens.dedup();
    let mut queens = queens.into_iter().peekable();
    for row in 0..size {
        out.write_all(if row == 0 { b"" } else { b"/" })?;
        let mut column = 0;
        while let Some(queen) = queens.next_if(|queen| queen.row == row) {
            write_run(out, queen.column - column)?;
            out.write_all(b"Q")?;
            column = queen.column + 1;
        }
        write_run(out, size - column)?;
    }
    // With one rank there is no slash, so only the other fields show that this is a FEN.
    writeln!(out, "{}", if size == 1 { " w - - 0 1" } else { "" })
}

fn write_run(out: &mut impl Write, empty: u32) -> io::Result<()> {
    if empty == 0 { Ok(()) } else { write!(out, "{empty}") }
}
