"""`diceyut check`. The checker is imported late, so that other commands start sooner."""

import argparse
import json
import os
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
# Exported files are numbered from 001, and with more digits if need be.
_MIN_DIGITS = 3


def add_check_options(check: argparse.ArgumentParser) -> None:
    check.usage = "%(prog)s [options] FILE...\n       %(prog)s [options] -- COMMAND..."
    check.add_argument(
        "program",
        nargs="*",
        metavar="FILE",
        help=(
            "source files in C, C++, Java, Python or JavaScript, programs, or folders of them;"
            " after --, any command that reads ten rolls and prints one number"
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
    """Run `diceyut check`, and return its exit status. `command` is what follows "--"."""
    from .._check.checker import check_command, check_file
    from .._check.plan import Plan

    progress = None if sys.stderr.isatty() else False
    plan = Plan.of(options.games, options.random, options.seed, options.timeout, progress)
    paths = options.program
    _require_files_or_a_command(paths, command)
    if options.export is not None:
        _export(Path(options.export), plan.games)
        if not paths and not command:
            return 0
    if not paths and not command:
        raise ValueError(
            "there is no program to check; name its source file, as in: diceyut check sol.cpp"
        )
    _treat_signals_as_ctrl_c()
    if command:
        return _print_report(check_command(command, plan), options)
    if len(paths) == 1 and not os.path.isdir(paths[0]):
        return _print_report(check_file(paths[0], plan), options)
    return _check_many(paths, plan, options)


def _require_files_or_a_command(paths: list[str], command: list[str]) -> None:
    from .._check.quoting import quoted

    how = "a command and its arguments all go after --, as in: diceyut check -- pypy3 sol.py"
    if paths and command:
        raise ValueError(f"{quoted(paths[0])} comes before --; {how}")
    for path in paths:
        if not os.path.exists(path):
            raise ValueError(f"{quoted(path)}: no such file or folder. Check the name; {how}")


def _treat_signals_as_ctrl_c() -> None:
    """Handle SIGTERM and SIGHUP as Ctrl-C: print the report so far, and remove temporary files."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _check_many(paths: list[str], plan: "Plan", options: argparse.Namespace) -> int:
    from .._check.many import check_files
    from .._check.report.text import left_out_note

    reports = check_files(paths, plan)
    if options.json:
        by_path = {str(file): report._as_json() for file, report in reports.items()}
        _print_result(json.dumps(by_path))
        if reports._left_out:
            print(f"diceyut: {left_out_note(reports._left_out)}", file=sys.stderr)
    else:
        _print_result(repr(reports))
    if reports._is_interrupted:
        raise KeyboardInterrupt
    return 0 if all(reports.values()) else CHECK_FAILED


def _print_report(report: "Report", options: argparse.Namespace) -> int:
    """Print the report, and return the exit status."""
    if options.json:
        _print_result(json.dumps(report._as_json()))
    if _never_started(report):
        raise ValueError(f"the program {report.failures[0].got}")
    if not options.json:
        _print_result(str(report))
    if report._facts.is_interrupted:
        raise KeyboardInterrupt
    return 0 if report.ok else CHECK_FAILED


def _never_started(report: "Report") -> bool:
    from .._check.report.data import Kind, trouble_kind

    unstarted = [failure for failure in report.failures if trouble_kind(failure) is Kind.NO_START]
    return bool(unstarted) and len(unstarted) == report.games_run


def _print_result(text: str) -> None:
    """Print `text`, ignoring a closed pipe so that the exit status still gives the result."""
    try:
        print(text)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def _export(folder: Path, games: list[tuple[int, ...]]) -> None:
    from .._check.quoting import quoted

    digits = max(_MIN_DIGITS, len(str(len(games))))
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
