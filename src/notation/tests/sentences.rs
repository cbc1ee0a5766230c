//! Boards within the sentences of programs and of language models.

use super::forms::{MIRRORED, SOLUTION, assert_all_read};
use super::{Reader, assert_each, plain, sized};
use crate::notation::Skips;

#[test]
fn a_figure_in_a_label_takes_no_row_from_the_board() {
    let labels = ["Found after 120 iterations:", "Solution from seed:", "best fitness:", "nodes:"];
    // Without its first row, the first of these is a solution too.
    for board in ["0 4 7 5 2 6 1 3", "3 1 7 4 6 0 2 5"] {
        for label in labels {
            assert_all_read(
                &[&format!("{label} {board}"), &format!("{label} [{board}]")],
                &[board],
            );
        }
    }
    for label in ["Solution with 3 conflicts:", "Last attempt:", "Lowest cost:", "Last move:"] {
        assert_all_read(
            &[&format!("{label} 1 1 0 2"), &format!("{label} [1, 1, 0, 2]")],
            &["1 1 0 2"],
        );
    }
    assert_all_read(&["Solution without conflicts: (0,1) (1,3) (2,0) (3,2)"], &[SOLUTION]);
    assert_each(sized(4), &[("Board after step: b4 d3", &["_ 0 _ 1"])]);
    assert_all_read(&["fitness: 6 1 3 0 2", "n=4 1 3 0 2"], &[SOLUTION]);
}

#[test]
fn figures_beside_a_wrong_board_leave_it_as_it_is() {
    let texts = [
        "1 3 2 0, 2 conflicts",
        "n=4 1 3 2 0",
        "10:11:12,212 - nqueens - DEBUG - best found q: [1, 3, 2, 0]",
        "1 3 2 0 (120 steps, 1,204 nodes)",
        "Run 1: 1 3 2 0, steps = 2404, nodes = 3,899,281",
        "best = [1, 3, 2, 0] fitness 6\nconverged",
    ];
    assert_all_read(&texts, &["1 3 2 0"]);
}

#[test]
fn the_remarks_of_a_search_are_no_boards() {
    let remarks = [
        "Attacking pairs: [(1, 2)]",
        "Best move: (2, 3)",
        "Params: {1: 2}",
        "Ran with 1, 2, 4 and 8 threads",
        "Queens in columns 0, 1, 2 and 3 are fixed",
    ];
    for remark in remarks {
        assert_each(sized(4), &[(&format!("1 3 0 2\n{remark}"), &[SOLUTION])]);
    }
    assert_each(plain(), &[("1 3 0 2\nAttacks: (0,1) (1,3) (2,0) (3,2)", &[SOLUTION, "!Attacks"])]);
    assert_all_read(&["[INFO] 15863724", "15863724 1203"], &["0 4 7 5 2 6 1 3"]);
}

#[test]
fn a_list_is_read_whole_whatever_its_last_joint() {
    let texts =
        ["Queens are in rows 2, 4, 1 and 3.", "rows 2, 4, 1, and 3", "On a3, b1, c4 and d2."];
    assert_all_read(&texts, &[SOLUTION]);
    assert_all_read(&["Rows 6, 3, 5, 7, 1, 4, 2 and 8"], &["5 2 4 6 0 3 1 7"]);
    assert_all_read(&["[Some(3), Some(1), None, None, None, None]"], &["3 1 _ _ _ _"]);
    assert_all_read(
        &["解：1，3，0，2", "$[1, 3, 0, 2]$", r"$$\boxed{[1, 3, 0, 2]}$$"],
        &[SOLUTION],
    );
}

#[test]
fn a_number_in_thousands_is_no_list() {
    for total in
        ["Boards checked: 1,001,002", "Total solutions: 14,200", "39,029,188,884", "Nodes = 1_002"]
    {
        assert_all_read(&[&format!("1 3 0 2\n{total}")], &[SOLUTION]);
    }
}

#[test]
fn any_word_on_rows_and_columns_orders_the_pairs() {
    let pairs = "0,2\n1,0\n2,3\n3,1";
    let titles = ["row_index,col_index", "Row No,Column No", "Row and column of each queen:"];
    for title in titles {
        assert_all_read(&[&format!("{title}\n{pairs}")], &[SOLUTION]);
    }
    let texts = [
        "Row 1: (1, 3)\nRow 2: (2, 1)\nRow 3: (3, 4)\nRow 4: (4, 2)",
        "[(0, 2), (1, 0), (2, 3), (3, 1)]  # (row, col)",
        "Queens (row-column):\n- (0, 2)\n- (1, 0)\n- (2, 3)\n- (3, 1)",
    ];
    assert_all_read(&texts, &[SOLUTION]);
    assert_all_read(&[&format!("# one in each row and column\n{pairs}")], &[MIRRORED]);
    assert_all_read(&["Row 1: [(0, 2), (1, 0), (2, 3), (3, 1)]"], &[MIRRORED]);
    let both = r#"{"rows": [0, 1, 2, 3], "cols": [2, 0, 3, 1]}"#;
    assert_each(plain(), &[(both, &["!both rows and columns"])]);
}

#[test]
fn a_heading_that_holds_a_board_is_counted() {
    let mut skips = Skips::default();
    let text = "## Results\n1 3 0 2\n### Solution 2: [2, 0, 3, 1]\n";
    Reader::new(text.as_bytes(), plain()).events().for_each(|event| skips.add(&event));
    assert_eq!((skips.lines, skips.examples[0].0.line), (1, 3));
}

#[test]
fn colours_before_a_bracket_do_not_hide_it() {
    let label = "\x1b[1m\x1b[32mbest\x1b[0m ".repeat(3);
    assert_all_read(&[&format!("{label}: [(0, 1), (1, 3), (2, 0), (3, 2)]")], &[SOLUTION]);
}
