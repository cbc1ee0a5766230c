"""The examples in the docstrings and the manual are run."""

import doctest
import importlib
import inspect
import os
import pkgutil
import re
import subprocess
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import queenside as qs

DOCS = Path(__file__).parents[2] / "docs"


def test_every_public_name_has_a_docstring():
    for name in qs.__all__:
        item = getattr(qs, name)
        assert not callable(item) or inspect.getdoc(item), name


def test_docstrings_print_what_they_show():
    names = [module.name for module in pkgutil.walk_packages(qs.__path__, "queenside.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["queenside", *names]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10


def test_the_manual_prints_what_it_shows():
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (DOCS / "python.md").read_text(), re.S))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, None)
    result = doctest.DocTestRunner().run(examples)
    assert result.failed == 0
    assert result.attempted > 10


@pytest.fixture
def follow(binary, monkeypatch):
    """Runs the commands and the Python of one recipe, and gives the names that it defined."""
    monkeypatch.setenv("PATH", str(Path(binary).parent), prepend=os.pathsep)

    def run(title):
        recipe = (DOCS / "recipes.md").read_text().split(f"\n## {title}\n")[1].split("\n## ")[0]
        names = {}
        for language, code in re.findall(r"```(console|python)\n(.*?)```", recipe, re.S):
            if language == "python":
                exec(code, names)
            for line in re.findall(r"^\$ (.*)", code, re.M):
                subprocess.run(line, shell=True, check=True)
        return names

    return run


def test_the_recipe_for_numpy(follow):
    assert follow("A data set for NumPy")["solutions"].shape == (100_000, 12)


def test_the_recipe_for_a_training_set(follow):
    grades = follow("Training and test sets, and a model's score")["grades"]
    train, test = pq.read_table("train.parquet"), pq.read_table("test.parquet")
    assert len(train) > 3 * len(test) > 3000
    for column in ["puzzle", "solution"]:
        classes = [set(map(bytes, qs.canonical(table[column]))) for table in (train, test)]
        assert not classes[0] & classes[1]
    assert np.array_equal(qs.complete(test["puzzle"]), qs.read(test["solution"]))
    assert len(grades) == len(test)
    assert 0 < grades.right.mean() < 1
