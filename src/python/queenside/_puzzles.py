"""Random presets and puzzles."""

from __future__ import annotations

import secrets
import warnings
from typing import Any

from . import _native
from ._boards import Array, Boards, Puzzles, as_boards, as_input, narrowed


class ShortageWarning(UserWarning):
    """`puzzles` found fewer boards than it was asked for."""


def puzzles(
    n: int,
    boards: int = 1,
    *,
    queens: int | None = None,
    solvable: bool = False,
    completions: int | None = None,
    minimal: bool = False,
    distinct: bool = False,
    blocks: int | None = None,
    diagonals: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Puzzles:
    """Random boards of `n` whose queens do not attack: those of `queenside preset`.

    When no more can be found, it gives those that there were, with a `ShortageWarning`.

    Args:
        n: The size of the board.
        boards: The number of boards.
        queens: The queens on each. The default is n // 2; 0 with blocks or diagonals; and more on
            a large board with `completions`.
        solvable: Each board is part of a random solution.
        completions: Each has exactly so many: 1 is a proper puzzle, and 0 is impossible.
        minimal: No queen can be taken away and leave that so. By itself it means one completion.
        distinct: No two boards are equal, or rotations or reflections of each other.
        blocks: So many random squares are blocked.
        diagonals: So many random diagonals are excluded.
        seed: The same seed gives the same boards. The default is drawn, and kept in the result.
        threads: The threads to work on, which change no board.

    >>> found = puzzles(8, 2, minimal=True, seed=1)
    >>> found.presets
    array([[ 3, -1, -1, -1,  1,  6, -1, -1],
           [-1, -1, -1,  5, -1,  1,  6, -1]], dtype=int8)
    >>> found.solutions[0].tolist(), int(found.difficulty[0])
    ([3, 0, 4, 7, 1, 6, 2, 5], 4)
    """
    seed = secrets.randbits(32) if seed is None else seed
    kind = {
        "n": n,
        "queens": queens,
        "solvable": bool(solvable),
        "completions": completions,
        "minimal": bool(minimal),
        "distinct": bool(distinct),
        "blocks": blocks,
        "diagonals": diagonals,
    }
    drawn = _native.puzzles(kind, boards, seed, {"threads": threads})
    presets, solutions, ratings, squares, lines, shortage = drawn
    if shortage is not None:
        message = f"found {len(presets)} of {boards} such boards: {shortage}"
        warnings.warn(message, ShortageWarning, stacklevel=2)
    is_rated = minimal or completions is not None
    return Puzzles(
        presets=narrowed(presets, n),
        solutions=narrowed(solutions, n) if is_rated else None,
        difficulty=ratings if is_rated else None,
        blocks=narrowed(squares.reshape(-1, blocks, 2), n) if blocks else None,
        diags=narrowed(lines.reshape(-1, diagonals, 2), 2 * n - 1) if diagonals else None,
        seed=seed,
    )


def difficulty(presets: Boards, *, threads: int | None = None) -> Any:
    """The guesses that a plain solver makes: an `int` for one preset, an int64 array for a batch.

    The solver fills any column or row that has one open square, and otherwise tries each square of
    the line with fewest, until it has every completion. All eight images of a preset get the mean
    of their guesses. N is at most 1,000, and at most 64 columns are empty.

    >>> difficulty("1 _ _ _"), difficulty("_ _ _ _")
    (0, 8)
    """
    source, is_one = as_input(presets)
    ratings = _native.difficulty(source, {"threads": threads})
    return int(ratings[0]) if is_one else ratings


def canonical(boards: Boards) -> Array:
    """The least image of each board under the eight rotations and reflections.

    Two boards are images of each other if theirs are equal.

    >>> canonical([[2, 0, 3, 1], [-1, -1, -1, 2]])
    array([[ 1,  3,  0,  2],
           [ 1, -1, -1, -1]], dtype=int8)
    """
    source, is_one = as_input(boards)
    return as_boards(_native.canonical(source, {}), is_one)
