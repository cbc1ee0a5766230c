"""Each test runs in a scratch folder, against the installed package."""

import os
import shlex
import shutil
import subprocess

import pytest

import queenside as qs


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def binary():
    found = os.environ.get("QUEENSIDE") or shutil.which("queenside")
    assert found, "put the queenside command on the PATH, or its path in QUEENSIDE"
    return found


@pytest.fixture(scope="session")
def command(binary):
    """Gives what the command prints for a line of arguments."""

    def run(line):
        done = subprocess.run([binary, *shlex.split(line)], capture_output=True, text=True)
        assert done.returncode <= 1, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return qs.enumerate(10, tmp_path_factory.mktemp("store") / "q10", threads=2)
