"""`check`: test somebody's solution. Imports run one way:

checker → diagnosis → example → suspects → mistakes and slips → variants and report
checker → runners and sources → processes and quoting
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from .report import Report

if TYPE_CHECKING:
    import os

__all__ = ["Report", "check"]


def check(
    solution: Callable[[list[int]], object]
    | str
    | os.PathLike[str]
    | Sequence[str | os.PathLike[str]],
    *,
    games: int | None = None,
    random: int = 0,
    seed: int = 0,
    timeout: float = 10,
    progress: bool | None = None,
) -> Report:
    """Test a solution of the classic puzzle on games chosen to expose mistakes, and name the cause
    if one fits.

    A function gets a list of ten ints and returns the best score; it runs in this thread, with no
    time-out. A source file in C, C++, Java or Python is compiled first. A command is a list of
    words, such as ["node", "sol.js"]. Either is run once a game, without a shell, with the rolls on
    standard input, and has `timeout` seconds. `random` adds that many games, drawn from `seed`, and
    `games` is the most to run.

    >>> check(best_score).ok
    True
    """
    from .checker import run_check

    report = run_check(solution, random, seed, games, timeout, progress)
    if report._facts.is_interrupted:
        raise KeyboardInterrupt(str(report))
    return report
