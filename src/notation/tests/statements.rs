//! Instances and answers in ASP, MiniZinc and Essence: all that is meant counts, and nothing else.

use super::forms::{MIRRORED, SOLUTION, assert_all_read};
use super::{assert_each, plain, sized};

#[test]
fn what_a_comment_holds_is_not_read() {
    let instances = [
        "board(4).\n%*\nblock(1,2).\nblock(1,3).\n*%\nblock(1,1).",
        "board(4). %* block(1,2). %* nested *%\nblock(1,3). *% block(1,1).",
        "num(1). num(2). num(3). num(4).\n%*****%\nblock(1,1).\n#show queen/2.",
        "n = 4;\n/*\nm = 2; row = [1,1]; col = [2,3];\n*/\nm = 1; row = [1]; col = [1];",
        "n = 4/**/;\nrow = [1 /* , 2],\n 3 */]; col = [/* 2, */ 1];",
        "{\"n\": 4, /* \"blocks\": [[1, 1]],\n */ \"blocks\": [[0, 0]]}",
    ];
    assert_all_read(&instances, &["_ _ _ _ #1 /0"]);
    let lists = [
        "1 3 0 2\n/*\n0 1 2 3\n*/\n2 0 3 1",
        "[\n  # [0, 1, 2, 3],\n  [1, 3, 0, 2], // (first)\n  /* [3, 2, 1, 0], */\n  [2, 0, 3, 1]\n]",
    ];
    assert_all_read(&lists, &[SOLUTION, MIRRORED]);
    assert_each(plain(), &[("board(4).\n%*\nblock(1,2).", &["!input:2: expected *% to close"])]);
}

#[test]
fn a_statement_that_is_not_understood_spoils_its_instance() {
    for text in [
        "board(4).\nblcok(1,3).\nblock(1,2).",
        "board(4).\nforbidden(1,2).",
        "% first\nblcok(1,3). board(4).",
        "board(4).\nblock (1,2).",
        "board(4).\n:- queen(1,2).",
        "board(4).\n-queen(1,2).",
        "board(4).\nblo",
        "board(4).\n\tblcok(1,",
        "letting n = 4\nletting blocks = none",
        "board(4).\nblcok(1,",
        "letting n = 4\nletting blo",
        "letting n = 4\nlett",
        "n = 4;\nm =",
        "n = 4;\nmm = 1; row = [1]; col = [1];",
        "% first\nblcoks = [[1,1]];\nn = 4;",
    ] {
        assert_each(plain(), &[(text, &["!input:2: expected a whole statement"])]);
    }
    assert_all_read(&["solve(4).\nN = 4\n1 3 0 2\ntime = 3;"], &[SOLUTION]);
    assert_all_read(&["Instance 1\nboard(4).\nInstance 2\nboard(4)."], &["_ _ _ _"; 2]);
}

#[test]
fn each_answer_of_a_solver_is_a_board() {
    let answers = [
        "q(2,1) q(4,2) q(1,3) q(3,4)\nq(3,1) q(1,2) q(4,3) q(2,4)\nSATISFIABLE",
        "q(2,1), q(4,2), q(1,3), q(3,4)\n\nq(3,1)\nq(1,2)\nq(4,3)\nq(2,4)",
        "q(2,1), q(4,2), q(1,3), q(3,4)\nq(3,1), q(1,2),\nq(4,3), q(2,4)",
    ];
    assert_all_read(&answers, &[SOLUTION, MIRRORED]);
    assert_each(
        sized(4),
        &[
            ("q(2,1) q(4,2)\nq(3,1)\nq(1,1)", &["1 3 _ _", "2 _ _ _", "0 _ _ _"]),
            ("q(2,1). q(4,2).\n\nq(1,3). q(3,4).", &[SOLUTION]),
        ],
    );
}

#[test]
fn a_stated_size_must_be_the_one_that_was_given() {
    for text in ["letting n = 5", r#"{"n": 5}"#, r#"{"n": 5, "solution": [0, 2, 4, 1, 3]}"#] {
        assert_each(sized(4), &[(text, &["!expected 4 columns, the size given, found 5"])]);
    }
}
