"""`Store` as a sequence, in this process and in others."""

import multiprocessing
import os
import pickle
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest

import queenside as qs


@pytest.mark.parametrize("options", [{}, {"format": "packed"}, {"unique": True}])
def test_a_store_indexes_as_the_array_of_its_solutions(options, command):
    store = qs.enumerate(9, "q9", **options)
    expected = qs.read(command("cat q9"))
    assert isinstance(store, Sequence)
    assert (len(store), store.n) == expected.shape
    indexes = [7, -1, np.int8(-3), [5, 0, 9, 5, -2], [], [[1, 2], [3, 4]], range(3, 9)]
    indexes += [
        slice(None),
        slice(40, 3),
        slice(-9, 999),
        slice(None, None, -7),
        expected[:, 0] == 2,
    ]
    for index in indexes:
        assert store[index].dtype == np.int8
        assert np.array_equal(store[index], expected[index])
    assert np.array_equal(list(store), expected)
    assert np.array_equal(list(reversed(store)), expected[::-1])
    assert np.array_equal(np.asarray(store), expected)
    assert [store.index(board) for board in expected] == list(range(len(store)))


def test_what_a_store_lacks(store):
    for index in [724, -725, 10**30, [0, 724], np.array([2**64 - 1], dtype=np.uint64), [True]]:
        with pytest.raises(IndexError):
            store[index]
    for index in [1.0, "1", (1, 2)]:
        with pytest.raises(TypeError):
            store[index]
    for board in [[1, 3, 0, 2], list(range(10)), "words", None, store[:2]]:
        assert board not in store
    assert store.count(store[3]) == 1
    with pytest.raises(ValueError, match="not in the store"):
        store.index(store[3], 4)


def test_a_store_without_solutions_is_empty():
    store = qs.enumerate(3, "q3")
    assert (len(store), list(store), store[:].shape) == (0, [], (0, 3))


def test_samples_and_lookups(store, command):
    assert qs.write(store.sample(9, seed=4)) == command(f"cat {store.path} --sample 9 --seed 4")
    presets = qs.puzzles(10, 200, queens=3, seed=1)
    assert np.array_equal(store.count_completions(presets), qs.count_completions(presets))
    assert qs.grade(presets, store.lookup(presets)).right.all()


def test_folders_that_are_not_the_store_are_exceptions():
    with pytest.raises(FileNotFoundError):
        qs.Store("absent")
    qs.enumerate(6, "q")
    with pytest.raises(FileExistsError):
        qs.enumerate(8, "q")
    assert len(qs.enumerate(8, "q", force=True)) == 92
    shard = next(Path("q").glob("*.zst"))
    shard.write_bytes(bytes(byte ^ 1 for byte in shard.read_bytes()))
    with pytest.raises(qs.StoreError, match="damaged"):
        qs.Store("q")[:]


def test_a_pickle_holds_the_whole_path():
    store = qs.enumerate(8, "q8")
    os.chdir("..")
    assert np.array_equal(pickle.loads(pickle.dumps(store))[[5, 0]], store[[5, 0]])


def work_in_a_child(store, results):
    results.put((store[::3], qs.count(11, threads=2)))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_store_works_in_a_child_process(store, method):
    expected = store[::3]
    context = multiprocessing.get_context(method)
    results = context.Queue()
    child = context.Process(target=work_in_a_child, args=(store, results), daemon=True)
    child.start()
    boards, count = results.get(timeout=60)
    child.join()
    assert np.array_equal(boards, expected)
    assert count == 2680
