//! Lines that could be taken for other boards than were meant.

use super::forms::{SOLUTION, assert_all_read};
use super::{assert_each, plain};

#[test]
fn a_matrix_may_hold_floats() {
    let matrix = |zero: &str, one: &str, joint: &str| {
        let line = |row| [1, 3, 0, 2].map(|at| if at == row { one } else { zero }).join(joint);
        [0, 1, 2, 3].map(line)
    };
    let texts = [
        format!("[[{}]]", matrix("0.", "1.", " ").join("]\n [")),
        format!("[[{}]]", matrix("0.0", "1.0", ",").join("],[")),
        matrix("0.", "1.", " ").join(" \n"),
        matrix("0.0", "1.0", "\t").join("\n"),
        matrix("0.000000000000000000e+00", "1.000000000000000000e+00", " ").join("\n"),
    ];
    assert_all_read(&texts.each_ref().map(String::as_str), &[SOLUTION]);
}

#[test]
fn a_grid_needs_all_its_rows_and_a_mark_for_each_square() {
    assert_each(
        plain(),
        &[
            ("    Q   \nQ       \n      Q \n  Q     ", &["!write . for each"]),
            ("Q\n  Q\n Q\n   Q", &["!write . for each"]),
            ("|  Q |\n|Q   |\n|   Q|\n| Q  |", &["!write . for each"]),
            ("    \n  Q \n    \n    ", &["!write . for each"]),
            ("Q \n\nQ\n1 3 0 2", &["0", "0", SOLUTION]),
            (". . . .\n. . . .\n. . . .", &["!4 rows of 4 squares, found 3"]),
            (". . Q .\nQ . . .\n. . . Q\n. Q . .\n\n. . . .", &[SOLUTION, "!found 1"]),
            (". . . .", &["_ _ _ _"]),
            (". 3 . .\n. . . .\n. . . .", &["_ 3 _ _", "_ _ _ _", "_ _ _ _"]),
        ],
    );
}
