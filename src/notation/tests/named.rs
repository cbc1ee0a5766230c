//! Values under names: headers, keys, and what pandas saves by default.

use super::forms::{MIRRORED, SOLUTION, assert_all_read};
use super::{assert_each, plain, sized};

const PRESET: &str = "_ 4 _ 3 _ _ _ _";

#[test]
fn a_header_or_title_gives_the_order_of_pairs() {
    for text in [
        "row,col\n4,1\n3,3",
        "Row;Column\n4;1\n3;3",
        "y,x\n4,1\n3,3",
        "x\ty\n1\t4\n3\t3",
        "col,row\n1,4\n3,3",
        "row col\n4 1\n3 3",
        "# row col\n4 1\n3 3",
        ",row,col\n0,4,1\n1,3,3",
        "   row  col\n0    4    1\n1    3    3",
        "| row | col |\n|---|---|\n| 4 | 1 |\n| 3 | 3 |",
        "Queens (row, col):\n[(4, 1), (3, 3)]",
    ] {
        assert_each(sized(8), &[(text, &[PRESET])]);
        assert_each(sized(8).with_by_row(true), &[(text, &[PRESET])]);
    }
    assert_each(
        sized(4),
        &[
            ("row,col\n1,0\n\n0,1\n2,2", &["1 _ _ _", "_ 0 2 _"]),
            ("board,row,col\n1,1,0\n2,2,0", &["!also \"board\""; 2]),
        ],
    );
}

#[test]
fn the_pairs_of_one_instance_have_one_order() {
    let text = r#"{"n":8,"queens":[[4,1],[3,3]],"blocks":[[0,1]]}"#;
    assert_each(plain(), &[(text, &["!with_by_row"])]);
    assert_each(plain().with_by_row(true), &[(text, &["_ 4 _ 3 _ _ _ _ #1 /0"])]);
}

#[test]
fn a_line_of_several_pairs_makes_each_line_a_board() {
    assert_each(
        sized(4),
        &[
            ("(0,1) (1,3)\n(0,2)\n(0,2) (1,0)", &["1 3 _ _", "2 _ _ _", "2 0 _ _"]),
            ("(0,1)\n(1,3)\n(0,2) (1,0)", &["1 _ _ _", "_ 3 _ _", "2 0 _ _"]),
            ("(0,2) (1,0)\n\n(0,1)\n(1,3)", &["2 0 _ _", "1 3 _ _"]),
        ],
    );
}

#[test]
fn no_preset_of_a_batch_is_dropped() {
    assert_each(
        plain(),
        &[
            (
                ",0,1,2,3\n0,1,,,\n1,,,,\n2,2,,,\n3,,,,",
                &["1 _ _ _", "_ _ _ _", "2 _ _ _", "_ _ _ _"],
            ),
            (",0,1,2,3\n0,,,,\n1,,,,\n2,,,,\n3,,Q,,", &["_ 3 _ _"]),
            (
                "a,b,c,d\n,,,\n1,,,\n,,,\n2,,,\n,,,",
                &["!empty cells", "1 _ _ _", "!empty cells", "2 _ _ _"],
            ),
            ("Run 2,,,\n,,,\n1,3,0,2\n,,,\nResult 3,,,\n2,0,3,1", &[SOLUTION, MIRRORED]),
            (r#"{"prest":[0,null,null,null]}"#, &["!found \"prest\""]),
            (r#"{"n":4,"count":2} {"q":[1,3,0,2]} {"seconds":[0.5,0.2]}"#, &[SOLUTION]),
        ],
    );
    for lost in [r#""prest":"9 _ _ _""#, r#""preset":null"#, r#""preset":"""#, r#""board":"soon""#]
    {
        let text = format!("[1,3,0,2]\n{{{lost}}}\n[2,0,3,1]");
        assert_each(plain(), &[(&text, &[SOLUTION, "!input:2", MIRRORED])]);
    }
}

#[test]
fn a_gap_in_the_names_does_not_end_the_board() {
    let gapped = r#"{"0":1,"1":3,"2":0,"3":2,"6":5,"7":4}"#;
    assert_each(
        plain(),
        &[
            (gapped, &["!use ReadOptions::with_size"]),
            ("{0: 1, 1: 3, 2: 0, 3: 2, 6: 5}", &["!use ReadOptions::with_size"]),
            (r#"{"n": 8, "queens": {"3": 3, "1": 4, "0": null}}"#, &[PRESET]),
            (r#"{"q0":1,"q1":3,"q2":0,"q3":2,"q6":5}"#, &["!a gap before \"q6\""]),
            ("c0,c1,c2,c3,c6\n1,3,0,2,5", &["!a gap before \"c6\""]),
            ("a,b,c,d,f\n1,3,0,2,5", &["!a gap before \"f\""]),
            ("a,b,c,d,n\n1,3,0,2,4", &[SOLUTION]),
        ],
    );
    assert_each(sized(8), &[(gapped, &["1 3 0 2 _ _ 5 4"]), ("{1: 4, 3: 3}", &[PRESET])]);
}

#[test]
fn a_decimal_comma_stays_in_its_cell() {
    assert_each(
        plain(),
        &[
            ("c0;c1;c2;c3;c4;c5;c6;c7\n;4,0;;3,0;;;;", &[PRESET]),
            ("a\tb\tc\td\n1,0\t3,0\t0,0\t2,0", &[SOLUTION]),
            ("a,b,c,d\n\"1,00\",3,0,2", &[SOLUTION]),
            ("a;b;c;d\n1;2,5;;\n1,000;;;", &["!token 2", "!token 1"]),
            ("1,0\t3,0\t0,0\t2,0", &["!one kind of separator"]),
        ],
    );
}

#[test]
fn a_series_is_read_and_a_frame_of_objects_is_refused() {
    let series = [
        ",0\n0,\"[1, 3, 0, 2]\"\n1,\"[2, 0, 3, 1]\"",
        ",0\n0,1 3 0 2\n1,2 0 3 1",
        r#"{"0":[1,3,0,2],"1":[2,0,3,1]}"#,
        r#"{"0":"1 3 0 2","5":"2 0 3 1"}"#,
    ];
    assert_all_read(&series, &[SOLUTION, MIRRORED]);
    assert_all_read(&[",0\n0,1\n1,3\n2,0\n3,2"], &[SOLUTION]);
    let frame = r#"{"0":{"0":1,"1":2},"1":{"0":3,"1":0},"2":{"0":0,"1":3},"3":{"0":2,"1":1}}"#;
    assert_each(plain(), &[(frame, &["!orient='values'"])]);
}
