//! Lines that are read by the block around them, or by what the file has kept so far.

use super::forms::{MIRRORED, SOLUTION, assert_all_read};
use super::{ReadOptions, assert_each, plain, sized};

fn named(form: &str) -> ReadOptions {
    plain().with_form(form).unwrap()
}

/// The grid of `SOLUTION`.
fn grid(queen: &str, empty: &str, gap: &str) -> String {
    let line = |row| [1, 3, 0, 2].map(|at| if at == row { queen } else { empty }).join(gap);
    [0, 1, 2, 3].map(line).join("\n")
}

#[test]
fn a_grid_is_no_batch_of_presets_whatever_its_marks() {
    let marks = [
        ["*", "_"],
        ["1", "."],
        ["1", "_"],
        ["X", "0"],
        ["0", "."],
        ["x", "-"],
        ["R", "o"],
        ["⬛", "⬜"],
        ["Q", "~"],
        ["True", "False"],
        ["Q", "None"],
        ["[Q]", "[_]"],
        ["_Q_", "___"],
    ];
    for [queen, empty] in marks {
        assert_all_read(&[&grid(queen, empty, " "), &grid(queen, empty, ",")], &[SOLUTION]);
    }
    assert_all_read(
        &[
            "0 0 1 0\n2 0 0 0\n0 0 0 3\n0 4 0 0",
            "+ . Q .\nQ + . +\n+ . + Q\n. Q . +",
            "..Q. Q... ...Q .Q..",
            "0,0,1,0,1,0,0,0,0,0,0,1,0,1,0,0",
        ],
        &[SOLUTION],
    );
}

#[test]
fn the_light_squares_of_a_grid_may_be_spaces() {
    let texts =
        ["No. 1\n-----\n. Q \nQ. .\n. .Q\n Q .", ". Q\nQ. .\n. .Q\n Q .", " .Q.\nQ . \n . Q\n.Q. "];
    assert_all_read(&texts, &[SOLUTION]);
    assert_each(plain(), &[("Q . .\n .Q. \n. . Q\n Q . ", &["!5 rows with one queen each"])]);
}

#[test]
fn two_readings_are_an_error_that_an_option_settles() {
    let ones = "1 _ _ _\n_ _ _ _\n_ _ 1 _\n_ _ _ _";
    assert_each(
        plain(),
        &[
            (ones, &["!with_form(\"grid\") or"]),
            (&grid("#", ".", " "), &["!with_queen"]),
            ("R...\n..R.\n....\n....", &["!with_queen"]),
        ],
    );
    assert_each(named("grid"), &[(ones, &["0 _ 2 _"]), ("1 3 0 2", &["!expected a board"])]);
    assert_each(
        named("rows"),
        &[(ones, &["1 _ _ _", "_ _ _ _", "_ _ 1 _", "_ _ _ _"]), ("Q...", &["!expected a board"])],
    );
    assert_each(
        plain().with_queen("#R").unwrap(),
        &[(&grid("#", ".", " "), &[SOLUTION]), ("R...\n..R.\n....\n....", &["0 _ 1 _"])],
    );
    let crossed = "Q x . .\n. . . .\n. . . x\n. . . .";
    assert_each(plain().with_blocked("x").unwrap(), &[(crossed, &["0 _ _ _ #2 /0"])]);
    assert_each(plain().with_empty("x").unwrap(), &[(crossed, &["0 _ _ _"])]);
    assert!(plain().with_queen("x").unwrap().with_empty(".x").is_err());
    assert!(plain().with_form("sudoku").is_err());
}

#[test]
fn presets_that_count_up_are_no_grid_with_labels() {
    let presets = ["0 _ _ _", "1 _ _ _", "2 _ _ _", "3 _ _ _"];
    assert_each(
        plain(),
        &[
            ("0 . . .\n1 . . .\n2 . . .\n3 . . .", &presets),
            (&"1 _ _ _\n".repeat(4), &[presets[1]; 4]),
        ],
    );
    assert_each(plain().with_one_based(true), &[("1 0 0 0\n2 0 0 0\n3 0 0 0", &presets[..3])]);
    assert_each(plain(), &[("4 . . . .\n3 . . . .\n2 . . . .\n1 . . . .", &["_ _ _ _"])]);
}

#[test]
fn a_grid_that_is_wrong_is_one_error() {
    let tall = "+---+---+\n|   |   |\n| Q |   |\n+---+---+\n|   |   |\n|   | Q |\n+---+---+";
    assert!(super::read(tall)[0].contains("no rule that looks like a row"));
    assert_each(
        plain(),
        &[
            (". . Q .\nQ . .\n. . . Q\n. Q . .\n1 3 0 2", &["!4 rows of 4", SOLUTION]),
            (". . 1 .\n1 . . .\n. . . 1", &["!4 rows of 4"]),
            (". . Q . \n . . . .\n. . . . \n . . . .", &["!write . for each"]),
        ],
    );
}

#[test]
fn an_index_or_a_score_shows_in_the_lines_around_it() {
    let texts = [
        "1 1 3 0 2\n2 2 0 3 1",
        "0,2,4,1,3\n1,3,1,4,2",
        "Solution 0 2 4 1 3\nSolution 1 3 1 4 2",
        "1 3 0 2 28\n2 0 3 1 28",
        "7 1 3 0 2 0\n8 2 0 3 1 0",
        "1 3 0 2  0\n2 0 3 1  0",
        "0 [1 3 0 2] 0\n1 [2 0 3 1] 0",
        "#1 1 3 0 2\n#2 2 0 3 1",
        "0\n1 3 0 2\n1\n2 0 3 1",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    let scored = "1 3 0 2 0\n2 0 3 1 0";
    assert!(super::read(scored)[0].contains("4 are a solution in each line"));
    assert_each(named("rows"), &[(scored, &["1 3 0 2 0", "2 0 3 1 0"])]);
    assert_each(named("indexed"), &[("9 0 0 1 1", &["0 0 1 1"])]);
    assert_each(plain(), &[("1 3 0 2 _\n2 0 3 1 _", &["1 3 0 2 _", "2 0 3 1 _"])]);
}

#[test]
fn digits_after_a_label_or_a_board_are_a_figure() {
    for figure in
        ["Solve time: 1203", "Steps = 1302", "1203", "2031 ms", "Widgets: 1203", "Solutions: 1203"]
    {
        assert_each(plain(), &[(&format!("1 3 0 2\n{figure}"), &[SOLUTION])]);
    }
    assert_all_read(&["14200\n1 3 0 2", "Case 2: 1302", "Solution 1: 1302 time: 3"], &[SOLUTION]);
    assert_each(
        plain(),
        &[("Case 1: 1 _ _ _\nCase 2: 02__\nCase 3: ____", &["1 _ _ _", "0 2 _ _", "_ _ _ _"])],
    );
}

#[test]
fn a_list_may_go_on_over_several_lines() {
    let board = "6 10 0 2 5 9 1 3 8 11 7 4";
    let column = board.replace(' ', "\n");
    let texts =
        [&column, "6 10 0 2 5\n9 1 3 8 11\n7 4", "queens: 6, 10, 0, 2, 5, 9, 1, 3, 8, 11, 7,\n 4,"];
    assert_all_read(&texts, &[board]);
    assert_each(sized(4), &[("1\n3\n0\n2\n2\n0\n3\n1", &[SOLUTION, MIRRORED])]);
    assert_each(sized(4), &[("4\n2\n4\n1\n3", &["3 1 3 0", "!4 columns, the size given"])]);
    assert_each(named("wrapped"), &[("1 1\n0 2\n\n2 0 3\n1", &["1 1 0 2", MIRRORED])]);
    let long: Vec<_> = (0..1_500).map(|at| ((at + 1_023) % 1_500).to_string()).collect();
    assert_each(plain(), &[(&long.join("\n"), &[&long.join(" ")])]);
}

#[test]
fn a_spoiled_first_cell_is_no_label_and_padding_is_no_board() {
    assert_each(
        plain(),
        &[
            ("inf,1,3,0,2\n0,2,4,1,3", &["!found \"inf,1", "0 2 4 1 3"]),
            ("#DIV/0!\t1\t3\t0\t2", &["!#DIV/0!"]),
            ("a,b,c,d\n1,3,0,2\n,,,\n,,,", &[SOLUTION]),
        ],
    );
}

#[test]
fn strict_reading_skips_only_comments_and_layout() {
    assert_each(
        plain().with_strict(true),
        &[
            ("# mine\na,b,c,d\n1,3,0,2", &[SOLUTION]),
            ("+--+\n..Q.\nQ...\n...Q\n.Q..\n+--+", &[SOLUTION]),
            ("Mine\n1 3 0 2\n=====\n92", &["!\"Mine\"", SOLUTION, "!=====", "!\"92\""]),
        ],
    );
}

#[test]
fn an_ordinal_is_no_board_however_many_there_are() {
    let board = "0 4 7 5 2 6 1 3";
    for pattern in ["Solution I\nB", "Answer: I\nB", "I\nB", "** I **\n04752613", "I\t04752613"] {
        let one = |number: usize| pattern.replace('I', &number.to_string()).replace('B', board);
        let text = Vec::from_iter((1..=3_200).map(one)).join("\n");
        assert!(super::read(text) == vec![board; 3_200], "{pattern}");
    }
}

#[test]
fn no_board_is_dropped_for_what_stands_around_it() {
    let texts = [
        "N= 4\n1302\nN= 4\n2031",
        "[0] 1302\n[1] 2031",
        "[9999] 1302 fitness=6\n[10000] 2031 fitness=6",
        "No. 2030\n1302\nNo. 2031\n2031",
        "[1300]\n1 3 0 2\n[1301]\n2 0 3 1",
        "1300;1302.\n1301;2031.",
        "Board 2030\nPuzzle 2030 2Q1/Q3/3Q/1Q2\nBoard 2031\nPuzzle 2031 1Q2/3Q/Q3/2Q1",
        "Gen 1 best 1302 (valid)\nGen 2 best 2031 (valid)",
        "[12:00:01] a3 b1 c4 d2\t6\n[12:00:02] a2, b4, c1, d3.",
        "#1 2Q1/Q3/3Q/1Q2\n#2 1Q2/3Q/Q3/2Q1",
        "#1 [1, 3, 0, 2]\n#2 [2, 0, 3, 1]",
        "Gen 1 (0,1) (1,3) (2,0) (3,2)\n2 {0: 2, 1: 0, 2: 3, 3: 1}",
        "1. 1 3 0 2, fitness: 6\n2. 2 0 3 1 0 conflicts",
        "0,\"1,3,0,2\",28\n1,\"2,0,3,1\",28",
        "V1,V2,V3,V4,\n1,2,4,1,3,\n2,3,1,4,2,",
        "   V1 V2 V3 V4\n1:  2  4  1  3\n2:  3  1  4  2",
        "   V1 V2 V3 V4\n   <int> <int> <int> <int>\n1:  2  4  1  3\n2:  3  1  4  2",
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1\n\n[2 rows x 4 columns]",
        "\"x\"\n2\n4\n1\n3\n\n\"x\"\n3\n1\n4\n2",
        "1: [1, 3, 0, 2]\n#2: [1, 3, 2, 0]\n#3: 0 1 3 2\n4: [2, 0, 3, 1]",
        "#1: [1, 3, 2, 0]\n2: [1, 3, 0, 2]\n3: [2, 0, 3, 1]",
        "#1: [1, 3, 0, 2]\n#2: [2, 0, 3, 1]",
        "1 3 0 2\n#1: 2 0 3 1",
        "run1,1,3,0,2,28\nrun2,2,0,3,1,28",
        "1  2  4  1  3 - valid\n2  3  1  4  2 - valid",
        "    q0  q1  q2  q3  f1\n--  --  --  --  --  --\n 0   1   3   0   2   2\n 1   2   0   3   1   2",
        "│ (index) │ 0 │ 1 │ 2 │ 3 │\n│ 0 │ 1 │ 3 │ 0 │ 2 │\n│ 1 │ 2 │ 0 │ 3 │ 1 │",
        ",0,1,2,3,time\n0,1,3,0,2,0.5\n,0,1,2,3,time\n0,2,0,3,1,0.5",
        "Run 25.12.2026 on 10.0.0.1\n1 3 0 2\nHost: 10.0.0.12\n2 0 3 1",
    ];
    assert_all_read(&texts, &[SOLUTION, MIRRORED]);
    assert_all_read(&["\"\",\"x\"\n\"1\",2\n\"2\",4\n\"3\",1\n\"4\",3"], &[SOLUTION]);
    let presets = [
        "[1] NA NA NA NA\n[1] 1 NA NA NA",
        "q = _ _ _ _\nq = 1 _ _ _",
        "?,?,?,?, time: 0.5\n1,?,?,?, time: 0.5",
        "____\n1___",
        "-,-,-,-\n1,-,-,-",
        "#7 None;None;None;None\n#8 1;None;None;None",
        "Puzzle 9999 ____\nPuzzle 10000 1___",
        "0\t-1 -1 -1 -1\tTrue\n1\t1 -1 -1 -1\tTrue",
        "0    _ _ _ _\n1    1 _ _ _",
    ];
    assert_all_read(&presets, &["_ _ _ _", "1 _ _ _"]);
}

#[test]
fn a_labelled_grid_may_have_rules_and_an_axis() {
    let lines = grid("Q", ".", " ");
    let lines =
        lines.lines().zip(1..).map(|(line, number)| format!("-----------\n {number} {line}\n"));
    assert_all_read(
        &[&format!("   1 2 3 4\n{}-----------", String::from_iter(lines))],
        &[SOLUTION],
    );
    // Fifteen squares and a label are as many marks as a flat grid of four has.
    let row = |row: usize| format!("{} {}1{}\n", row + 1, "0 ".repeat(row), " 0".repeat(14 - row));
    let diagonal = Vec::from_iter((0..15).map(|row| row.to_string())).join(" ");
    assert_all_read(&[&String::from_iter((0..15).map(row))], &[&diagonal]);
}

#[test]
fn a_broken_list_is_no_shorter_board() {
    for text in
        ["_ 4 _ 3 _] _ _ _", "_ 4 _ 3=_ _ _ _", "[-1, 4, -1, 3, -1, -{ -1, -1]", "1 3 0 2,4"]
    {
        assert_each(plain(), &[(text, &["!input:1"])]);
    }
}

#[test]
fn what_may_be_more_or_less_than_a_board_is_an_error_in_each_line() {
    let beside = "!8 are a solution in each line";
    assert_each(
        plain(),
        &[
            ("8,0,4,7,5,2,6,1,3\n8,0,5,7,2,6,3,1,4", &[beside, beside]),
            ("0,4,7,5,2,6,1,3,0\n0,5,7,2,6,3,1,4,0", &[beside, beside]),
            ("Solution 1: 135024\nSolution 2: 25140", &["1 3 5 0 2 4", "!input:2"]),
            ("Best: [1, 3, 0, 2]\nConflicts: [0, 0, 0, 0]", &[SOLUTION, "!Conflicts"]),
            ("Best: [1, 3, 0, 2]\nFitness history: [3, 2, 2, 1, 0]", &[SOLUTION, "!Fitness"]),
        ],
    );
}
