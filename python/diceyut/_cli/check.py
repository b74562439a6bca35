"""`diceyut check`."""

import argparse
import json
import os
import signal
import sys
from pathlib import Path

from .._show.text import counted, spaced
from .._solver import CLASSIC
from .streams import is_closed_pipe

CHECK_FAILED = 1


def add_check_options(check: argparse.ArgumentParser) -> None:
    check.usage = "%(prog)s [options] FILE\n       %(prog)s [options] -- COMMAND..."
    check.add_argument(
        "program",
        nargs="*",
        metavar="FILE",
        help=(
            "a source file in C, C++, Java or Python, or any command that reads ten rolls and"
            " prints one number"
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


def run_check(options: argparse.Namespace, program: list[str]) -> int:
    from .._check import checker
    from .._check.report import Kind, Trouble

    if options.export is not None:
        _export(
            Path(options.export), checker.choose_games(options.random, options.seed, options.games)
        )
        if not program:
            return 0
    if not program:
        raise ValueError(
            "there is no program to check; name its source file, as in: diceyut check sol.cpp"
        )
    # The programs have sessions of their own, so a signal to this one must be passed on as Ctrl-C
    # is.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    progress = None if sys.stderr.isatty() else False
    report = checker.run_check(
        program, options.random, options.seed, options.games, options.timeout, progress
    )
    if options.json:
        _print_verdict(json.dumps(report._as_json()))
    troubles = [
        got
        for _, _, got in report.failures
        if isinstance(got, Trouble) and got.kind is Kind.NO_START
    ]
    if troubles and len(troubles) == report.games_run:
        raise ValueError(f"the program {troubles[0]}")
    if not options.json:
        _print_verdict(str(report))
    if report._facts.is_interrupted:
        raise KeyboardInterrupt
    return 0 if report.ok else CHECK_FAILED


def _print_verdict(text: str) -> None:
    """The exit status must tell of a failed check even if nobody reads this."""
    try:
        print(text)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def _export(folder: Path, games: list[tuple[int, ...]]) -> None:
    from .._check.quoting import quoted

    digits = max(3, len(str(len(games))))
    files = {}
    for number, dice in enumerate(games, 1):
        files[folder / f"{number:0{digits}}.in"] = spaced(dice)
        files[folder / f"{number:0{digits}}.out"] = str(CLASSIC.best_score(dice))
    if taken := next(filter(os.path.lexists, files), None):
        raise ValueError(
            f"{quoted(str(taken))} already exists, so nothing was written; export to a new folder"
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, line in files.items():
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(line + "\n")
    print(f"diceyut: wrote {counted(len(games), 'game')} to {quoted(str(folder))}", file=sys.stderr)
