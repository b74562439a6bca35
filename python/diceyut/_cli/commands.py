"""Dispatch to the commands, and `diceyut solve`."""

import argparse
import json
from pathlib import Path

from .._native import Board
from .._show.text import MOVE_FIELDS, move_rows
from .._solver import Solver
from .check import run_check
from .parser import build_parser


def dispatch(arguments: list[str]) -> int:
    # Everything after "check ... --" is the command to check, including any further "--".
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
        # Imported late, so that the other commands start sooner.
        from .score import run_score

        run_score(options, _solver(options))
    else:
        parser.print_help()
    return 0


def _solver(options: argparse.Namespace) -> Solver:
    board = None if options.board is None else Board.load(options.board)
    return Solver(board, pieces=options.pieces, faces=options.faces)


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
