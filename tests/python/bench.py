"""Times the installed package against the commands. `cargo bench -- python` runs this.

Usage: bench.py QUEENSIDE B, in a scratch folder, where B is the yardstick in seconds.
"""

import statistics
import subprocess
import sys
import time

import numpy as np

import queenside as qs

BINARY, YARDSTICK = sys.argv[1], float(sys.argv[2])
RUNS = 5


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run(words):
    with open("stdout", "wb") as out:
        status = subprocess.run([BINARY, *words.split(), "--quiet"], stdout=out).returncode
    assert status <= 1, words


def row(work, measured, value, floor, unit):
    print(f"| {work} | {measured} | {floor} {unit}, {'met' if value <= floor else 'missed'} | |")


def compare(work, call, words):
    """Times a call and the same command in turns, on one thread."""
    times = [(seconds(call), seconds(lambda: run(f"{words} --threads 1"))) for _ in range(RUNS)]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    row(work, f"{ours:.3f} s = {ours / theirs:.2f} commands", ours / theirs, 1.2, "commands")


def main():
    presets = qs.puzzles(12, 100_000, queens=4, seed=1).presets
    answers = qs.complete(presets)
    answers[::2] = answers[::2, ::-1]
    qs.write(presets, "presets.npy")
    qs.write(answers, "answers.npy")
    batch = "100,000 presets of N=12"
    compare(
        f"{batch}, completed",
        lambda: qs.complete(presets, threads=1),
        "complete presets.npy --to npy",
    )
    compare(
        f"{batch}, counted",
        lambda: qs.count_completions(presets, threads=1),
        "complete presets.npy --count",
    )
    compare(
        f"{batch}, graded",
        lambda: qs.grade(presets, answers, threads=1),
        "grade presets.npy answers.npy",
    )
    compare(
        "10,000 minimal puzzles of N=12",
        lambda: qs.puzzles(12, 10_000, minimal=True, seed=1, threads=1),
        "preset 12 --boards 10000 --minimal --seed 1",
    )

    for form in ["text", "packed"]:
        store = qs.Store(qs.enumerate(16, form, format=form).path, threads=1)
        ranks = np.random.default_rng(1).integers(len(store), size=100_000)
        taken = statistics.median(seconds(lambda s=store, r=ranks: s[r]) for _ in range(3))
        ratio = taken / YARDSTICK
        row(
            f"100,000 random rows of N=16, {form}",
            f"{taken:.3f} s = {ratio:.3f} B",
            ratio,
            0.25,
            "B",
        )


if __name__ == "__main__":
    main()
