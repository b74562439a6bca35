"""`--columns`: which cells of a row hold the dice."""

import re

from .._native import DiceError

_NUMBERED = re.compile(r"(\D*)([0-9]{1,6})(\D*)")


def by_name(columns: list[str], names: list[str]) -> list[int] | None:
    """Positions from 0, if the header has all that `columns` names."""
    return _resolve(columns, names, 0)


def by_position(columns: list[str], width: int) -> list[int] | None:
    return _resolve(columns, [], width)


def pick(columns: list[str], names: list[str], width: int) -> list[int]:
    """Numbers are names if the header has them all, and otherwise all are positions."""
    picks = by_name(columns, names) or _resolve(columns, names, width)
    if picks:
        return picks
    lacking = next(
        (term for term in _terms(columns, names) if not _resolve([term], names, width)), ""
    )
    known = f"the header has {', '.join(map(repr, names[:30]))}" if names else "there is no header"
    hint = "" if lacking.isascii() else "name the file's --encoding, or "
    raise DiceError(
        f"--columns: no column or range {lacking!r}; {known}; {hint}use positions from 1 to {width}"
    )


def _terms(columns: list[str], names: list[str]) -> list[str]:
    return [
        term.strip()
        for column in columns
        for term in ([column] if column in names else column.split(","))
    ]


def _resolve(columns: list[str], names: list[str], width: int) -> list[int] | None:
    """With a `width`, numbers are positions."""

    def find(name: str) -> int | None:
        if width and name.isdecimal():
            return int(name) - 1 if len(name) < 9 and 0 < int(name) <= width else None
        alike = [index for index, other in enumerate(names) if other.casefold() == name.casefold()]
        matches = [index for index in alike if names[index] == name] or alike
        if len(matches) > 1 and not name.isdecimal():
            raise DiceError(
                f"--columns: {name!r} names {len(matches)} columns; give positions from 1 instead"
            )
        return matches[0] if len(matches) == 1 and name else None

    def expand(term: str) -> list[int | None]:
        ends = [end.strip() for end in term.split(".." if ".." in term else "-")]
        if find(term) is not None or len(ends) != 2:
            return [find(term)]
        first, last = map(find, ends)
        if first is None or last is None:
            return [None]
        # Numbered names count up by their numbers, wherever their columns stand.
        low, high = map(_NUMBERED.fullmatch, ends)
        if low and high and low.group(1, 3) == high.group(1, 3):
            numbers = range(int(low[2]), min(int(high[2]), int(low[2]) + len(names) + width) + 1)
            return [find(f"{low[1]}{number:0{len(low[2])}}{low[3]}") for number in numbers] or [
                None
            ]
        return list(range(first, last + 1)) or [None]

    found = [position for term in _terms(columns, names) for position in expand(term)]
    return None if None in found else [position for position in found if position is not None]
