"""`check`: test somebody's solution. Imports run one way:

many → checker → diagnosis → challenges, hints, leads and example → suspects and differences
leads → relaxations and needs → variants
suspects → mistakes and slips → variants → places
checker → trial → plan and runners → pool → sources → languages → compilers → processes
processes → process_trees

Any of them may use clock, games, quoting and report.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence

from .report import Report, Reports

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
    time-out. A source file in C, C++, Java, Python or JavaScript is compiled, and runs alone in an
    empty folder. A command is a list of words, such as ["pypy3", "sol.py"], and runs in this
    folder. Either is run once per game, without a shell, with the rolls on standard input, and has
    `timeout` seconds. `random` adds that many games, drawn from `seed`, and `games` is the most to
    run.

    >>> check(best_score).ok
    True
    """
    from .checker import check_command, check_file, check_function
    from .plan import Plan, command_words, file_name

    plan = Plan.of(games, random, seed, timeout, progress)
    if callable(solution):
        report = check_function(solution, plan)
    elif isinstance(solution, str | os.PathLike):
        report = check_file(file_name(solution), plan)
    else:
        report = check_command(command_words(solution), plan)
    if report._facts.is_interrupted:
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
) -> Reports:
    """Check each of several files, or each program directly in a folder, with `check`'s options.

    The result is a dict from path to report, sorted by path, which shows as a table. The report of
    a file that could not be run is false, and prints why. A path that does not exist raises
    FileNotFoundError before anything runs.
    """
    from .many import check_files
    from .plan import Plan

    plan = Plan.of(games, random, seed, timeout, progress)
    reports = check_files(sources, plan)
    if reports._is_interrupted:
        raise KeyboardInterrupt(repr(reports))
    return reports
