"""`diceyut check`."""

import argparse
import contextlib
import json
import os
import signal
import sys
from pathlib import Path

from .._show.text import counted, spaced
from .._solver import CLASSIC

CHECK_FAILED = 1


def add_check_options(check: argparse.ArgumentParser) -> None:
    check.usage = "%(prog)s [options] -- COMMAND..."
    check.add_argument("program", nargs="*", metavar="COMMAND", help="reads ten rolls and prints one number")
    check.add_argument("--random", type=int, default=0, metavar="N", help="add N random games")
    check.add_argument("--seed", type=int, default=0, metavar="S", help="the seed of those games (default: 0)")
    check.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for each game (default: 10)")
    check.add_argument("--json", action="store_true", help="print the report as JSON")
    check.add_argument("--export", metavar="DIR", help="write the games as numbered .in and .out files")


def run_check(options: argparse.Namespace, program: list[str]) -> int:
    from .._check import check
    from .._check.runners import CANNOT_START

    if options.export is not None:
        _export(Path(options.export), options.random, options.seed)
        if not program:
            return 0
    if not program:
        raise ValueError("there is no program to check; name it after --, as in: diceyut check -- python sol.py")
    # The programs have sessions of their own, so a signal to this one must be passed on as Ctrl-C is.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    report = check(
        program,
        random=options.random,
        seed=options.seed,
        timeout=options.timeout,
        progress=None if sys.stderr.isatty() else False,
    )
    if options.json:
        failures = [failure._asdict() for failure in report.failures]
        facts = {"ok": report.ok, "games_run": report.games_run, "mistakes": report.mistakes, "failures": failures}
        _print_verdict(json.dumps(facts))
    if len(report.failures) == report.games_run and str(report.failures[0].got).startswith(CANNOT_START):
        raise ValueError(f"the program {report.failures[0].got}")
    if not options.json:
        _print_verdict(str(report))
    return 0 if report.ok else CHECK_FAILED


def _print_verdict(text: str) -> None:
    """The exit status must tell of a failed check even if nobody reads this."""
    with contextlib.suppress(BrokenPipeError):
        print(text)


def _export(folder: Path, random: int, seed: int) -> None:
    from .._check.checker import choose_games

    games = choose_games(random, seed)
    digits = max(3, len(str(len(games))))
    files = {}
    for number, dice in enumerate(games, 1):
        files[folder / f"{number:0{digits}}.in"] = spaced(dice)
        files[folder / f"{number:0{digits}}.out"] = str(CLASSIC.best_score(dice))
    if taken := next(filter(os.path.lexists, files), None):
        raise ValueError(f"{taken} already exists, so nothing was written; export to a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, line in files.items():
        with path.open("x", newline="\n") as file:
            file.write(line + "\n")
    print(f"diceyut: wrote {counted(len(games), 'game')} to {folder}", file=sys.stderr)
