"""The keywords of `from_log` that name columns."""

from collections.abc import Hashable, Sequence
from typing import Any

from .._native import shown
from .._optional import is_from
from .._tables.table import Table
from .cells import LogColumn

_MOST_NAMES_SHOWN = 20
# What a keyword takes besides the name of one column.
_OTHER_CHOICES = {"game": ", or a list of them", "turn": ", or None if the rows are in order"}


def select(
    table: Table, known: Sequence[object], game_names: list[Any], named: dict[str, Hashable]
) -> tuple[list[LogColumn], dict[str, LogColumn]]:
    """The columns of the ids, and those of the other keywords. `known` has the table's names."""
    if not game_names:
        raise ValueError("game=[] names no column; give at least one")
    of_ids = [_position("game", name, known) for name in game_names]
    if len(set(of_ids)) < len(of_ids):
        raise ValueError(f"game={shown(game_names)} names a column twice; name each once")
    of_keyword = {keyword: _position(keyword, name, known) for keyword, name in named.items()}

    positions = sorted({*of_ids, *of_keyword.values()})
    columns = {}
    for position, series in zip(positions, table.series(positions), strict=True):
        columns[position] = LogColumn(known[position], series)
    by_keyword = {keyword: columns[position] for keyword, position in of_keyword.items()}
    return [columns[position] for position in of_ids], by_keyword


def _position(keyword: str, name: object, known: Sequence[object]) -> int:
    if not isinstance(name, Hashable) or is_from(name, "polars", "Expr"):
        raise TypeError(
            f"{keyword}= has the type {type(name).__name__}; pass the name of a column of the log,"
            f" such as {keyword}='{keyword}'"
        )
    count = known.count(name)
    if count == 0:
        choices = ", ".join(shown(choice) for choice in known[:_MOST_NAMES_SHOWN])
        choices += _OTHER_CHOICES.get(keyword, "")
        raise ValueError(
            f"{keyword}={shown(name)} names no columns of the log; choose one of {choices}"
        )
    if count > 1:
        raise ValueError(
            f"{keyword}={shown(name)} names {count} columns of the log; rename or drop all but one"
        )
    return known.index(name)
