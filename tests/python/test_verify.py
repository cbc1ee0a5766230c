"""`verify`."""

from pathlib import Path

import pytest

import queenside as qs


def test_a_store_its_folder_and_its_array_are_complete(store):
    for source in [store, store.path, store[::-1], qs.write(store[:], form="grid").encode()]:
        assert qs.verify(source, complete=True) == qs.Report(True, True, 724, 0, [], None)


def test_faults_are_counted_and_named(store):
    boards = store[:]
    boards[5], boards[9] = range(10), boards[0]
    report = qs.verify(boards, complete=True)
    assert (bool(report), report.solutions, report.fault_count) == (False, 722, 4)
    assert report.faults[0].startswith("input:6: ")
    assert "45" in report.faults[0]
    assert f"missing: {qs.write(store[5]).strip()}" in report.faults


def test_options_change_what_is_a_fault(store):
    assert qs.verify(store[:9])
    assert not qs.verify(store[:9], complete=True)
    assert qs.verify(store[:], unique=True).fault_count == 724 - 92
    assert not qs.verify(["1 3 0 2", "0"])
    assert qs.verify(["1 3 0 2", "0 2 4 1 3"], any_size=True)
    assert not qs.verify([2, 4, 1, 3]), "an array counts from 0"


def test_damage_is_a_fault():
    qs.enumerate(8, "q8")
    next(Path("q8").glob("*.zst")).unlink()
    report = qs.verify("q8")
    assert not report
    assert ".zst" in report.faults[0]
    with pytest.raises(FileNotFoundError):
        qs.verify(Path("absent"))


def test_each_file_gets_its_own_report():
    Path("class").mkdir()
    for name, text in {"a": "1 3 0 2\n2 0 3 1", "b": "1 3 0 2", "c": "sorry"}.items():
        Path("class", name).write_text(text)
    reports = qs.verify("class", each=True, complete=True)
    assert {Path(name).name: report.ok for name, report in reports.items()} == {
        "a": True,
        "b": False,
        "c": False,
    }
