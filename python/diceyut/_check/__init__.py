"""`check` and `check_all`, which test solutions of the classic puzzle.

Imports run one way:

many → checker → diagnosis → confirmation, example, hints and leads
confirmation → distinguishing → hypotheses and differences
leads → relaxations and needs → example → hypotheses
hypotheses → mistakes and board_edits → variants → places
checker → trial → plan and runners → pool → sources → languages → compilers → processes
processes → process_trees

Any of them may use clock, games, quoting, report and wording.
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
    """Test a solution of the classic puzzle, and report the cause of its wrong answers if one fits.

    `solution` is one of these:

    - A function from a list of ten ints to the best score. It runs in this thread, with no
      time-out.
    - The path of a source file in C, C++, Java, Python or JavaScript, which is compiled and runs in
      an empty folder; or the path of a program.
    - A command as a list of words, such as ["pypy3", "sol.py"], which runs in the current folder.

    A file or a command is run once per game, without a shell and with the rolls on standard input,
    for at most `timeout` seconds. The games are chosen to expose mistakes. `random` adds that
    number of random games, drawn from `seed`, and `games` limits the total.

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

    Returns a dict from path to report, sorted by path, which displays as a table. If a file cannot
    be run, its report is false and gives the reason. Raises FileNotFoundError, before anything
    runs, if a path does not exist.
    """
    from .many import check_files
    from .plan import Plan

    plan = Plan.of(games, random, seed, timeout, progress)
    reports = check_files(sources, plan)
    if reports._is_interrupted:
        raise KeyboardInterrupt(repr(reports))
    return reports
