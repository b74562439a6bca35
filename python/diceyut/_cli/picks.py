"""`--columns`: which cells of a row hold the dice.

A pick is the 0-based position of such a cell. `columns` is the option's value: a comma-separated
list of terms, each a name, a 1-based position, or a range of those.
"""

import re
from collections.abc import Callable
from functools import partial

from .._native import DiceError, shown
from .._tables.names import Remedies, play_order
from .._tables.numbered import readings

_POSITION = re.compile("0*[1-9][0-9]{0,3}")
_MAX_NAMES_SHOWN = 30


def by_position(columns: str) -> list[int]:
    """The picks if `columns` is read as positions, or [] if some term is not one."""
    return _find_all(columns, [], _position)


def by_name(columns: str, names: list[str]) -> list[int]:
    """The picks if `columns` is read as names, even numeric ones, or [] if some term is unknown."""
    return _find_all(columns, names, partial(_named, names))


def by_either(columns: str, names: list[str]) -> list[int]:
    """The picks if `columns` may mix positions and `names`, or [] if some term is neither."""
    return _find_all(columns, names, lambda term: _position(term) or _named(names, term))


def picked(cells: list[str], picks: list[int]) -> list[str]:
    """The cells at `picks`, with "" past the end of the row. With no picks, all the cells."""
    if not picks:
        return cells
    return [cells[position] if position < len(cells) else "" for position in picks]


def resolve_columns(columns: str, names: list[str], width: int) -> list[int]:
    """The picks in playing order, for a table of `width` columns.

    `names` is the header, or empty if there is none. Raises DiceError if a column is unknown, or if
    the names are not valid for dice.
    """
    if not columns:
        return _in_playing_order(list(range(len(names))), names)
    picks = _find(columns, names)
    if not picks or max(picks) >= width:
        hint = _hint_for_unknown(columns, names, width)
        raise DiceError(f"--columns: no column or range {shown(columns)}; {hint}")
    if names and max(picks) >= len(names):
        raise DiceError(
            f"--columns {shown(columns)} goes past the header's {len(names)} names; name every"
            " column in the header, or put '# ' before it"
        )
    is_list_of_positions = all(map(_position, columns.split(",")))
    if not names or is_list_of_positions:
        return picks
    return _in_playing_order(picks, names)


def _find(columns: str, names: list[str]) -> list[int]:
    """The picks in the order given, or [] if some term is unknown.

    Raises DiceError if numbers could be either names or positions, as under `game,1,2,3`.
    """
    as_names = by_name(columns, names)
    as_positions = by_position(columns)
    if not as_names or not as_positions or as_names == as_positions:
        return as_names or by_either(columns, names)
    if ".." in columns or not all(map(str.isdecimal, picked(names, as_positions))):
        return as_names
    first, last = names[as_positions[0]], names[as_positions[-1]]
    raise DiceError(
        f"--columns {columns} could be names in the header or positions; give a range of names,"
        f" such as {first}..{last} for those positions"
    )


def _in_playing_order(picks: list[int], names: list[str]) -> list[int]:
    def reorder(ordered: list[object]) -> str:
        positions = dict.fromkeys(
            str(pick + 1) for name in ordered for pick in picks if names[pick] == name
        )
        return f"list their positions in playing order, as in --columns {','.join(positions)}"

    remedies = Remedies(
        stray="choose the dice with --columns",
        log="give each game one row, with a column for each roll",
        header="use --skip-lines to say where the games start",
        reorder=reorder,
    )
    if not picks:
        return []
    return [picks[index] for index in play_order(picked(names, picks), remedies)]


def _hint_for_unknown(columns: str, names: list[str], width: int) -> str:
    found = "no line has those names"
    if by_position(columns):
        found = f"the rows end at column {width}"
    if names:
        found = "the header has " + ", ".join(map(shown, names[:_MAX_NAMES_SHOWN]))
    if not columns.isascii():
        # A non-ASCII name is most likely missing because the file was decoded wrongly.
        return f"{found}; name the file's --encoding, or give positions from 1"
    if width == 1 and "".join(names).isidentifier() and columns.isidentifier():
        # A one-word header cannot contain an undetected delimiter, so the name is misspelt.
        return f"{found}; use that name, or position 1"
    if width == 1:
        return f"{found}; if the file has several columns, name its --delimiter"
    return f"{found}; use {'those names, or ' if names else ''}positions from 1 to {width}"


def _find_all(columns: str, names: list[str], find: Callable[[str], list[int]]) -> list[int]:
    """The picks of all terms, or [] if one is unknown. `find` looks up one name or position."""
    # A name may contain a comma.
    terms = [columns] if columns in names else columns.split(",")
    found = [find(term.strip()) or _find_range(term, names, find) for term in terms]
    if not all(found):
        return []
    return [position for positions in found for position in positions]


def _find_range(term: str, names: list[str], find: Callable[[str], list[int]]) -> list[int]:
    """The picks of a range such as `2-4` or `r1..r10`, or [] if `term` is not a valid range.

    Numbered names are selected and ordered by their numbers, wherever their columns are.
    """
    first_name, _, last_name = map(str.strip, term.partition(".." if ".." in term else "-"))
    ends = find(first_name) + find(last_name)
    if len(ends) != 2:
        return []
    is_named = bool(_named(names, first_name)) and _named(names, last_name) == ends[1:]
    for low, high in zip(readings(first_name), readings(last_name), strict=False):
        if is_named and low.series == high.series and low.number != high.number:
            members = [
                (number, position)
                for position, name in enumerate(names)
                for series, number in readings(name)
                if series == low.series and low.number <= number <= high.number
            ]
            return [position for _, position in sorted(members)]
    return list(range(ends[0], ends[1] + 1))


def _position(term: str) -> list[int]:
    return [int(term) - 1] if _POSITION.fullmatch(term.strip()) else []


def _named(names: list[str], name: str) -> list[int]:
    """A list of the one position of `name`, or []. An exact match beats a case-insensitive one.

    Raises DiceError if a name that is not a number matches several columns.
    """
    matches = [index for index, own in enumerate(names) if own == name]
    if not matches:
        matches = [index for index, own in enumerate(names) if own.casefold() == name.casefold()]
    if len(matches) > 1 and name and not name.isdecimal():
        raise DiceError(
            f"--columns: {shown(name)} names {len(matches)} columns; give positions from 1 instead"
        )
    return matches if name and len(matches) == 1 else []
