"""A table as the games, or the orders, of a batch."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._native import LimitError, shown
from .._tables.cells import Chunk, no_columns_error
from .._tables.labels import label_at
from .._tables.names import MOST_COLUMNS, play_order
from .._tables.remedies import IN_PYTHON
from .._tables.table import Table


class Source(NamedTuple):
    table: Table
    chunks: Iterable[Chunk]
    # Each roll's column as a message shows it, if rolls have columns.
    column_names: Sequence[str]

    def place(self, row: int) -> str:
        """The row as a message names it."""
        index = self.table.index
        if index is None:
            return f"row {row}"
        label = shown(label_at(index, row))
        if index.is_unique:
            return f"row {label}"
        return f"row {label} (position {row})"


def source_of(table: Table) -> Source:
    names = table.names()
    if names is None and table.matrix_width is None:
        return Source(table, table.chunks([0]), ())
    if names is None:
        names = range(table.matrix_width or 0)
    elif not names and table.rows:
        raise no_columns_error()
    if len(names) > MOST_COLUMNS:
        raise LimitError(
            f"there are {len(names):,} columns, and a game has at most 1,000 rolls;"
            " give a row for each game"
        )
    if len(names) == 1 and isinstance(names[0], int):
        # A spreadsheet gives a first game as a number, but a column's position is one too.
        table.title = str(names[0])
    positions, column_names = _plan(tuple(names))
    return Source(table, table.chunks(positions), column_names)


@lru_cache(maxsize=64)
def _plan(names: tuple[object, ...]) -> tuple[Sequence[int], Sequence[str]]:
    """The columns in playing order. Checking the names takes longer than a small batch."""
    positions = play_order(names, IN_PYTHON)
    # A lone column holds whole games, so a roll has no column of its own.
    if len(names) == 1:
        return positions, ()
    return positions, [shown(names[position]) for position in positions]


def no_games_error(games: object) -> TypeError:
    """Why `open_table` does not take `games`."""
    kind = type(games)
    if isinstance(games, str | bytes):
        hint = "use best_score for one game, or pass a list of games"
        return TypeError(f"{games[:40]!r} is text, not many games; {hint}")
    if hasattr(kind, "columns") or hasattr(kind, "schema"):
        hint = "collect it into a pandas, Polars or PyArrow table, or with Dask use map_partitions"
        what = f"this {kind.__name__} of {kind.__module__}"
        return TypeError(f"{what} cannot be read row by row; {hint}")
    hint = "pass a list, an array, a column or a table"
    return TypeError(f"this {kind.__name__} is not a sequence of games; {hint}")
