"""`check`: test somebody's solution. Imports run one way: checker → diagnosis and runners → mistakes → variants."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from .report import Report

if TYPE_CHECKING:
    import os

__all__ = ["Report", "check"]


def check(
    solution: Callable[[list[int]], object] | Sequence[str | os.PathLike[str]],
    *,
    random: int = 0,
    seed: int = 0,
    timeout: float = 10,
    progress: bool | None = None,
) -> Report:
    """Test a solution of the classic puzzle on games chosen to expose mistakes, and name the mistake if one fits.

    A function gets a list of ten ints and returns the best score; it runs in this thread, with no time-out.
    A command is a list of words, such as ["python", "sol.py"]. It is run once a game, without a shell, with the
    rolls on standard input, and has `timeout` seconds. `random` adds that many games, drawn from `seed`.

    >>> check(best_score).ok
    True
    """
    from .checker import run_check

    return run_check(solution, random, seed, timeout, progress)
