"""What each command does."""

import argparse
import json
import os
import sys
from pathlib import Path

from .._native import Board, DiceError, LimitError, read_rolls
from .._show.text import MOVE_FIELDS, move_rows
from .._solver import CLASSIC, Solver
from .check import run_check
from .parser import build_parser
from .streams import open_text

# With no command, the input is read whole, and must be shorter than this.
_INPUT_LIMIT = 1 << 20
# With so many faces, any digit but 0 is a roll.
_FACES_FOR_ANY_DIGIT = 9


def dispatch(arguments: list[str]) -> int:
    # Whatever follows "check ... --" is the program's own, another "--" included.
    program = []
    if arguments[:1] == ["check"] and "--" in arguments:
        split = arguments.index("--")
        program = arguments[split + 1 :]
        arguments = arguments[:split]

    parser = build_parser()
    options = parser.parse_args(arguments)
    if options.command == "check":
        return run_check(options, program)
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


def _judge() -> None:
    """Answer as a submission to the judge does."""
    text = open_text(None).read(_INPUT_LIMIT)
    hint = "to score one game a line, use: diceyut score"
    games = [line for line in text.splitlines() if _has_several_rolls(line)]
    if len(games) > 1:
        raise DiceError(
            f"standard input has {len(games):,} lines of several rolls, but with no command"
            f" diceyut reads one game; {hint}"
        )
    if len(text) == _INPUT_LIMIT:
        raise LimitError(
            f"standard input is longer than one game's limit of {_INPUT_LIMIT - 1:,} characters;"
            f" {hint}"
        )
    print(CLASSIC.best_score(text))


def _has_several_rolls(line: str) -> bool:
    try:
        return len(read_rolls(line, _FACES_FOR_ANY_DIGIT)) > 1
    except ValueError:
        # The line has a bad roll, so count its words instead.
        return len(line.replace(",", " ").split()) > 1


def _solve(options: argparse.Namespace) -> None:
    game = _solver(options).solve(" ".join(options.rolls))
    if options.svg is not None:
        Path(options.svg).write_text(game.svg(), encoding="utf-8", newline="\n")
    if options.json:
        moves = [dict(zip(MOVE_FIELDS, row, strict=True)) for row in move_rows(game)]
        result = {"dice": game.dice, "score": game.score, "order": game.order, "moves": moves}
        print(json.dumps(result))
    else:
        print(game)


def _score(options: argparse.Namespace) -> None:
    # These load much that the other commands do not need.
    from .layout import FileOptions
    from .score import score_file

    file = options.file
    columns = options.columns or []
    # In "--columns r1,r2 games.csv", the option swallows the file.
    if file is None and _ends_with_a_file(columns):
        file = columns.pop()
    file_options = FileOptions(columns, options.delimiter, options.skip_lines)
    solver = _solver(options)
    is_strict = options.errors == "raise"
    has_room_for_bar = sys.stderr.isatty() and not sys.stdout.isatty()
    # None shows a bar if the run turns out to be slow.
    progress = None if has_room_for_bar else False
    with open_text(file, options.encoding) as text:
        score_file(solver, text, file_options, is_strict, progress)


def _ends_with_a_file(columns: list[str]) -> bool:
    if len(columns) <= 1:
        return False
    *others, last = columns
    if last == "-" or os.path.isfile(last):
        return True
    # The suffix tells a misspelt file from a column, so that standard input is not awaited.
    return _has_file_suffix(last) and not any(map(_has_file_suffix, others))


def _has_file_suffix(argument: str) -> bool:
    return argument.lower().endswith((".csv", ".tsv", ".txt"))
