//! Boards that are read as they stand, with a word on what else they may be.

use super::{Reader, plain};

#[test]
fn a_board_that_may_be_something_else_gets_a_note() {
    let notes = |text: &str| {
        let events = Reader::new(text.as_bytes(), plain()).events();
        String::from_iter(events.filter_map(|event| event.note))
    };
    for (text, words) in [
        ("0\n1\n3\n0\n2", "a header or a size"),
        (",2,4,1,3\n,3,1,4,2", "a margin"),
        ("2,4,1,3,,\n3,1,4,2,,", "a margin"),
        ("Row: 1 2 3 4\nColumn: 2 4 1 3", "number the columns"),
        ("1\t2\t3\t4\n2\t4\t1\t3", "number the columns"),
        ("(array([0, 1, 2, 3]), array([2, 0, 3, 1]))", "number the columns"),
        ("1 3 0 2 0\n1 1 0 2 3", "an index or a score"),
        ("0,1,3,0,2", "an index or a score"),
        ("- 3 6 2 5 1 4", "a bullet"),
        ("- _ _ 4 2 _\n- _ _ 0 _ 4", "a bullet"),
        ("4\n1\n_\n_\n2", "may be the size"),
        ("6\n1\n3\n5\n0\n2\n4\n\n4\n2\n0\n5\n3\n1", "6 follows one of 7"),
        ("- - - -\n1 3 0 2", "a rule"),
        (" 0  1  2  3\n 1  3  0  2", "number the columns"),
        ("row_0,row_1,row_2,row_3\n2,0,3,1", "with_by_row"),
        ("[0]\n1 3 0 2", "4 follows one of 1"),
        ("q\n1 3 0 2", "4 follows one of 1"),
        ("1 3 0 2\n. . .\n2 0 3 1", "3 follows one of 4"),
        ("4 2 0 3 1\nThreads: [0, 1, 2, 3]", "4 follows one of 5"),
        (
            r#"{"0": [1, 2, 1, 2], "1": [3, 0, 3, 0], "2": [0, 3, 0, 3], "3": [2, 1, 2, 1]}"#,
            "frame",
        ),
    ] {
        assert!(notes(text).contains(words), "{text:?}");
    }
    for text in [
        ",4,,3,,,,",
        "1\n3\n0\n2",
        "_ 2 4 1 3",
        "- 3 - 2",
        "4 2 0 3 1",
        "0 1 2 3",
        "0",
        "1 3 0 2\n4 2 0 3 1\n_ _ 3 _",
    ] {
        assert_eq!(notes(text), "", "{text:?}");
    }
}
