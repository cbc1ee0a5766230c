//! Records keep their id, their puzzle and their answers together.

use super::forms::{MIRRORED, SOLUTION};
use super::{ReadOptions, Reader, assert_each, plain};
use crate::notation::{Content, Take};

/// Each event that is not skipped, as `id: puzzle => content`.
fn read(text: &str, options: ReadOptions) -> Vec<String> {
    let events = Reader::new(text.as_bytes(), options).events().filter_map(|event| {
        let id = event.origin.id().map(|id| format!("{id}: "));
        let puzzle = event
            .puzzle
            .map(|puzzle| puzzle.map_or("fault".into(), |puzzle| puzzle.to_string()) + " => ");
        let content = match event.content {
            Content::Board(board) => board.to_string(),
            Content::Impossible => "impossible".into(),
            Content::Skipped(_) => return None,
            _ => "fault".into(),
        };
        Some(id.unwrap_or_default() + &puzzle.unwrap_or_default() + &content)
    });
    events.collect()
}

#[test]
fn each_command_takes_its_own_part_of_a_record() {
    for text in [
        r#"{"id": 7, "preset": [1, null, null, null], "solution": [2, 0, 3, 1]}"#,
        r#"{"id": 7, "puzzle": "....\nQ...\n....\n....", "answer": "It is\n2 0 3 1"}"#,
        r#"[{"id": 7, "metadata": {"puzzle": "1 _ _ _", "solutions": [[2, 0, 3, 1]]}}]"#,
        "id,preset,solution\n7,1 _ _ _,\"[2, 0, 3, 1]\"",
        "Puzzle;Answer;ID\n[1 -1 -1 -1];[2 0 3 1];7",
        "id,puzzle,answer\n7,\"....\nQ...\n....\n....\",2031",
        "id: 7, preset: 1 _ _ _, solution: 2 0 3 1",
    ] {
        for take in [Take::Boards, Take::Answers] {
            let id = if text.starts_with("id:") { "\"7\"" } else { "7" };
            assert_eq!(
                read(text, plain().taking(take)),
                [format!("{id}: 1 _ _ _ => 2 0 3 1")],
                "{text}"
            );
        }
        assert_each(plain().taking(Take::Puzzles), &[(text, &["1 _ _ _"])]);
    }
    assert_eq!(
        read("id,c0,c1,c2,c3\na7,1,3,0,2\n007,2,0,3,1", plain()),
        ["\"a7\": 1 3 0 2", "\"007\": 2 0 3 1"]
    );
    assert_each(
        plain().taking(Take::Puzzles),
        &[
            (r#"{"solution": [1, 3, 0, 2]}"#, &[SOLUTION]),
            (r#"{"board": "_ 3 _ _", "solution": [1, 3, 0, 2]}"#, &["_ 3 _ _"]),
            (r#"{"n": 4, "blocks": [[0, 0]], "solution": [1, 3, 0, 2]}"#, &["_ _ _ _ #1 /0"]),
            (r#"{"preset": [2, 0, 0, 0], "solution": [2, 4, 1, 3]}"#, &["1 _ _ _"]),
            (r#"{"preset": "soon", "solution": [1, 3, 0, 2]}"#, &["!a board under \"preset\""]),
            ("preset,solution\n,1 3 0 2", &["!a board under \"preset\""]),
        ],
    );
}

#[test]
fn a_field_names_the_board() {
    let field = |name| plain().with_field(name).unwrap();
    let nested = r#"{"run": {"start": [2, 0, 3, 1], "best": [1, 3, 0, 2]}}"#;
    let table = "name,start,Best\nx,2 0 3 1,1 3 0 2";
    let series = "p0,p1,p2,p3,s0,s1,s2,s3\n2,0,3,1,1,3,0,2";
    assert_each(
        plain(),
        &[(nested, &["!with_field"]), (table, &["!with_field"]), (series, &["!with_field"])],
    );
    assert_each(
        field("run.best"),
        &[
            (nested, &[SOLUTION]),
            (r#"{"run": {"a": 1}}"#, &["!a field named \"best\""]),
            (r#"{"q": [0]}"#, &["!a field named \"run\""]),
        ],
    );
    assert_each(
        field("best"),
        &[
            (nested, &[SOLUTION]),
            (table, &[SOLUTION]),
            ("q,solution\n1,1 3 0 2", &["!a field named"]),
        ],
    );
    assert_each(field("p"), &[(series, &[MIRRORED])]);
}

#[test]
fn squares_under_an_unknown_name_spoil_an_instance() {
    assert_each(
        plain(),
        &[
            (r#"{"n": 4, "init": [[1, 0]], "block": [[3, 1]]}"#, &["!found \"block\""]),
            (
                r#"{"n": 4, "forbidden": ["a1", "b2"], "preset": "1 _ _ _"}"#,
                &["!found \"forbidden\""],
            ),
            (r#"{"n": 4, "init": [[1, 0]], "seconds": [0.5, 2]}"#, &["1 _ _ _"]),
        ],
    );
}

#[test]
fn a_line_of_json_that_is_cut_short_spoils_no_other() {
    let text = "{\"q\": [1, 3, 0, 2]}\n{\"q\": [1, 3\n{\"q\": [2, 0, 3, 1]}";
    assert_each(plain(), &[(text, &[SOLUTION, "!closing bracket", MIRRORED])]);
}

#[test]
fn among_answers_nothing_shifts() {
    let cases = [
        ("1 3 0 2", SOLUTION),
        ("I think it cannot be done", "fault"),
        ("Impossible.", "impossible"),
        ("\"impossible\"", "impossible"),
        ("unknown", "fault"),
        ("0 0 0 0", "0 0 0 0"),
        ("1 _ 0 2 4", "1 _ 0 2 4"),
        ("..Q.\nQ...\n...Q\n.Q..", SOLUTION),
        ("..Q.\nQ..\n...Q\n.Q..", "fault"),
        ("12", "fault"),
        ("0 1 2 3", "0 1 2 3"),
        ("[1, 3, 0", "fault"),
        ("[]", "fault"),
        ("The answer is [2, 0, 3, 1].", MIRRORED),
        ("Either [2, 0, 3, 1] or [1, 3, 0, 2]", "fault"),
        ("N = 4", "fault"),
        ("...", "fault"),
        ("(0,1) (1,3) (2,0) (3,2)", SOLUTION),
        (r#"{"id": 1, "preset": "0 _ _ _", "solution": null}"#, "1: 0 _ _ _ => fault"),
        (r#"{"id": 2, "preset": "0 _ _ _", "verdict": "impossible"}"#, "2: 0 _ _ _ => impossible"),
        (
            r#"{"puzzle": "1 _ _ _", "solution": "1 3 0 2", "answer": "no idea"}"#,
            "1 _ _ _ => fault",
        ),
        (r#"{"id": 3, "answer": [0, 2, 4, 1, 3], "n": 4}"#, "3: _ _ _ _ => 0 2 4 1 3"),
    ];
    for (first, second) in
        cases.iter().flat_map(|first| cases.iter().map(move |second| (first, second)))
    {
        let text = format!("# answers\n{}\n{}\n", first.0, second.0);
        assert_eq!(read(&text, plain().taking(Take::Answers)), [first.1, second.1], "{text}");
    }
}
