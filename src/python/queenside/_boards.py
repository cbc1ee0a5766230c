"""Boards as arrays, and what else may stand for them."""

from __future__ import annotations

import errno
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import IO, Any, Final, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

EMPTY: Final = -1
"""The row of a column that has no queen."""
IMPOSSIBLE: Final = -2
"""Fills the place of a solution that is proved not to exist."""
UNKNOWN: Final = -3
"""Fills the place of a solution or a count for which time ran out."""

Array: TypeAlias = NDArray[np.signedinteger[Any]]
Cells: TypeAlias = NDArray[np.int32]
Path: TypeAlias = str | os.PathLike[str]
Input: TypeAlias = tuple[Cells, Cells | None, Cells | None] | bytes | str | list[str]
"""What the native module reads: rows, blocks and diagonals; a file's bytes or path; or texts."""


class Reading(TypedDict, total=False):
    """What the text of a board cannot say for itself. These follow the options of the commands."""

    base: int
    by_row: bool
    n: int
    diagonals: int
    form: str
    field: str
    queen: str
    empty: str
    blocked: str
    strict: bool


@dataclass(frozen=True, eq=False)
class Puzzles:
    """Boards that `puzzles` drew. Any function that takes boards takes these.

    As an array it is its presets. A slice, a mask or a list of places gives some of the puzzles.

    Attributes:
        presets: One board to a row.
        solutions: One completion of each, or a row of `IMPOSSIBLE`. None unless an exact number
            of completions was asked for.
        difficulty: The difficulty of each, on the same condition.
        blocks: For each board, its blocked squares as pairs of a row and a column, or None.
        diags: For each board, its excluded diagonals as pairs, or None. `[d, 1]` is the squares
            where row + column = d, and `[d, 0]` those where row - column + N - 1 = d.
        seed: The seed of the call that drew them.
    """

    presets: Array
    solutions: Array | None
    difficulty: NDArray[np.int64] | None
    blocks: Array | None
    diags: Array | None
    seed: int

    def __len__(self) -> int:
        return len(self.presets)

    def __getitem__(self, which: int | slice | ArrayLike) -> Puzzles:
        index: Any = which
        arrays = ("presets", "solutions", "difficulty", "blocks", "diags")
        chosen = {name: array[index] for name in arrays if (array := vars(self)[name]) is not None}
        return replace(self, **chosen)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self.blocks is not None or self.diags is not None:
            raise ValueError("an array cannot hold blocks or diagonals; take .presets to drop them")
        return self.presets.astype(dtype or self.presets.dtype, copy=bool(copy))


Boards: TypeAlias = ArrayLike | Puzzles | Path | bytes | IO[Any] | Iterable[Any]
"""An array; a file or its bytes; one board as text or as a record; or a list of such boards."""


def narrowed(numbers: NDArray[Any], bound: int) -> Array:
    """`numbers`, which are below `bound`, in the smallest signed type that holds them."""
    return numbers.astype(np.min_scalar_type(-max(bound, 1)), copy=False)


def as_boards(rows: Cells, is_one: bool) -> Array:
    """The boards that the native module gave, as callers get them."""
    return narrowed(rows[0] if is_one else rows, rows.shape[1])


def as_input(boards: Boards) -> tuple[Input, bool]:
    """`boards` as the native module reads them, and whether they are one board and no batch."""
    if isinstance(boards, Puzzles):
        count = len(np.atleast_2d(boards.presets))
        blocks, diags = (
            None if pairs is None else _cells(pairs).reshape(count, *pairs.shape[-2:])
            for pairs in (boards.blocks, boards.diags)
        )
        return (np.atleast_2d(_cells(boards.presets)), blocks, diags), boards.presets.ndim == 1
    if hasattr(boards, "read"):
        content = boards.read()
        return content.encode() if isinstance(content, str) else content, False
    if isinstance(boards, Mapping):
        return [_text(boards)], True
    if isinstance(boards, bytes):
        return boards, False
    if isinstance(boards, str) and not os.path.exists(boards):
        if _FILE_NAME.search(boards):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), boards)
        return [boards], True
    if isinstance(boards, str | os.PathLike):
        return os.fspath(boards), False

    array = _array(boards)
    if array.dtype.kind in "OUT" and array.ndim == 1:
        items = array.tolist()
        if any(isinstance(item, str | Mapping) for item in items):
            return [_text(item) for item in items], False
    if array.shape == (0,):
        array = array.reshape(0, 0)
    if array.ndim not in (1, 2):
        raise ValueError(f"expected a board or a batch of them, found the shape {array.shape}")
    return (np.atleast_2d(_cells(array)), None, None), array.ndim == 1


_FILE_NAME = re.compile(r"\.[A-Za-z]\w+$")


def _array(boards: Any) -> NDArray[Any]:
    """An array of numbers, or one of objects where there is text or the lengths differ."""
    if isinstance(boards, Iterable) and not hasattr(boards, "__array__"):
        boards = list(boards)
        if any(isinstance(board, str | Mapping) for board in boards):
            return np.fromiter(boards, dtype=object)
        try:
            return np.asarray(boards)
        except ValueError:
            return np.fromiter(map(_text, boards), dtype=object)
    array = np.asarray(boards)
    # A column of lists, as pandas and Arrow give one.
    is_nested = array.dtype == object and array.ndim == 1
    return _array(array.tolist()) if is_nested else array


def _text(board: Any) -> str:
    """One item of a list of boards as text. What is missing has none."""
    if isinstance(board, str):
        return board.encode(errors="replace").decode()
    if not isinstance(board, Iterable):
        return ""
    if {str(row) for row in board} == {str(IMPOSSIBLE)}:
        return "impossible"
    return json.dumps(board, default=lambda array: array.tolist())


def _cells(array: NDArray[Any]) -> Cells:
    """Whole numbers as 32-bit ones. None and NaN are empty columns."""
    if array.dtype.kind in "Of":
        array = array.astype(np.float64)
        array[np.isnan(array)] = EMPTY
        if (array != np.trunc(array)).any():
            raise ValueError("a row must be a whole number")
    elif array.dtype.kind not in "iu":
        raise TypeError(f"expected boards of integers, found {array.dtype}")
    if not np.can_cast(array.dtype, np.int32):
        # A number too large for any board must stay too large, and not wrap around to a row.
        limits = np.iinfo(np.int32)
        array = array.clip(0 if array.dtype.kind == "u" else limits.min, limits.max)
    return np.ascontiguousarray(array, dtype=np.int32)
