"""Column names that show that a table is not just rolls in order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .._native import DiceError, shown
from .._show.text import printable

_ROW_ID = re.compile(
    r"""
    (?i:
        (.*[\W_])?id                       # id, game_id, Game ID
      | index | idx | no\.? | \#
      | level_\d+ | __index_level_\d+__    # an index, as pandas and PyArrow name it
      | unnamed:\ 0 |                      # an index in a CSV file, which has no name
    )
    | .*[a-z]I[dD]                         # gameId
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"(?P<prefix>.*?)(?P<number>[0-9]{1,9})(?P<suffix>\D*)", re.DOTALL)
_ORDINAL_ENDING = re.compile(r"^(st|nd|rd|th)")
# As in dice, dice2, or what pandas, DuckDB and Polars make of a repeated name.
_LIKE_DICE = re.compile(r"dice(_duplicated)?[\W_]*[0-9]*", re.IGNORECASE)
# What pandas makes of a first game that it took for the header: 4, 5, 4.1, 4.2 or a whole game in
# one name.
_REPEATED_ROLL = re.compile(r"[1-9]\.[0-9]+")
_WHOLE_GAME = re.compile(r"[\[(]?[1-9]([ ,;]*[1-9]){3,}[\])]?")
_LOG_HINT = "these columns look like a log with a row a turn; read that with diceyut.from_log"
_LOG_COLUMNS = {"game", "game_id", "turn", "roll"}
_LONGEST_NAME = 60
# Two names such as r1 and r2 are a pattern only in a table of at most so many columns. In a wider
# one, they may be alike by chance.
_WIDEST_TABLE_FOR_A_PAIR = 4


class _Stem(NamedTuple):
    """What stands before and after the number in a name."""

    prefix: str
    suffix: str


class _NumberedName(NamedTuple):
    number: int
    name: str
    stem: _Stem


def refuse_strays(labels: Sequence[object], hint: str) -> None:
    """Refuse a column whose name shows that it is no roll."""
    names = [_name(label) for label in labels]
    if names == [""]:
        # A lone column needs no name.
        return
    if _is_log(names):
        hint = f"{hint}; also, {_LOG_HINT}"
    elif "dice" in names and "error" in names:
        hint = "this looks like a result of from_log; pass its 'dice' column alone"
    _refuse_row_ids(labels, names, hint)
    _refuse_outside_pattern(labels, names, hint)
    _refuse_beside_dice(labels, names, hint)


def _refuse_row_ids(labels: Sequence[object], names: list[str], hint: str) -> None:
    for label, name in zip(labels, names, strict=True):
        if _ROW_ID.fullmatch(name):
            raise DiceError(f"column {shown(label)} names the rows and holds no dice; {hint}")


def _refuse_outside_pattern(labels: Sequence[object], names: list[str], hint: str) -> None:
    pattern = [column.name for column in _pattern(names)]
    if not pattern or _is_game(names):
        return
    members = set(pattern)
    for label, name in zip(labels, names, strict=True):
        if name not in members:
            raise DiceError(
                f"column {shown(label)} is outside the pattern {_listed(pattern)}; {hint}"
            )


def _refuse_beside_dice(labels: Sequence[object], names: list[str], hint: str) -> None:
    dice_names = [name for name in names if name.lower() == "dice"]
    if not dice_names:
        return
    for label, name in zip(labels, names, strict=True):
        if not _LIKE_DICE.fullmatch(name):
            raise DiceError(
                f"column {shown(label)} would be played as a roll, though the dice seem to be in"
                f" column {shown(dice_names[0])}; {hint}"
            )


def warning_about(labels: Sequence[object]) -> str | None:
    """A warning, if the names suggest that a game or a roll is lost or out of place."""
    names = [_name(label) for label in labels]
    if _is_log(names):
        return _LOG_HINT
    if _is_game(names):
        return (
            f"the column names {_listed(names)} look like a game that was read as the header; read"
            " the file with no header, as with pandas' header=None"
        )
    columns = _pattern(names)
    if len(columns) < len(names):
        return None
    return _warning_about_numbers(columns)


def _warning_about_numbers(columns: list[_NumberedName]) -> str | None:
    if any(right.number < left.number for left, right in pairwise(columns)):
        given = [column.name for column in columns]
        ordered = [column.name for column in sorted(columns)]
        return (
            f"the columns are played in the order {_listed(given)}; if you meant"
            f" {_listed(ordered)}, select them in that order"
        )
    for left, right in pairwise(columns):
        if right.number > left.number + 1:
            return (
                f"the columns skip from {left.name} to {right.name}, and are played as they stand;"
                " is one missing?"
            )
    return None


def _name(label: object) -> str:
    """The text of a label. That of a MultiIndex is a tuple."""
    text = " ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    name = printable(text.strip()[:_LONGEST_NAME])
    # A pivot on float turns gives the labels 1.0, 2.0 and so on.
    return name.removesuffix(".0")


def _pattern(names: list[str]) -> list[_NumberedName]:
    """The columns that follow a clear pattern such as r1, r2, r3, if there is one."""
    numbered = []
    for name in names:
        parts = _NUMBERED.fullmatch(name)
        if parts is not None:
            prefix = parts["prefix"].lower()
            suffix = _ORDINAL_ENDING.sub("", parts["suffix"].lower())
            numbered.append(_NumberedName(int(parts["number"]), name, _Stem(prefix, suffix)))
    if not numbered:
        return []
    stems = Counter(column.stem for column in numbered)
    stem, count = stems.most_common(1)[0]
    is_clear = count > 2 or (count == 2 and len(names) <= _WIDEST_TABLE_FOR_A_PAIR)
    if not is_clear:
        return []
    return [column for column in numbered if column.stem == stem]


def _is_log(names: list[str]) -> bool:
    log_names = _LOG_COLUMNS & {name.lower() for name in names}
    return len(log_names) > 1


def _is_game(names: list[str]) -> bool:
    """Whether the names are a first game that was taken for the header."""
    if len(names) == 1:
        return bool(_WHOLE_GAME.fullmatch(names[0]))
    others = [name for name in names if not _REPEATED_ROLL.fullmatch(name)]
    has_repeats = len(others) < len(names)
    return has_repeats and all(name.isdigit() for name in others)


def _listed(names: list[str]) -> str:
    if len(names) > 4:
        names = [*names[:3], "...", names[-1]]
    return ", ".join(names)
