"""Column names that show that a table is not just rolls in order."""

import re
from collections import Counter
from collections.abc import Sequence

from .._native import DiceError

_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id|index|idx|level_\d+|__index_level_\d+__|unnamed: 0|no\.?|#|)|.*[a-z]I[dD]")
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})(\D*)", re.S)
# What pandas makes of a first game that it took for the header: 4, 5, 4.1, 4.2 or a whole game in one name.
_REPEATED_ROLL = re.compile(r"[1-9]\.[0-9]+")
_WHOLE_GAME = re.compile(r"[\[(]?[1-9]([ ,;]*[1-9]){3,}[\])]?")


def check_header(labels: Sequence[object], mend: str) -> str | None:
    """Refuse a column that is no roll. Return a warning, if the names call for one."""
    names = [" ".join(map(str, label)) if isinstance(label, tuple) else str(label).strip() for label in labels]
    for label, name in zip(labels, names, strict=True):
        if _IDENTIFIER.fullmatch(name) and names != [""]:
            raise DiceError(f"column {label!r} names the rows and holds no dice; {mend}")
    if _is_a_game(names):
        return f"the column names {_listed(names)} look like a game that was read as the header; use header=None"

    parts = [_NUMBERED.fullmatch(name) for name in names]
    stems = [part and _stem(part[1], part[3]) for part in parts]
    stem, count = next(iter(Counter(filter(None, stems)).most_common(1)), (None, 0))
    if count < 2 or (count == 2 and len(names) > 4):
        return None
    for label, own in zip(labels, stems, strict=True):
        if own != stem:
            pattern = _listed([name for name, other in zip(names, stems, strict=True) if other == stem])
            raise DiceError(f"column {label!r} is outside the pattern {pattern}; {mend}")
    numbers = [int(part[2]) for part in parts if part]
    if numbers != sorted(numbers) and not all(isinstance(label, int) for label in labels):
        ordered = _listed([name for _, name in sorted(zip(numbers, names, strict=True))])
        return (
            f"the columns are played in the order {_listed(names)}; if you meant {ordered}, select them in that order"
        )
    return None


def _stem(prefix: str, suffix: str) -> tuple[str, str]:
    return prefix.lower(), re.sub(r"^(st|nd|rd|th)", "", suffix.lower())


def _is_a_game(names: list[str]) -> bool:
    if len(names) == 1:
        return bool(_WHOLE_GAME.fullmatch(names[0]))
    repeats = [name for name in names if _REPEATED_ROLL.fullmatch(name)]
    return bool(repeats) and all(name in repeats or name.isdigit() for name in names)


def _listed(names: list[str]) -> str:
    return ", ".join(names if len(names) <= 4 else [*names[:3], "...", names[-1]])
