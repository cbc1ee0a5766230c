//! Boards as people write them.

use super::{ReadOptions, read, read_with};
use crate::board::{Diagonal, Preset, Square};

pub(super) const SOLUTION: &str = "1 3 0 2";
pub(super) const MIRRORED: &str = "2 0 3 1";
const PRESET: &str = "_ 3 _ _";

/// Asserts that each text, with any line end and in any encoding, gives these boards.
#[track_caller]
pub(super) fn assert_all_read(texts: &[&str], boards: &[&str]) {
    let mut misread = Vec::new();
    for text in texts {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
        };
        let saved = [
            text.as_bytes().to_vec(),
            format!("\u{feff}\n{text}\n\n").replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            zstd::encode_all(text.as_bytes(), 1).unwrap(),
        ];
        misread.extend(saved.iter().map(read).find(|read| read != boards).map(|read| (text, read)));
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn lists_with_any_punctuation() {
    let solutions = [
        "1,3,0,2",
        "```csv\n1E+00,３,0,2\n```",
        "a,b,c,d\n-,-,-,-\n1,3,0,2\nTotal,3,0,2",
        "Run 2,,,\n1,3,0,2",
        "{\"n\": 4.0, \"q\": [1, 3, 0, 2]}",
        "1, 3, 0, 2,",
        "1;3;0;2",
        "1\t3\t0\t2",
        "\t1 3 0 2",
        "| 1 | 3 | 0 | 2 |",
        "1-3-0-2",
        "1/3/0/2",
        "1302",
        "<1, 3, 0, 2>",
        "(0,1)\n(1,3)\n(2,0)\n(3,2)",
        "2413",
        "2 4 1 3",
        "(1, 3, 0, 2)",
        "[1. 3. 0. 2.]",
        "1.0,3.0,0.0,2.0",
        "1.000e+00 3.000e+00 0.000e+00 2.000e+00",
        "\"1\",\"3\",\"0\",\"2\"",
        "\"1 3 0 2\"",
        "['1', '3', '0', '2']",
        "array([1, 3, 0, 2], dtype=int8)",
        "[[1, 3, 0, 2]]",
        "[1 3\n 0 2]",
        "1\n3\n0\n2",
        "q = [2, 4, 1, 3];\n----------\n==========",
        "[1] 2 4 1 3",
        "[(0, 1), (1, 3), (2, 0), (3, 2)]",
        "{0: 1, 1: 3, 2: 0, 3: 2}",
        "1\u{a0}3\u{a0}0\u{a0}2",
    ];
    assert_all_read(&solutions, &[SOLUTION]);
    let presets = [
        "-1 3 -1 -1",
        "- 3 - -",
        "x 3 x x",
        "? 3 ? ?",
        ",3,,",
        "\t3\t\t",
        "_,3,_,_,",
        "_3__",
        "[None, 3, None, None]",
        "[nan  3. nan nan]",
        "NA,3,NA,NA",
        "−1 3 −1 −1",
    ];
    assert_all_read(&presets, &[PRESET]);
    assert_all_read(&["1,3,0,", "a,b,c,d\n1,3,0,"], &["1 3 0 _"]);
}

#[test]
fn titles_labels_and_totals_are_passed_over() {
    let texts = [
        "My solutions\n1 3 0 2\n2 0 3 1\nDone.",
        "N = 4\nSolution 1: 1 3 0 2\nSolution 2: 2 0 3 1\nTotal solutions: 2\nTime: 0.01 s",
        "4\n# first\n1 3 0 2  # good\n// second\n2 0 3 1 (valid)\n2",
        "1) 1 3 0 2\n2) 2 0 3 1\nFound 2 solutions (0.5 s) on 12/25/2026 04:33:24",
        "#1: 1 3 0 2\n#2: 2 0 3 1",
        "[INFO] started\n[12:00:01] Solution: [1, 3, 0, 2]\n[12:00:02] Solution: [2, 0, 3, 1]",
        "Solution 1 3 0 2\nimpossible\nSolution 2 0 3 1",
        "Board 1 (of 2):\n1 3 0 2\n-----\nBoard 2 (of 2):\n2 0 3 1\nshape: (2, 4)",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
}

#[test]
fn many_boards_in_tables_and_documents() {
    let texts = [
        "id,q1,q2,q3,q4,valid\n7,1,3,0,2,yes\n8,2,0,3,1,yes",
        "c1;c0;c2;c3\n3;1;0;2\n0;2;3;1\n;;;",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        "n,solution\n4,\"[1, 3, 0, 2]\"\n4,2 0 3 1",
        "1,\"1 3 0 2\"\n2,\"2 0 3 1\"",
        "[[1,3,0,2],[2,0,3,1]]",
        "(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3) (3,1)",
        "[[1 3 0 2]\n [2 0 3 1]]",
        "[\"1 3 0 2\", \"2 0 3 1\"]",
        "[['..Q.', 'Q...', '...Q', '.Q..'], ['.Q..', '...Q', 'Q...', '..Q.']]",
        "{\"n\": 4, \"count\": 2, \"times\": [1, 2, 3, 4], \"solutions\": [[1,3,0,2], [2,0,3,1]]}",
        "{\"preset\":[1,null,null,null],\"solution\":[1,3,0,2]}\n{\"solution\":\"2 0 3 1\"}",
        "{\"runs\": [{'board': [1, 3, 0, 2]}, {'board': [2, 0, 3, 1]},]}",
        "Answer: 1\nq(2,1) q(4,2) q(1,3) q(3,4)\nAnswer: 2\nq(3,1) q(1,2) q(4,3) q(2,4)\nSATISFIABLE",
        "a3 b1 c4 d2\nQa2, Qb4, Qc1, Qd3",
        "2Q1/Q3/3Q/1Q2\nFEN: 1Q2/3Q/Q3/2Q1 w - - 0 1",
        "..Q.\nQ...\n...Q\n.Q..\n.Q..\n...Q\nQ...\n..Q.",
        "----\n--Q-\nQ---\n---Q\n-Q--\n----\n-Q--\n---Q\nQ---\n--Q-\n----",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
}

#[test]
fn grids_with_any_marks_and_frames() {
    let solutions = [
        ". . X .\nX . . .\n. . . X\n. X . .",
        "* * Q *\nQ * * *\n* * * Q\n* Q * *",
        "ooxo\nxooo\nooox\noxoo",
        "0 0 Q 0\nQ 0 0 0\n0 0 0 Q\n0 Q 0 0",
        "0010\n1000\n0001\n0100",
        "[[0, 0, 1, 0],\n [1, 0, 0, 0],\n [0, 0, 0, 1],\n [0, 1, 0, 0]]",
        "['.', '.', 'Q', '.']\n['Q', '.', '.', '.']\n['.', '.', '.', 'Q']\n['.', 'Q', '.', '.']",
        "[ ][ ][Q][ ]\n[Q][ ][ ][ ]\n[ ][ ][ ][Q]\n[ ][Q][ ][ ]",
        "A,B,C,D\n,,Q,\nQ,,,\n,,,Q\n,Q,,",
        "4 . . Q .\n3 Q . . .\n2 . . . Q\n1 . Q . .\n  a b c d",
        "  0 1 2 3\n0 . . Q .\n1 Q . . .\n2 . . . Q\n3 . Q . .\n  0 1 2 3",
        "┌───────┐\n│. . ♕ .│\n│♕ . . .│\n│. . . ♕│\n│. ♕ . .│\n└───────┘",
        "4 | | |Q| | 4\n3 |Q| | | | 3\n2 | | | |Q| 2\n1 | |Q| | | 1",
        ". . Q .\n\nQ . . .\n\n. . . Q\n\n. Q . .",
        "####\n. . \x1b[1mQ\x1b[0m .\nQ . . .\n. . . Q\n. Q . .\n####",
    ];
    assert_all_read(&solutions, &[SOLUTION]);
    let presets = [
        "----\n----\n----\n-Q--",
        "....\n....\n....\n.Q..",
        ",,,\n,,,\n,,,\n,Q,,",
        "4 . . . .\n3 . . . .\n2 . . . .\n1 . Q . .",
    ];
    assert_all_read(&presets, &[PRESET]);
    assert_all_read(&["# a comment\n# . . .\n. . . .\n. . . .\n. Q . #"], &["_ 3 _ _ #2 /0"]);
}

#[test]
fn lines_that_could_be_rows_of_a_grid_are_lists_unless_they_make_one() {
    assert_all_read(&["_ _ _\n_ _ _\n_ _ _"], &["_ _ _"; 3]);
    assert_all_read(
        &["1 _ _ _\n3 _ _ _\n0 1 2 3\n0 0 0 1"],
        &["1 _ _ _", "3 _ _ _", "0 1 2 3", "0 0 0 1"],
    );
    let one_based = ReadOptions::new().with_one_based(true);
    assert_eq!(read_with("1 0 0 0\n0 0 0 0", one_based), ["0 _ _ _", "_ _ _ _"]);
}

#[test]
fn instances_in_each_language() {
    let mut expected = Preset::empty(4).unwrap();
    expected.block(Square::new(0, 0)).unwrap();
    expected.block(Square::new(2, 1)).unwrap();
    let texts = [
        "language ESSENCE' 1.0\n$ a comment\nletting n = 4\nletting blocks = [[1,1],\n[2,3],\n]",
        "letting n be 4 letting blocks be [[1, 1; int(1..2)], [2, 3; int(1..2)]; int(1..2)]",
        "board(4). block(1,1). block(2,3).",
        "% facts\nboard(4). row(1..4). col(1..4).\nblock(1, 1).\nblock(2, 3).",
        "n = 4;\nm = 2;\nrow = [1, % it's [odd\n 2];\ncol = array1d(1..2, [1, 3]);",
        "{\"n\": 4, \"blocks\": [[0, 0], [1, 2]]}",
    ];
    for text in texts {
        assert_eq!(text.parse::<Preset>().unwrap(), expected, "{text}");
        assert_eq!(read(format!("{text}\n{text}")).len(), 2, "{text}");
    }
    assert_all_read(&["letting n = 4", "n = 4", "board(4).", "{\"n\":4}"], &["_ _ _ _"]);

    let diagonals = "n =  4\nnumdiags =  2\ndiags =  [[6, 1], [2, 0]]";
    let preset: Preset = diagonals.parse().unwrap();
    assert_eq!(preset.excluded(), [Diagonal::Rising(6), Diagonal::Falling(2)]);
    let first = |count| read_with(diagonals, ReadOptions::new().with_diagonals(count)).remove(0);
    assert_eq!(first(1), "_ _ _ _ #0 /1");
    assert!(first(3).contains("at least 3 diagonals, found 2"));
}

#[test]
fn an_error_says_where_what_and_what_to_do() {
    let cases = [
        (
            "_ 4 _ _",
            "input:1, token 2: expected a row from 0 to 3, found 4; if rows count from 1, use ReadOptions::with_one_based(true)",
        ),
        ("\n1 3 9 2", "input:2, token 3: expected a row from 0 to 3, found 9"),
        ("1 3 y 2", "input:1, token 3: expected a row number or _, found \"y\""),
        ("1 3 -2 2", "found \"-2\""),
        ("1 3 0.5 2", "found \"0.5\""),
        ("b4 d5", "use ReadOptions::with_size"),
        ("1 0 0 0\n0 0 1 0", "use ReadOptions::with_form(\"rows\")"),
        ("Q . .\n. . Q", "expected 3 rows of 3 squares, found 2"),
        ("Q x\n. .", "one mark for queens and one for empty squares, found 'x'"),
        ("4/1K2/4/4", "token 2: expected only queens"),
        ("4/1Q3/4/4", "token 2: expected a rank of 4 squares"),
        ("[1, 3, 0, 2", "expected a closing bracket"),
        ("letting n = 4\nletting blocks = [[1,1],\n[2,3,4]]", "input:3: expected a pair"),
        ("letting n = 4\nletting blocks = [[0,1]]", "from 1 to 4, found row 0 and column 1"),
        ("letting n = 4\nletting blocs = [[1,1]]", "input:2: expected a whole statement"),
        ("n = 4; m = 2; row = [1]; col = [1];", "2 entries in row"),
        ("letting n = 4.05", "a whole number"),
        ("letting n = 200000001", "a size from 1 to 200000000"),
        ("{\"n\": 5, \"solution\": [1, 3, 0, 2]}", "expected 5 columns"),
        ("N = 12\nMode: All", "no boards"),
        ("", "input: expected a board, found no boards"),
        ("\x1f\u{8b}\0\0", "binary data"),
    ];
    let wrong = cases.map(|(text, message)| (read(text), message));
    let wrong: Vec<_> = wrong
        .iter()
        .filter(|(read, message)| read.len() != 1 || !read[0].contains(message))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_bad_board_is_one_error_and_the_batch_goes_on() {
    for bad in [
        "banana",
        "not a board",
        "1 2 y",
        "9 9",
        "1 3 zero two",
        "#DIV/0!,3,0,2",
        ",inf,,",
        "[1, 3, 0",
        "1 3 0 or so",
    ] {
        let boards = read(format!("1 3 0 2\n{bad}\n[2, 0, 3, 1]"));
        assert!(boards[1].starts_with("error: input:2"), "{boards:?}");
        assert_eq!([&boards[..1], &boards[2..]].concat(), [SOLUTION, MIRRORED], "{bad}");
    }
}

#[test]
fn a_list_longer_than_the_buffer_streams() {
    let rows: Vec<_> =
        (0..100_000).map(|at| if at % 3 == 0 { "_".into() } else { at.to_string() }).collect();
    let plain = rows.join(" ");
    let json = format!("[{}]", rows.join(",\n ").replace('_', "null"));
    for text in [format!("{plain}\n{plain}"), format!("Preset: {plain}\r\n{json}")] {
        assert!(read(text) == [plain.as_str(); 2]);
    }
    let boards = read(format!("{plain} y {plain}\n1 3 0 2"));
    assert!(boards[0].starts_with("error: input:1, token 100001"), "{}", boards[0]);
    assert_eq!(boards[1..], [SOLUTION]);
}

#[test]
fn zstd_may_begin_with_a_skippable_frame_and_must_be_whole() {
    let frame = zstd::encode_all("1 3 0 2\n".as_bytes(), 1).unwrap();
    let skippable = b"\x5e\x2a\x4d\x18\x02\0\0\0ab";
    assert_eq!(read([skippable, &frame[..], &frame, skippable].concat()), [SOLUTION; 2]);
    let boards = read([&frame, &frame[..frame.len() - 3]].concat());
    assert_eq!(boards[0], SOLUTION);
    assert!(boards.len() == 2 && boards[1].contains("zstd"), "{boards:?}");
}
