"""Finding the columns that the keywords of `from_log` name."""

from collections.abc import Hashable, Sequence
from typing import Any

from .._native import shown
from .._optional import is_from
from .._tables.table import Table
from .cells import LogColumn

_MAX_NAMES_SHOWN = 20
# For error messages: what a keyword accepts besides the name of one column.
_OTHER_CHOICES = {"game": ", or a list of them", "turn": ", or None if the rows are in order"}


def select_columns(
    table: Table, column_names: Sequence[object], game_names: list[Any], named: dict[str, Hashable]
) -> tuple[list[LogColumn], dict[str, LogColumn]]:
    """Read the id columns as a list, and the other named columns as a dict by keyword.

    `column_names` is the result of `table.series_names()`.
    """
    if not game_names:
        raise ValueError("game=[] names no column; give at least one")
    id_positions = [_position("game", name, column_names) for name in game_names]
    if len(set(id_positions)) < len(id_positions):
        raise ValueError(f"game={shown(game_names)} names a column twice; name each once")
    keyword_positions = {
        keyword: _position(keyword, name, column_names) for keyword, name in named.items()
    }

    positions = sorted({*id_positions, *keyword_positions.values()})
    columns = {}
    for position, series in zip(positions, table.series(positions), strict=True):
        columns[position] = LogColumn(column_names[position], series)
    by_keyword = {keyword: columns[position] for keyword, position in keyword_positions.items()}
    return [columns[position] for position in id_positions], by_keyword


def _position(keyword: str, name: object, column_names: Sequence[object]) -> int:
    if not isinstance(name, Hashable) or is_from(name, "polars", "Expr"):
        raise TypeError(
            f"{keyword}= has the type {type(name).__name__}; pass the name of a column of the log,"
            f" such as {keyword}='{keyword}'"
        )
    count = column_names.count(name)
    if count == 0:
        choices = ", ".join(shown(choice) for choice in column_names[:_MAX_NAMES_SHOWN])
        choices += _OTHER_CHOICES.get(keyword, "")
        raise ValueError(
            f"{keyword}={shown(name)} names no columns of the log; choose one of {choices}"
        )
    if count > 1:
        raise ValueError(
            f"{keyword}={shown(name)} names {count} columns of the log; rename or drop all but one"
        )
    return column_names.index(name)
