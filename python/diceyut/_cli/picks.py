"""`--columns`: which cells of a row hold the dice. Picks are positions from 0."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .._native import DiceError

_NUMBERED = re.compile(r"(?P<prefix>\D*)(?P<number>[0-9]{1,6})(?P<suffix>\D*)")
_MOST_NAMES_SHOWN = 30


def by_name(columns: Sequence[str], header: Sequence[str]) -> list[int]:
    """The picks, or none unless the header has all that `columns` names."""
    return _Table(header, width=0).find_all(columns)


def by_position(columns: Sequence[str], width: int) -> list[int]:
    """The picks, or none unless `columns` has only positions within `width`."""
    return _Table([], width).find_all(columns)


def pick(columns: Sequence[str], header: Sequence[str], width: int) -> list[int]:
    """Numbers are names if the header has them all, and otherwise all are positions."""
    table = _Table(header, width)
    picks = by_name(columns, header) or table.find_all(columns)
    if picks:
        return picks
    unknown = next(term for term in table.terms(columns) if not table.find_term(term))
    if header:
        known = "the header has " + ", ".join(map(repr, header[:_MOST_NAMES_SHOWN]))
    else:
        known = "there is no header above the games"
    options = "--delimiter" if unknown.isascii() else "--encoding"
    raise DiceError(
        f"--columns: no column or range {unknown!r}; {known}; name the file's {options}, or use"
        f" positions from 1 to {width}"
    )


def picked(cells: Sequence[str], picks: Sequence[int]) -> list[str]:
    """A short row is taken to end in empty cells."""
    return [cells[position] if position < len(cells) else "" for position in picks]


class _Table(NamedTuple):
    header: Sequence[str]
    # How many columns can be picked by position. With none, numbers are names.
    width: int

    def terms(self, columns: Sequence[str]) -> list[str]:
        """Each name, position or range. A name in the header may hold a comma."""
        terms = []
        for column in columns:
            terms += [column] if column in self.header else column.split(",")
        return [term.strip() for term in terms]

    def find_all(self, columns: Sequence[str]) -> list[int]:
        found = [self.find_term(term) for term in self.terms(columns)]
        if not all(found):
            return []
        return [position for positions in found for position in positions]

    def find_term(self, term: str) -> list[int]:
        position = self.find_column(term)
        if position is not None:
            return [position]
        ends = term.split(".." if ".." in term else "-")
        if len(ends) != 2:
            return []
        return self.find_range(ends[0].strip(), ends[1].strip())

    def find_range(self, first_name: str, last_name: str) -> list[int]:
        first = self.find_column(first_name)
        last = self.find_column(last_name)
        if first is None or last is None:
            return []
        low = _NUMBERED.fullmatch(first_name)
        high = _NUMBERED.fullmatch(last_name)
        if not (low and high and low.group("prefix", "suffix") == high.group("prefix", "suffix")):
            return list(range(first, last + 1))
        # Numbered names count up by their numbers, wherever their columns stand.
        positions = []
        for number in range(int(low["number"]), int(high["number"]) + 1):
            digits = str(number).zfill(len(low["number"]))
            position = self.find_column(low["prefix"] + digits + low["suffix"])
            if position is None:
                return []
            positions.append(position)
        return positions

    def find_column(self, name: str) -> int | None:
        if self.width and name.isdecimal():
            is_within = len(name) < 9 and 1 <= int(name) <= self.width
            return int(name) - 1 if is_within else None
        matches = [index for index, own in enumerate(self.header) if own == name]
        if not matches:
            folded = name.casefold()
            matches = [index for index, own in enumerate(self.header) if own.casefold() == folded]
        if len(matches) > 1 and not name.isdecimal():
            raise DiceError(
                f"--columns: {name!r} names {len(matches)} columns; give positions from 1 instead"
            )
        return matches[0] if name and len(matches) == 1 else None
