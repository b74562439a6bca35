"""Column names that show that a table is not just rolls in order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .._native import DiceError, shown
from .._show.text import printable

_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?id|index|idx|level_\d+|__index_level_\d+__|unnamed: 0|no\.?|#|)|.*[a-z]I[dD]"
)
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})(\D*)", re.S)
# What pandas makes of a first game that it took for the header: 4, 5, 4.1, 4.2 or a whole game in
# one name.
_REPEATED_ROLL = re.compile(r"[1-9]\.[0-9]+")
_WHOLE_GAME = re.compile(r"[\[(]?[1-9]([ ,;]*[1-9]){3,}[\])]?")
_LOG = "these columns look like a log with a row a turn; read that with diceyut.from_log"


def refuse_strays(labels: Sequence[object], mend: str) -> None:
    """Refuse a column whose name shows that it is no roll."""
    names = _names(labels)
    mend = f"{mend}; also, {_LOG}" if _is_a_log(names) else mend
    for label, name in zip(labels, names, strict=True):
        if _IDENTIFIER.fullmatch(name) and names != [""]:
            raise DiceError(f"column {shown(label)} names the rows and holds no dice; {mend}")
    numbers = _pattern(names)
    if any(number is not None for number in numbers) and None in numbers and not _is_a_game(names):
        pattern = _listed(
            [name for name, number in zip(names, numbers, strict=True) if number is not None]
        )
        raise DiceError(
            f"column {shown(labels[numbers.index(None)])} is outside the pattern {pattern}; {mend}"
        )


def doubt_about(labels: Sequence[object]) -> str | None:
    """A warning, if the names suggest that a game or a roll is lost or out of place."""
    names = _names(labels)
    if _is_a_log(names):
        return _LOG
    if {"dice", "error"} <= set(names):
        return "this looks like a result of from_log; pass its 'dice' column alone"
    if _is_a_game(names):
        return (
            f"the column names {_listed(names)} look like a game that was read as the header; use"
            " header=None"
        )
    numbers = [number for number in _pattern(names) if number is not None]
    if len(numbers) < len(names):
        return None
    if numbers != sorted(numbers):
        ordered = _listed([name for _, name in sorted(zip(numbers, names, strict=True))])
        return (
            f"the columns are played in the order {_listed(names)}; if you meant {ordered}, select"
            " them in that order"
        )
    for (number, name), (later, later_name) in pairwise(zip(numbers, names, strict=True)):
        if later > number + 1:
            return (
                f"the columns skip from {name} to {later_name}, and are played as they stand; is"
                " one missing?"
            )
    return None


def _names(labels: Sequence[object]) -> list[str]:
    """A pivot on float turns gives the labels 1.0, 2.0 and so on."""
    names = (
        " ".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in labels
    )
    return [printable(name.strip()[:60]).removesuffix(".0") for name in names]


def _pattern(names: list[str]) -> list[int | None]:
    """Each name's number, if it follows a clear pattern such as r1, r2, r3."""
    parts = [_NUMBERED.fullmatch(name) for name in names]
    stems = [part and _stem(part[1], part[3]) for part in parts]
    stem, count = next(iter(Counter(filter(None, stems)).most_common(1)), (None, 0))
    is_clear = count > 2 or (count == 2 and len(names) <= 4)
    return [
        int(part[2]) if is_clear and part and own == stem else None
        for part, own in zip(parts, stems, strict=True)
    ]


def _stem(prefix: str, suffix: str) -> tuple[str, str]:
    return prefix.lower(), re.sub(r"^(st|nd|rd|th)", "", suffix.lower())


def _is_a_log(names: list[str]) -> bool:
    return len({"game", "game_id", "turn", "roll"} & set(map(str.lower, names))) > 1


def _is_a_game(names: list[str]) -> bool:
    if len(names) == 1:
        return bool(_WHOLE_GAME.fullmatch(names[0]))
    repeats = [name for name in names if _REPEATED_ROLL.fullmatch(name)]
    return bool(repeats) and all(name in repeats or name.isdigit() for name in names)


def _listed(names: list[str]) -> str:
    return ", ".join(names if len(names) <= 4 else [*names[:3], "...", names[-1]])
