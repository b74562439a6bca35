"""`--columns`: which cells of a row hold the dice. Picks are positions from 0."""

import re
from collections.abc import Callable
from functools import partial

from .._native import DiceError, shown
from .._tables.names import Remedies, play_order
from .._tables.numbered import readings

_POSITION = re.compile("0*[1-9][0-9]{0,3}")
_MOST_NAMES_SHOWN = 30


def by_position(wanted: str) -> list[int]:
    """The picks, or none unless `wanted` has only positions."""
    return _find_all(wanted, [], _position)


def by_name(wanted: str, names: list[str]) -> list[int]:
    """The picks, or none unless `names` has all that is wanted. Numbers are names too."""
    return _find_all(wanted, names, partial(_named, names))


def by_either(wanted: str, names: list[str]) -> list[int]:
    """The picks, or none unless each end of a term is a position or one of `names`."""
    return _find_all(wanted, names, lambda term: _position(term) or _named(names, term))


def picked(cells: list[str], picks: list[int]) -> list[str]:
    """A short row is taken to end in empty cells. With no picks, every cell holds dice."""
    if not picks:
        return cells
    return [cells[position] if position < len(cells) else "" for position in picks]


def choose(wanted: str, names: list[str], width: int) -> list[int]:
    """The picks in playing order, under a header of `names`, which may be empty."""
    if not wanted:
        return _in_playing_order(list(range(len(names))), names)
    picks = _find(wanted, names)
    if not picks or max(picks) >= width:
        hint = _hint_for_unknown(wanted, names, width)
        raise DiceError(f"--columns: no column or range {shown(wanted)}; {hint}")
    is_list_of_positions = all(map(_position, wanted.split(",")))
    if not names or is_list_of_positions:
        return picks
    return _in_playing_order(picks, names)


def _find(wanted: str, names: list[str]) -> list[int]:
    """Under a header such as `game,1,2,3`, numbers could be names or positions."""
    as_names = by_name(wanted, names)
    as_positions = by_position(wanted)
    if not as_names or not as_positions or as_names == as_positions:
        return as_names or by_either(wanted, names)
    if ".." in wanted or not all(map(str.isdecimal, picked(names, as_positions))):
        return as_names
    first, *_, last = picked(names, as_positions) * 2
    raise DiceError(
        f"--columns {wanted} could be names in the header or positions; give a range of names,"
        f" such as {first}..{last} for those positions"
    )


def _in_playing_order(picks: list[int], names: list[str]) -> list[int]:
    def reorder(ordered: list[object]) -> str:
        positions = dict.fromkeys(
            str(pick + 1) for name in ordered for pick in picks if picked(names, [pick]) == [name]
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


def _hint_for_unknown(wanted: str, names: list[str], width: int) -> str:
    found = "no line has those names"
    if by_position(wanted):
        found = f"the rows end at column {width}"
    if names:
        found = "the header has " + ", ".join(map(shown, names[:_MOST_NAMES_SHOWN]))
    if not wanted.isascii():
        # A name in another script is most likely lost in decoding.
        return f"{found}; name the file's --encoding, or give positions from 1"
    if width == 1 and "".join(names).isidentifier() and wanted.isidentifier():
        # A header of one word hides no delimiter, so a name that is not found is misspelt.
        return f"{found}; use that name, or position 1"
    if width == 1:
        return f"{found}; if the file has several columns, name its --delimiter"
    return f"{found}; use {'those names, or ' if names else ''}positions from 1 to {width}"


def _find_all(wanted: str, names: list[str], find: Callable[[str], list[int]]) -> list[int]:
    # A name may hold a comma.
    terms = [wanted] if wanted in names else wanted.split(",")
    found = [find(term.strip()) or _find_range(term, names, find) for term in terms]
    if not all(found):
        return []
    return [position for positions in found for position in positions]


def _find_range(term: str, names: list[str], find: Callable[[str], list[int]]) -> list[int]:
    """Names such as r1 to r10 go by their numbers, wherever their columns stand."""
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
    """The position of the name, if any. Case matters only if some column has just this name."""
    matches = [index for index, own in enumerate(names) if own == name]
    if not matches:
        matches = [index for index, own in enumerate(names) if own.casefold() == name.casefold()]
    if len(matches) > 1 and name and not name.isdecimal():
        raise DiceError(
            f"--columns: {shown(name)} names {len(matches)} columns; give positions from 1 instead"
        )
    return matches if name and len(matches) == 1 else []
