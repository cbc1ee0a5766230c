"""Grading answers to puzzles."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import Boards, Reading, as_input

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Grades:
    """What `grade` found. Each attribute has one item for each puzzle.

    Attributes:
        verdicts: `right`, `wrong`, `unreadable` or `unknown`.
        mistakes: For a wrong answer, `size`, `off-board`, `moved`, `attack`, `forbidden`,
            `unfinished` or `false-impossible`. Otherwise it is empty.
        reasons: Why an answer is not right, as a sentence, or None.
        ids: The id of the puzzle's record in a file, or None.
    """

    verdicts: NDArray[np.str_]
    mistakes: NDArray[np.str_]
    reasons: list[str | None]
    ids: list[Any]

    @property
    def right(self) -> NDArray[np.bool_]:
        """Whether each answer is right. Its mean is the score."""
        return np.asarray(self.verdicts == "right")

    def __len__(self) -> int:
        return len(self.verdicts)

    def __repr__(self) -> str:
        return f"<Grades: {self.right.sum()} right of {len(self)}>"


def grade(
    puzzles: Boards,
    answers: Boards | None = None,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> Grades:
    """Grades one answer for each puzzle. Any completion is right.

    The answers are an array, a list of texts in any notation, or a file. The text `impossible`,
    or a row of `IMPOSSIBLE`, is checked by search, for at most `timeout` seconds each. Without
    `answers`, `puzzles` is a file of JSON or CSV records that hold both.

    >>> grades = grade(["1 _ _ _"] * 3, ["[1, 3, 0, 2]", "2 0 3 1", "no idea"])
    >>> grades.verdicts.tolist()
    ['right', 'wrong', 'unreadable']
    >>> grades.reasons[1]
    'the given queen at (column 0, row 1) was moved'
    """
    given = None if answers is None else as_input(answers)[0]
    settings = {"threads": threads, **reading}
    verdicts, mistakes, reasons, ids = _native.grade(as_input(puzzles)[0], given, timeout, settings)
    return Grades(_spelled(*verdicts), _spelled(*mistakes), reasons, json.loads(ids))


def _spelled(words: list[str], places: NDArray[np.uint8]) -> NDArray[np.str_]:
    return np.array(words, dtype=np.str_)[places]
