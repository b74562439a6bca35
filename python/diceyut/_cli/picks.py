"""`--columns`: which cells of a row hold the dice. Picks are positions from 0.

Here `wanted` is what the user gave to --columns.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .._native import DiceError
from .cells import has_letter

_NUMBERED = re.compile(r"(?P<prefix>\D*)(?P<number>[0-9]{1,6})(?P<suffix>\D*)")
_MOST_NAMES_SHOWN = 30
# No line has as many cells as a longer number says, and `int` refuses the very longest.
_MOST_DIGITS_IN_POSITION = 8


def by_name(wanted: Sequence[str], header: Sequence[str]) -> list[int]:
    """The picks, or none unless the header has all that `wanted` names."""
    return _ColumnFinder(header, width=None).find_all(wanted)


def by_position(wanted: Sequence[str], width: int) -> list[int]:
    """The picks, or none unless `wanted` has only positions within `width`."""
    return _ColumnFinder([], width).find_all(wanted)


def has_names(header: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether `wanted` shows that these cells are the header. Bare numbers could be rolls."""
    return has_letter("".join(wanted)) and bool(by_name(wanted, header))


def pick(wanted: Sequence[str], header: Sequence[str], width: int) -> list[int]:
    """Numbers are names if the header has them all, and otherwise all are positions."""
    finder = _ColumnFinder(header, width)
    picks = by_name(wanted, header) or finder.find_all(wanted)
    if picks:
        return picks
    unknown = next(term for term in finder.terms(wanted) if not finder.find_term(term))
    hint = _hint_for_unknown(unknown, header, width)
    raise DiceError(f"--columns: no column or range {unknown!r}; {_described(header)}; {hint}")


def _described(header: Sequence[str]) -> str:
    if not header:
        return "there is no header above the games"
    names = [repr(name) for name in header[:_MOST_NAMES_SHOWN]]
    if len(header) > _MOST_NAMES_SHOWN:
        names.append("...")
    return "the header has " + ", ".join(names)


def _hint_for_unknown(term: str, header: Sequence[str], width: int) -> str:
    if not term.isascii():
        # A name in another script is most likely lost in decoding.
        return "name the file's --encoding, or give the column's position from 1"
    if width <= 1:
        # A header of one word hides no delimiter, so a name that is not found is misspelt.
        if header and header[0].isidentifier() and has_letter(term):
            return "use that name, or position 1"
        return "as the file seems to have one column, name its --delimiter"
    if header:
        return f"use those names, or positions from 1 to {width}"
    return f"use positions from 1 to {width}"


def picked(cells: Sequence[str], picks: Sequence[int]) -> list[str]:
    """A short row is taken to end in empty cells."""
    return [cells[position] if position < len(cells) else "" for position in picks]


class _ColumnFinder(NamedTuple):
    header: Sequence[str]
    # How many columns can be picked by position, or None if numbers are names too.
    width: int | None

    def terms(self, wanted: Sequence[str]) -> list[str]:
        """Each name, position or range. A name in the header may hold a comma."""
        terms = []
        for column in wanted:
            if column in self.header:
                terms.append(column)
            else:
                terms.extend(column.split(","))
        return [term.strip() for term in terms]

    def find_all(self, wanted: Sequence[str]) -> list[int]:
        found = [self.find_term(term) for term in self.terms(wanted)]
        if not all(found):
            return []
        return [position for positions in found for position in positions]

    def find_term(self, term: str) -> list[int]:
        position = self.find_column(term)
        if position is not None:
            return [position]
        separator = ".." if ".." in term else "-"
        ends = term.split(separator)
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
        if low and high and low.group("prefix", "suffix") == high.group("prefix", "suffix"):
            return self.find_numbered(low, high)
        return list(range(first, last + 1))

    def find_numbered(self, low: re.Match[str], high: re.Match[str]) -> list[int]:
        """Names such as r1 to r10 count up by their numbers, wherever their columns stand."""
        positions = []
        for number in range(int(low["number"]), int(high["number"]) + 1):
            digits = str(number).zfill(len(low["number"]))
            position = self.find_column(low["prefix"] + digits + low["suffix"])
            if position is None:
                return []
            positions.append(position)
        return positions

    def find_column(self, name: str) -> int | None:
        if self.width is None or not name.isdecimal():
            return self.find_name(name)
        if len(name) <= _MOST_DIGITS_IN_POSITION and 1 <= int(name) <= self.width:
            return int(name) - 1
        return None

    def find_name(self, name: str) -> int | None:
        """Case matters only if some column has just this name."""
        matches = [index for index, own in enumerate(self.header) if own == name]
        if not matches:
            folded = name.casefold()
            matches = [index for index, own in enumerate(self.header) if own.casefold() == folded]
        # A repeated number is no fault, as it can still be read as a position.
        if len(matches) > 1 and not name.isdecimal():
            raise DiceError(
                f"--columns: {name!r} names {len(matches)} columns; give positions from 1 instead"
            )
        if name and len(matches) == 1:
            return matches[0]
        return None
