"""Reading and writing boards as people and programs do."""

from __future__ import annotations

import pathlib
from typing import TYPE_CHECKING, overload

from . import _native
from ._boards import Array, Boards, Path, Reading, as_boards, as_input

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FORM_OF_SUFFIX = {".jsonl": "json"} | {
    f".{form}": form for form in ("csv", "json", "npy", "fen", "svg", "opb", "cnf", "dzn", "param")
}


def read(source: Boards, **reading: Unpack[Reading]) -> Array:
    r"""The boards of a file, a folder, or some text or bytes, one to a row.

    Any notation that the commands read will do. Of a record with a puzzle and an answer, it gives
    the answer, unless `field` names another member. Boards that an array cannot hold, such as those
    with blocked squares, are an error: give their file itself to `complete` or `grade`.

    >>> read("Solution 1: [2, 4, 1, 3]\nSolution 2: [3, 1, 4, 2]")
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=int8)
    """
    given, is_one = as_input(source)
    if is_one and isinstance(source, str):
        given = source.encode()
    return as_boards(_native.read(given, {**reading}), is_one=False)


@overload
def write(boards: Boards, path: None = None, *, form: str | None = None, base: int = 0) -> str: ...
@overload
def write(boards: Boards, path: Path, *, form: str | None = None, base: int = 0) -> None: ...
def write(
    boards: Boards, path: Path | None = None, *, form: str | None = None, base: int = 0
) -> str | None:
    """Writes boards to a file, or without a path returns their text.

    The forms are those of `--to`, such as `rows`, `grid`, `csv`, `json`, `npy` and `svg`. The
    default follows the file's suffix, and is otherwise `rows`. `base` is the number of the first
    row. A row of `IMPOSSIBLE` or `UNKNOWN` is written as `complete` prints it.

    >>> print(write([1, 3, -1, 2], form="grid"), end="")
    . . . .
    Q . . .
    . . . Q
    . Q . .
    """
    source, _ = as_input(boards)
    if path is None:
        if form == "npy":
            raise ValueError("npy is binary; give a path")
        return _native.write(source, form or "rows", base, {}).decode()
    file = pathlib.Path(path)
    form = form or _FORM_OF_SUFFIX.get(file.suffix.lower(), "rows")
    file.write_bytes(_native.write(source, form, base, {}))
    return None
