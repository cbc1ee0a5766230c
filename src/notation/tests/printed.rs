//! What data frames and other solvers print, and what is left of a board that went wrong.

use super::forms::{MIRRORED, SOLUTION, assert_all_read};
use super::read;

#[test]
fn the_header_and_index_of_a_frame_are_dropped() {
    let frames = [
        "   a  b  c  d\n0  1  3  0  2\n1  2  0  3  1",
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1",
        "    0  1  2  3\n7   1  3  0  2\n31  2  0  3  1",
        "   one  two  three  four\n0    1    3      0     2\n1    2    0      3     1",
        "a b c d\n1 1 3 0 2\n2 2 0 3 1",
        "a b c d\n1 3 0 2\n2 0 3 1",
        "   n  q0  q1  q2  q3\n0  4   1   3   0   2\n1  4   2   0   3   1",
        "\t0\t1\t2\t3\n0\t1\t3\t0\t2\n1\t2\t0\t3\t1",
        "|    | 0 | 1 | 2 | 3 |\n|---:|---|---|---|---|\n| 0 | 1 | 3 | 0 | 2 |\n| 1 | 2 | 0 | 3 | 1 |",
        "| | w | x | y | z |\n|---|---|---|---|---|\n| 0 | 1 | 3 | 0 | 2 |\n| 1 | 2 | 0 | 3 | 1 |",
        "| 0 | 1 | 2 | 3 |\n|---|---|---|---|\n| 1 | 3 | 0 | 2 |\n| 2 | 0 | 3 | 1 |",
        "| 1 | 3 | 0 | 2 |\n|---|---|---|---|\n| 2 | 0 | 3 | 1 |",
        "| n | solution |\n|---|---|\n| 4 | [1, 3, 0, 2] |\n| 4 | 2 0 3 1 |",
    ];
    assert_all_read(&frames, &[SOLUTION, MIRRORED]);
    assert_all_read(&["  Here are the answers\n0 2 4 1 3"], &["0 2 4 1 3"]);
}

#[test]
fn a_grid_may_be_drawn_as_a_table() {
    let grids = [
        "   0  1  2  3\n0  0  0  1  0\n1  1  0  0  0\n2  0  0  0  1\n3  0  1  0  0",
        "| |0|1|2|3|\n|--|--|--|--|--|\n|0| | |Q| |\n|1|Q| | | |\n|2| | | |Q|\n|3| |Q| | |",
        "|a|b|c|d|\n|--|--|--|--|\n|.|.|Q|.|\n|Q|.|.|.|\n|.|.|.|Q|\n|.|Q|.|.|",
        "| | |Q| |\n|--|--|--|--|\n|Q| | | |\n|--|--|--|--|\n| | | |Q|\n|--|--|--|--|\n| |Q| | |",
        "  a b c d\n4 . . Q .\n3 Q . . .\n2 . . . Q\n1 . Q . .",
    ];
    assert_all_read(&grids, &[SOLUTION]);
}

#[test]
fn pairs_need_no_outer_brackets() {
    let texts = [
        "(0,1) (1,3) (2,0) (3,2)",
        "(0, 1), (1, 3), (2, 0), (3, 2)",
        "[0,1] [1,3] [2,0] [3,2]",
        "[0, 1]\n[1, 3]\n[2, 0]\n[3, 2]",
        "0 1\n1 3\n2 0\n3 2",
        "1,2\n2,4\n3,1\n4,3",
    ];
    assert_all_read(&texts, &[SOLUTION]);
    assert_all_read(&["0 1\n1 0"], &["0 1", "1 0"]);
}

#[test]
fn minizinc_prolog_and_r() {
    let texts = [
        "q = array1d(1..4, [2, 4, 1, 3]);\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n==========",
        "q = [|0,0,1,0|1,0,0,0|0,0,0,1|0,1,0,0|];\nq = \n[| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |];",
        "?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2] ;\nfalse.",
        "Qs = [2,4,1,3] ? ;\nQs = [3,1,4,2].\nyes",
        "S = [1/2,2/4,3/1,4/3] ;\nS = [1-3, 2-1, 3-4, 4-2]\nno",
        "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2",
        "[1] 2 4 1 3\n[1] 3 1 4 2",
        "[1] 2 4 1 3\n[2] 3 1 4 2",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    assert_all_read(&[" [1]  2  4  6  8 10  1\n [7]  3  5  7\n[10]  9"], &["1 3 5 7 9 0 2 4 6 8"]);
}

#[test]
fn counts_ordinals_and_empty_values_are_no_boards() {
    let texts = [
        "1\n1 3 0 2\n2\n2 0 3 1\n2",
        "92\n1302\n2031\n2",
        "1 3 0 2\nwarnings: []\n2 0 3 1",
        "{\"solutions\": []}\n{\"solutions\": [[1,3,0,2], [2,0,3,1]]}",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    assert_all_read(&["0 4 7 5 2 6 1 3\n92"], &["0 4 7 5 2 6 1 3"]);
}

#[test]
fn what_is_left_of_a_board_is_an_error_in_its_place() {
    for (text, message) in [
        ("1302\n203\n", "lone number 203"),
        ("1302\n20311\n", "lone number 20311"),
        ("1302\n20312031203\n", "lone number"),
        ("1 3 0 2\n2", "lone number 2"),
        ("1 3 0 2\n[]", "an empty list"),
        ("Solution 1: [1, 3, 0, 2]\nSolution 2: []", "an empty list"),
        ("[[1,3,0,2],[]]", "an empty list"),
        ("[\"1 3 0 2\", \"\"]", "an empty list"),
        ("n,solution\n4,1 3 0 2\n4,[]", "an empty list"),
        ("a b c d\n0 1 3 0 2\n4 2 0 3 1", "an index that counts up"),
        ("   a  b  c  d\n0  1  3  0  2\n1  2  0  3", "an index and 4 cells"),
        ("1 3 0 2\n0 1\n2 3", "use ReadOptions::with_size"),
    ] {
        let boards = read(text);
        assert!(
            boards.len() == 2 && boards[0] == SOLUTION && boards[1].contains(message),
            "{text:?}: {boards:?}"
        );
    }
}

#[test]
fn numpy_java_and_indexed_lists() {
    let scalars = |rows: [u32; 4]| rows.map(|row| format!("np.int64({row})")).join(", ");
    let texts = [
        &format!("[[{}], ({})]", scalars([1, 3, 0, 2]), scalars([2, 0, 3, 1])),
        "1 (1, 3, 0, 2)\n2 (2, 0, 3, 1)\n2 (in total)",
        "[[..Q., Q..., ...Q, .Q..], [.Q.., ...Q, Q..., ..Q.]]",
        "q = [1: 2, 2: 4, 3: 1, 4: 3];\n----------\nq = [1: 3, 2: 1, 3: 4, 4: 2];",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    let presets = [
        "[None, np.float64(3.0), np.float64(nan), None]",
        "      0  1     2     3\n0  <NA>  3  <NA>  <NA>",
        "[...., ...., ...., .Q..]",
    ];
    assert_all_read(&presets, &["_ 3 _ _"]);
}

#[test]
fn an_array_may_be_in_fortran_order() {
    let array = |shape: &str, values: &[u8]| {
        let header = format!("{{'descr': '|i1', 'fortran_order': True, 'shape': ({shape}), }}\n");
        read(
            [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), values]
                .concat(),
        )
    };
    assert_eq!(array("2, 4", &[1, 2, 3, 0, 0, 3, 2, 1]), [SOLUTION, MIRRORED]);
    assert!(array("2, 4", &[1, 2, 3])[0].contains("cut short"));
    assert!(array("99999, 99999", &[])[0].contains("ascontiguousarray"));
}
