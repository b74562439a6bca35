"""`Source`: a table that is ready to be read as the games or the orders of a batch."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._native import LimitError, shown
from .._tables.cells import Chunk, no_columns_error
from .._tables.labels import label_at
from .._tables.names import MAX_COLUMNS, play_order
from .._tables.read import looks_like_table
from .._tables.remedies import IN_PYTHON
from .._tables.table import Table


class Source(NamedTuple):
    table: Table
    chunks: Iterable[Chunk]
    # The name of each roll's column, as a message shows it. Empty if each cell is a whole game.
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


def as_source(table: Table) -> Source:
    """Validate the columns of `table`, and put them in playing order."""
    names = table.names()
    if names is None and table.matrix_width is None:
        return Source(table, table.chunks([0]), ())
    if names is None:
        names = range(table.matrix_width or 0)
    elif not names and table.rows:
        raise no_columns_error()
    if len(names) > MAX_COLUMNS:
        raise LimitError(
            f"there are {len(names):,} columns, and a game has at most 1,000 rolls;"
            " give a row for each game"
        )
    if len(names) == 1 and isinstance(names[0], int):
        # This number may be a first game that was read as the header, or just a default label.
        # `Session.run` decides, once the lengths of the games are known.
        table.title = str(names[0])
    positions, column_names = _roll_columns(tuple(names))
    return Source(table, table.chunks(positions), column_names)


@lru_cache(maxsize=64)
def _roll_columns(names: tuple[object, ...]) -> tuple[Sequence[int], Sequence[str]]:
    """The positions of the columns in playing order, and their names for messages.

    This is cached because checking the names takes longer than solving a small batch.
    """
    positions = play_order(names, IN_PYTHON)
    # A single column holds whole games, so a roll has no column of its own.
    if len(names) == 1:
        return positions, ()
    return positions, [shown(names[position]) for position in positions]


def no_games_error(games: object) -> TypeError:
    """The error for a value that `open_table` does not support."""
    kind = type(games)
    if isinstance(games, str | bytes):
        hint = "use best_score for one game, or pass a list of games"
        return TypeError(f"{games[:40]!r} is text, not many games; {hint}")
    if looks_like_table(games):
        hint = "collect it into a pandas, Polars or PyArrow table, or with Dask use map_partitions"
        what = f"this {kind.__name__} of {kind.__module__}"
        return TypeError(f"{what} cannot be read row by row; {hint}")
    hint = "pass a list, an array, a column or a table"
    return TypeError(f"this {kind.__name__} is not a sequence of games; {hint}")
