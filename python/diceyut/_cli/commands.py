"""What each command does."""

import argparse
import contextlib
import json
import os
import signal
import sys
from pathlib import Path

from .._native import Board, DiceError, LimitError, read_rolls
from .._solver import CLASSIC, Solver
from .._text import MOVE_FIELDS, counted, move_rows, spaced
from .parser import build_parser
from .streams import open_text

CHECK_FAILED = 1
_LONGEST_GAME_TEXT = 1 << 20


def dispatch(arguments: list[str]) -> int:
    parser = build_parser()
    # Whatever follows "check ... --" is the program's own, another "--" included.
    split = arguments.index("--") if arguments[:1] == ["check"] and "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    if options.command == "check":
        return _check(options, options.program + arguments[split + 1 :])
    if options.command == "solve":
        _solve(options)
    elif options.command == "score":
        _score(options)
    elif sys.stdin and sys.stdin.isatty():
        parser.print_help()
    else:
        _judge()
    return 0


def _solver(options: argparse.Namespace) -> Solver:
    board = None if options.board is None else Board.load(options.board)
    return Solver(board, pieces=options.pieces, faces=options.faces)


def _progress() -> bool | None:
    return None if sys.stderr.isatty() else False


def _judge() -> None:
    text = open_text(None).read(_LONGEST_GAME_TEXT)
    many = "to score one game a line, use: diceyut score"
    games = [line for line in text.splitlines() if _has_several_rolls(line)]
    if len(games) > 1:
        raise DiceError(
            f"standard input has {len(games):,} lines of several rolls, but this form reads one game; {many}"
        )
    if len(text) == _LONGEST_GAME_TEXT:
        raise LimitError(f"standard input is longer than one game's limit of 1 MB; {many}")
    print(CLASSIC.best_score(text))


def _has_several_rolls(line: str) -> bool:
    try:
        return len(read_rolls(line, 9)) > 1
    except ValueError:
        return len(line.replace(",", " ").split()) > 1


def _solve(options: argparse.Namespace) -> None:
    game = _solver(options).solve(" ".join(options.rolls))
    if options.svg is not None:
        Path(options.svg).write_text(game.svg(), encoding="utf-8")
    if options.json:
        moves = [dict(zip(MOVE_FIELDS, row, strict=True)) for row in move_rows(game)]
        print(json.dumps({"dice": game.dice, "score": game.score, "order": game.order, "moves": moves}))
    else:
        print(game)


def _score(options: argparse.Namespace) -> None:
    from .score import score_file

    file, columns = options.file, options.columns
    # In "--columns r1,r2 games.csv", the option swallows the file.
    if file is None and columns and len(columns) > 1 and (columns[-1] == "-" or os.path.isfile(columns[-1])):
        *columns, file = columns
    solver = _solver(options)
    with open_text(file, options.encoding) as text:
        score_file(solver, text, columns, False if sys.stdout.isatty() else _progress())


def _check(options: argparse.Namespace, program: list[str]) -> int:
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
    report = check(program, random=options.random, seed=options.seed, timeout=options.timeout, progress=_progress())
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
