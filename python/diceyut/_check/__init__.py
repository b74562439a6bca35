"""`check`: test somebody's solution. Imports run one way:

many → checker → diagnosis → challenges, hints and example → suspects and differences
suspects → mistakes and slips → variants → places
checker → trial → plan and runners → sources → compilers → processes → process_trees

Any of them may use games, quoting and report.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from .report import Report

if TYPE_CHECKING:
    import os
    from pathlib import Path

__all__ = ["Report", "check", "check_all"]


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
    time-out. A source file in C, C++, Java, Python or JavaScript is compiled first. A command is a
    list of words, such as ["pypy3", "sol.py"]. Either is run once a game, without a shell, with the
    rolls on standard input, and has `timeout` seconds. `random` adds that many games, drawn from
    `seed`, and `games` is the most to run.

    >>> check(best_score).ok
    True
    """
    from .checker import check_command, check_function
    from .plan import Plan, command_words

    plan = Plan.of(games, random, seed, timeout, progress)
    if callable(solution):
        report = check_function(solution, plan)
    else:
        report = check_command(command_words(solution), plan)
    if report._is_interrupted:
        raise KeyboardInterrupt(str(report))
    return report


def check_all(
    sources: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    games: int | None = None,
    random: int = 0,
    seed: int = 0,
    timeout: float = 10,
    progress: bool | None = None,
) -> dict[Path, Report]:
    """Check each of several source files, or each one directly in a folder, with `check`'s options.

    The reports are sorted by path. That of a file that does not compile is false, and prints the
    compiler's message. A path that does not exist raises FileNotFoundError before anything runs.
    """
    from .many import check_files, find_sources, is_interrupted, overview
    from .plan import Plan

    plan = Plan.of(games, random, seed, timeout, progress)
    reports = check_files(find_sources(sources), plan)
    if is_interrupted(reports):
        raise KeyboardInterrupt(overview(reports))
    return reports
