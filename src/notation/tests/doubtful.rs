//! Lines that could be taken for other boards than were meant.

use super::forms::{MIRRORED, SOLUTION, assert_all_read};
use super::{assert_each, plain, read, sized};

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

#[test]
fn a_cell_beside_a_board_is_no_column() {
    let texts = [
        "1\t1 3 0 2\n2\t2 0 3 1",
        "1,1 3 0 2\n2, 2 0 3 1",
        "1;1 3 0 2;0.5\nb;2 0 3 1;valid",
        "     1\t1,3,0,2\n     2\t2, 0, 3, 1",
        "1 3 0 2\t1\n2 0 3 1\t2",
        "0    1 3 0 2\n1    2 0 3 1\ndtype: object",
        "1    3    0    2\n\"[2, 0, 3, 1]\"",
        "x,y,solution\n1,2,1 3 0 2\n3,4,2 0 3 1",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    assert_all_read(&["1\t_ 3 _ _\n2,0 _ _ _"], &["_ 3 _ _", "0 _ _ _"]);
    for text in ["1 3 0 2,4", "0 4, 7 5 2 6 1 3", "4 1,3,0,2", "1,4,1 3 0 0"] {
        assert_each(plain(), &[(text, &["!one kind of separator"])]);
    }
    assert_each(plain(), &[("0 4 7 5, 2 6 1 3", &["!several lists"])]);
    assert_all_read(&["\t3\t1\t4\t2\t", "\"\";\"3\";\"1\";\"4\";\"2\";\"\""], &["_ 3 1 4 2 _"]);
    let long = (0..30_000).rev().map(|row| row.to_string()).collect::<Vec<_>>().join(" ");
    assert!(read(format!("1\t{long}\n2,{long}")) == [long.as_str(); 2]);
    assert!(read(format!("{long},5"))[0].contains("one kind of separator"));
}

#[test]
fn fields_after_a_board_do_not_hide_it() {
    let texts = [
        "Solution 1: 1 3 0 2, time: 0.5\nSolution 2: 2,0,3,1, time: 0.5 s, queens: 4",
        "Solution 1: 1 3 0 2 | tag = 5\n2 0 3 1; t=1",
        "Solution 1: 1302, time: 0.5\nSolution 2: a2 b4 c1 d3, time: 1\nSolutions: 2, time: 2",
        "preset: _ 3 _ _, solution: 1 3 0 2\nn: 4, solution: 2031",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    for text in [
        "Solution 2: 1 3 0 2 tag = 5",
        "Solution 2: 1 3 0 2 - time: 0.5",
        "Solution 2: 1 3 0 2, times: [1, 2]",
        "Solution 2: a3 b1 c4 d2 time: 3",
        "2026-12-25 12:00:01 1 3 0 2",
        "Gen 7 best 1 3 0 2 fitness 6",
        "n=4 1 3 0 2 0.012",
        "(7, [1, 3, 0, 2], 0.5)",
    ] {
        assert_each(plain(), &[(text, &[SOLUTION])]);
    }
    for text in ["Solution 2: 1 3 0 2, times: 0 1 2 3", "Gen 7 best 1 1 0 2 fitness 6", "1 3 0 2 y"]
    {
        assert_each(plain(), &[(text, &["!correct it"])]);
    }
}

#[test]
fn a_value_to_a_line_may_be_an_empty_column() {
    assert_each(
        plain(),
        &[
            ("1\n3\n0\n2\n-1\n-1\n-1\n-1", &["1 3 0 2 _ _ _ _"]),
            ("nan\n3.0\nnan\nnan\n\n0\n_\n_\n_", &["_ 3 _ _", "0 _ _ _"]),
            ("\"\"\n3\n\"\"\n\"\"", &["_ 3 _ _"]),
            ("_\n_", &["_", "_"]),
        ],
    );
    assert_each(sized(4), &[("_\n_\n_\n_\n\n1\n-\n-\n-", &["_ _ _ _", "1 _ _ _"])]);
    assert_each(sized(1), &[("0\n_", &["0", "_"])]);
}
