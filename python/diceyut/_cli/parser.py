"""The commands and their options."""

import argparse
from typing import NoReturn

from .._native import VERSION
from .._show.text import printable
from .check import add_check_options

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}
# A longer count may not fit in the 64 bits that `islice` takes.
_MAX_COUNT_DIGITS = 18


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Exit with `message` escaped, since argparse includes some arguments verbatim."""
        super().error(printable(message))


def build_parser() -> argparse.ArgumentParser:
    # Abbreviations are off, since adding an option could make one ambiguous.
    parser = _Parser(
        prog="diceyut",
        description=(
            "Solve Dice Yut (Baekjoon 17825) exactly. With no command, read one game's rolls "
            "from standard input and print its best score, as a judge's submission does."
        ),
        epilog="example: echo 1 2 3 4 1 2 3 4 1 2 | diceyut",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"diceyut {VERSION}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    solve = command("solve", "show the best line of one game, move by move")
    _add_solve_options(solve)
    _add_rule_options(solve)

    score = command("score", "print the best score of each game in a text, CSV or TSV file")
    _add_score_options(score)
    _add_output_options(score)
    _add_rule_options(score)

    check = command("check", "find a game that breaks a solution, and name its mistake")
    add_check_options(check)
    _add_rejected_rule_options(check)
    return parser


def _add_solve_options(solve: argparse.ArgumentParser) -> None:
    solve.add_argument("rolls", nargs="+", metavar="ROLLS", help="such as 1 2 3, 1,2,3 or 123")
    solve.add_argument("--json", action="store_true", help="print JSON instead of a table")
    solve.add_argument("--svg", metavar="FILE", help="also write a picture of the game")


def _add_score_options(score: argparse.ArgumentParser) -> None:
    score.add_argument(
        "file", nargs="?", metavar="FILE", help="one game per line (default: standard input)"
    )
    score.add_argument(
        "--columns",
        default="",
        metavar="COLUMNS",
        help=(
            "the columns that hold the dice: names, positions from 1, or ranges, such as r1,r2,r3"
            " or r1..r10 or 2-11"
        ),
    )
    score.add_argument(
        "--delimiter",
        type=_delimiter,
        metavar="CHARACTER",
        help="what separates cells: one character, tab or space (default: detected from the file)",
    )
    score.add_argument(
        "--skip-lines",
        type=_line_count,
        metavar="N",
        help="the lines above the games, any header included (default: detected from the file)",
    )
    score.add_argument(
        "--encoding",
        help="the file's encoding, such as cp949 (default: UTF-8, or what its BOM says)",
    )
    score.add_argument(
        "--errors",
        choices=("raise", "coerce"),
        default="raise",
        help=(
            "stop at a bad line (raise, the default), or report it and print a blank for it"
            " (coerce)"
        ),
    )
    score.add_argument(
        "--turns", type=_turn_count, metavar="N", help="treat a game of another length as bad"
    )


def _add_output_options(score: argparse.ArgumentParser) -> None:
    score.add_argument("--order", action="store_true", help="add the best line as a column")
    form = score.add_mutually_exclusive_group()
    form.add_argument(
        "--append", action="store_true", help="print the file's rows with a score column added"
    )
    form.add_argument("--json", action="store_true", help="print one JSON object per game")


def _add_rule_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--board", metavar="FILE", help="a board file (default: the classic board)"
    )
    command.add_argument(
        "--pieces", type=int, default=4, metavar="N", help="the number of pieces (default: 4)"
    )
    command.add_argument(
        "--faces", type=int, default=5, metavar="N", help="the faces of the die (default: 5)"
    )


def _add_rejected_rule_options(check: argparse.ArgumentParser) -> None:
    """Add the rule options as hidden ones, whose error explains why `check` does not take them."""
    for option in "--board", "--pieces", "--faces":
        check.add_argument(option, type=_reject_variant, help=argparse.SUPPRESS)


def _reject_variant(_value: str) -> NoReturn:
    raise argparse.ArgumentTypeError(
        "the checker supports only the classic puzzle, with four pieces and ten rolls of 1 to 5;"
        " leave this option out, or get a variant's answers from diceyut score"
    )


def _delimiter(text: str) -> str:
    delimiter = _DELIMITER_NAMES.get(text.lower(), text)
    # An undecodable byte in an argument arrives as a lone surrogate.
    is_character = len(delimiter) == 1 and not "\ud800" <= delimiter <= "\udfff"
    if not is_character or delimiter.isalnum() or delimiter in '"\r\n':
        raise argparse.ArgumentTypeError(
            f'{text!r} cannot separate cells; give tab, space, or one character such as ";"'
        )
    return delimiter


def _line_count(text: str) -> int:
    if not text.isdecimal() or len(text) > _MAX_COUNT_DIGITS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a line count; give 0, 1, 2 and so on")
    return int(text)


def _turn_count(text: str) -> int:
    if not text.isdecimal() or len(text) > _MAX_COUNT_DIGITS or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a turn count; give 1, 2, 3 and so on")
    return int(text)
