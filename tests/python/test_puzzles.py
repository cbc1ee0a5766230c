"""Drawing, completing and grading, against the commands."""

import json
import pickle
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

import queenside as qs


def test_puzzles_are_those_of_the_command(command):
    puzzles = qs.puzzles(10, 50, minimal=True, distinct=True, seed=5)
    printed = command("preset 10 --boards 50 --minimal --distinct --seed 5 --json")
    records = [json.loads(line) for line in printed.splitlines()]
    assert np.array_equal(puzzles, qs.read(printed, field="preset"))
    assert puzzles.solutions.tolist() == [record["solution"] for record in records]
    assert puzzles.difficulty.tolist() == [record["difficulty"] for record in records]

    assert (qs.count_completions(puzzles) == 1).all()
    assert np.array_equal(qs.difficulty(puzzles.presets[:, ::-1]), puzzles.difficulty)
    assert len(np.unique(qs.canonical(puzzles), axis=0)) == 50


def test_completions_are_those_of_the_command(command):
    presets = qs.puzzles(12, 500, queens=4, seed=2)
    qs.write(presets, "presets")
    assert qs.write(qs.complete(presets, seed=3)) == command("complete presets --seed 3")
    counts = [int(line) for line in command("complete presets --count").split()]
    assert qs.count_completions(presets).tolist() == counts


def test_a_drawn_seed_is_kept():
    first = qs.puzzles(12, 5)
    assert (first.solutions, first.difficulty) == (None, None)
    assert np.array_equal(qs.puzzles(12, 5, seed=first.seed), first)


def test_obstacles_stay_with_their_puzzles(command):
    puzzles = qs.puzzles(8, 20, blocks=15, diagonals=3, completions=1, seed=1)
    line = "preset 8 --boards 20 --blocks 15 --diagonals 3 --completions 1 --seed 1"
    assert qs.write(puzzles, form="json") == command(line)
    some = pickle.loads(pickle.dumps(puzzles[puzzles.difficulty > puzzles.difficulty.min()]))
    assert 0 < len(some) < 20
    assert np.array_equal(qs.complete(some), some.solutions)
    assert [qs.count_completions(puzzle) for puzzle in puzzles] == [1] * 20
    with pytest.raises(ValueError, match="cannot hold blocks"):
        np.asarray(puzzles)


def test_a_shortage_is_a_warning():
    with pytest.warns(qs.ShortageWarning, match="found 3 of 10 .* no more"):
        assert len(qs.puzzles(6, 10, minimal=True, distinct=True)) == 3


def test_time_may_run_out():
    assert qs.count_completions(np.full(30, qs.EMPTY), timeout=0.01) == qs.UNKNOWN


def test_counting_stops_at_a_limit():
    assert qs.count_completions(["_ _ _ _ _ _ _ _", "1 _ _ _"], limit=5).tolist() == [5, 1]


def test_estimates_are_those_of_the_command(command):
    found = qs.estimate(20, error=0.1, seed=3)
    printed = command(f"complete '{'_ ' * 20}' --estimate --error 0.1 --seed 3").split()
    assert [found.value, found.low, found.high] == [Decimal(number) for number in printed]
    assert found.is_precise
    assert found.log10 == pytest.approx(np.log10(39_029_188_884), abs=0.1)
    assert qs.estimate(["_ " * 20, "0 2 _ _"], error=0.1, seed=3) == [found, None]


def test_arrays_are_graded():
    answers = [
        [1, 3, 0, 2],
        [2, 0, 3, 1],
        [1, 3, 2, 0],
        [1, 3, -1, 2],
        [1, 3, 0, 9],
        [-2] * 4,
        [-3] * 4,
    ]
    grades = qs.grade([[1, -1, -1, -1]] * 7, answers)
    assert grades.verdicts.tolist() == ["right", *["wrong"] * 5, "unreadable"]
    expected = ["", "moved", "attack", "unfinished", "off-board", "false-impossible", ""]
    assert grades.mistakes.tolist() == expected
    assert (len(grades), grades.right.sum(), grades.ids[0], grades.reasons[0]) == (7, 1, None, None)

    impossible = qs.puzzles(8, 10, completions=0)
    assert qs.grade(impossible, impossible.solutions).right.all()


def test_each_text_is_one_answer():
    grid = "..Q.\nQ...\n...Q\n.Q.."
    answers = [
        grid,
        "",
        None,
        "1 3 0 2\n1 3 0 2",
        "no \ud800",
        [1, 3, 0],
        "impossible",
        "[2, 4, 1, 3]",
    ]
    grades = qs.grade([[1, -1, -1, -1]] * 8, answers)
    assert grades.verdicts.tolist() == ["right", *["unreadable"] * 4, "wrong", "wrong", "right"]
    with pytest.raises(ValueError, match="2 puzzles and 8 answers"):
        qs.grade(["1 _ _ _"] * 2, answers)


def test_files_are_graded_as_by_the_command(command):
    records = [
        {"id": 7, "puzzle": "1 _ _ _", "answer": "1 3 0 2"},
        {"id": "b", "puzzle": "1 _ _ _", "answer": "impossible"},
    ]
    Path("records.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    printed = [json.loads(line) for line in command("grade records.jsonl --json").splitlines()]
    for given in [("records.jsonl",), ("records.jsonl", "records.jsonl"), (records,)]:
        grades = qs.grade(*given)
        assert grades.ids == [7, "b"]
        assert grades.reasons == [line["reason"] for line in printed]
    assert qs.grade(["1 _ _ _", "0 _ _ _"], "records.jsonl").right.all()
