"""`diceyut check`. The checker is imported late, so that other commands start sooner."""

import argparse
import json
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .._show.text import counted, spaced
from .._solver import CLASSIC
from .streams import is_closed_pipe

if TYPE_CHECKING:
    from .._check.plan import Plan
    from .._check.report import Report

CHECK_FAILED = 1
_MOST_NAMED = 5
# Exported files are numbered from 001, and with more digits if need be.
_LEAST_DIGITS = 3


def add_check_options(check: argparse.ArgumentParser) -> None:
    check.usage = "%(prog)s [options] FILE...\n       %(prog)s [options] -- COMMAND..."
    check.add_argument(
        "program",
        nargs="*",
        metavar="FILE",
        help=(
            "source files in C, C++, Java, Python or JavaScript, or a folder of them; or any"
            " command that reads ten rolls and prints one number"
        ),
    )
    check.add_argument(
        "--games", type=int, metavar="N", help="run at most N games; 16 expose every known mistake"
    )
    check.add_argument("--random", type=int, default=0, metavar="N", help="add N random games")
    check.add_argument(
        "--seed", type=int, default=0, metavar="S", help="the seed of those games (default: 0)"
    )
    check.add_argument(
        "--timeout", type=float, default=10, metavar="SECONDS", help="for each game (default: 10)"
    )
    check.add_argument("--json", action="store_true", help="print the report as JSON")
    check.add_argument(
        "--export", metavar="DIR", help="write the games as numbered .in and .out files"
    )


def run_check(options: argparse.Namespace, command: list[str]) -> int:
    """`command` is what follows "--"."""
    from .._check.plan import Plan

    progress = None if sys.stderr.isatty() else False
    plan = Plan.of(options.games, options.random, options.seed, options.timeout, progress)
    words = options.program + command
    if options.export is not None:
        _export(Path(options.export), plan.games)
        if not words:
            return 0
    if not words:
        raise ValueError(
            "there is no program to check; name its source file, as in: diceyut check sol.cpp"
        )
    _take_signals_for_ctrl_c()
    if not command and _are_many_files(words):
        return _check_many(words, plan, options)
    return _check_one(words, plan, options)


def _take_signals_for_ctrl_c() -> None:
    """The programs have process groups of their own, so they end only if we live to end them."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _are_many_files(words: list[str]) -> bool:
    """As opposed to one program and its arguments."""
    from .._check.sources import is_source

    first, *others = words
    if os.path.isdir(first):
        # A folder named python does not change what "python sol.py" means.
        is_a_command = bool(others) and shutil.which(first) is not None
        return not is_a_command
    return is_source(first) and any(is_source(word) or _means_a_folder(word) for word in others)


def _means_a_folder(word: str) -> bool:
    """A misspelt class/ is an error, and no argument."""
    return os.path.isdir(word) or word.endswith(("/", os.sep))


def _check_many(paths: list[str], plan: "Plan", options: argparse.Namespace) -> int:
    from .._check.many import check_files, find_sources, is_interrupted, left_out, overview

    files = find_sources(paths)
    _note_left_out(left_out(paths, files))
    reports = check_files(files, plan)
    if options.json:
        by_path = {str(file): report._as_json() for file, report in reports.items()}
        _print_verdict(json.dumps(by_path))
    else:
        _print_verdict(overview(reports))
    if is_interrupted(reports):
        raise KeyboardInterrupt
    return 0 if all(reports.values()) else CHECK_FAILED


def _note_left_out(paths: list[Path]) -> None:
    from .._check.quoting import quoted
    from .._check.sources import LANGUAGES

    if not paths:
        return
    names = ", ".join(quoted(str(path)) for path in paths[:_MOST_NAMED])
    if len(paths) > _MOST_NAMED:
        names += f" and {len(paths) - _MOST_NAMED:,} more"
    print(f"diceyut: left out, as not source files in {LANGUAGES}: {names}", file=sys.stderr)


def _check_one(words: list[str], plan: "Plan", options: argparse.Namespace) -> int:
    from .._check.checker import check_command

    _note_unchecked_files(words)
    report = check_command(words, plan)
    if options.json:
        _print_verdict(json.dumps(report._as_json()))
    if _never_started(report):
        raise ValueError(f"the program {report.failures[0].got}")
    if not options.json:
        _print_verdict(str(report))
    if report._is_interrupted:
        raise KeyboardInterrupt
    return 0 if report.ok else CHECK_FAILED


def _never_started(report: "Report") -> bool:
    from .._check.report import Kind, trouble_kind

    unstarted = [failure for failure in report.failures if trouble_kind(failure) is Kind.NO_START]
    return bool(unstarted) and len(unstarted) == report.games_run


def _note_unchecked_files(words: list[str]) -> None:
    from .._check.quoting import quoted

    first, *others = words
    if others and _look_like_a_pattern(words):
        print(
            f"diceyut: only {quoted(first)} is checked, with {counted(len(others), 'file')} as its"
            " arguments; to check each source file, name the folder",
            file=sys.stderr,
        )


def _look_like_a_pattern(words: list[str]) -> bool:
    """Whether a shell may have made these of class/* or of class/*/a.out."""
    folders = {os.path.dirname(word) for word in words}
    names = {os.path.basename(word) for word in words}
    are_alike = len(folders) == 1 or len(names) == 1
    return are_alike and os.path.isfile(words[0]) and all(map(os.path.exists, words))


def _print_verdict(text: str) -> None:
    """The exit status must tell of a failed check even if nobody reads this."""
    try:
        print(text)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def _export(folder: Path, games: list[tuple[int, ...]]) -> None:
    from .._check.quoting import quoted

    digits = max(_LEAST_DIGITS, len(str(len(games))))
    files = {}
    for number, dice in enumerate(games, 1):
        files[folder / f"{number:0{digits}}.in"] = spaced(dice)
        files[folder / f"{number:0{digits}}.out"] = str(CLASSIC.best_score(dice))
    for path in files:
        if os.path.lexists(path):
            raise ValueError(
                f"{quoted(str(path))} already exists, so nothing was written; export to a new"
                " folder"
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, line in files.items():
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(line + "\n")
    print(f"diceyut: wrote {counted(len(games), 'game')} to {quoted(str(folder))}", file=sys.stderr)
