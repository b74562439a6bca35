"""The commands and their options."""

import argparse

from .._native import VERSION


def build_parser() -> argparse.ArgumentParser:
    # Abbreviations are off, as a new option would break them.
    parser = argparse.ArgumentParser(
        prog="diceyut",
        description="Solve Dice Yut (Baekjoon 17825) exactly. With no command, read one game's rolls "
        "from standard input and print its best score, as a judge's submission does.",
        epilog="example: echo 1 2 3 4 1 2 3 4 1 2 | diceyut",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"diceyut {VERSION}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, purpose: str, usage: str | None = None) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, usage=usage, allow_abbrev=False)

    solve = command("solve", "show the best line of one game, move by move")
    solve.add_argument("rolls", nargs="+", metavar="ROLLS", help="such as 1 2 3, 1,2,3 or 123")
    solve.add_argument("--json", action="store_true", help="print JSON instead of a table")
    solve.add_argument("--svg", metavar="FILE", help="also write a picture of the game")

    score = command("score", "print the best score of each game in a text, CSV or TSV file")
    score.add_argument("file", nargs="?", metavar="FILE", help="one game a line (default: standard input)")
    score.add_argument(
        "--columns",
        nargs="+",
        metavar="COLUMNS",
        help="the columns that hold the dice: names, positions from 1, or ranges, such as r1,r2,r3 or r1..r10 or 2-11",
    )
    score.add_argument("--encoding", help="the file's encoding, such as cp949 (default: UTF-8, or what its BOM says)")

    for solving in solve, score:
        solving.add_argument("--board", metavar="FILE", help="a board file (default: the classic board)")
        solving.add_argument("--pieces", type=int, default=4, metavar="N", help="the number of pieces (default: 4)")
        solving.add_argument("--faces", type=int, default=5, metavar="N", help="the faces of the die (default: 5)")

    check = command(
        "check", "find a game that breaks a solution, and name its mistake", "%(prog)s [options] -- COMMAND..."
    )
    check.add_argument("program", nargs="*", metavar="COMMAND", help="reads ten rolls and prints one number")
    check.add_argument("--random", type=int, default=0, metavar="N", help="add N random games")
    check.add_argument("--seed", type=int, default=0, metavar="S", help="the seed of those games (default: 0)")
    check.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for each game (default: 10)")
    check.add_argument("--json", action="store_true", help="print the report as JSON")
    check.add_argument("--export", metavar="DIR", help="write the games as numbered .in and .out files")
    return parser
