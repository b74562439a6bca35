"""What holds the games: a table, a matrix, a column, a stream or any iterable."""

import array
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import ExitStack, closing
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

import numpy as np

from .._native import DiceError, LimitError, Stream, shown
from .._optional import is_from
from .columns import checked, chunks, wrong_type
from .names import refuse_strays, warning_about

_MOST_COLUMNS = 10_000


class Source(NamedTuple):
    chunks: Iterable[object]
    # A stream's or a generator's is not known.
    rows: int | None
    # The pandas index, if there is one.
    labels: Any = None
    # Each roll's column as a message shows it, if rolls have columns.
    columns: Sequence[str] = ()
    # If every game is one bare roll, this may be a single game passed by mistake.
    lone_rolls: Literal["accept", "warn", "refuse"] = "refuse"
    # What the names of the columns suggest is amiss.
    doubt: str | None = None

    def place(self, row: int) -> str:
        if self.labels is None:
            return f"row {row}"
        place = f"row {shown(self.labels[row : row + 1].tolist()[0])}"
        return place if self.labels.is_unique else f"{place} (position {row})"


def open_source(games: Any, cleanup: ExitStack) -> Source:
    # As Python's floats, narrow ones would hide how few digits they hold.
    if isinstance(games, array.array | np.matrix):
        games = np.asarray(games)
    if is_from(games, "pandas", "DataFrame"):
        return _table(games.columns, (column for _, column in games.items()), len(games))._replace(
            labels=games.index
        )
    if is_from(games, "polars", "DataFrame"):
        return _table(games.columns, games, len(games))
    if is_from(games, "pyarrow", "Table", "RecordBatch"):
        return _table(games.column_names, games.columns, len(games))
    if isinstance(games, np.ndarray):
        return _array(games)
    if (
        (is_from(games, "pandas", "Series", "Index") and not is_from(games, "pandas", "MultiIndex"))
        or is_from(games, "pandas.api.extensions", "ExtensionArray")
        or is_from(games, "polars", "Series")
        or is_from(games, "pyarrow", "Array", "ChunkedArray")
    ):
        labels = games.index if is_from(games, "pandas", "Series") else None
        return _column(games)._replace(labels=labels)
    return (
        _stream(cleanup.enter_context(closing(Stream(games))))
        if hasattr(type(games), "__arrow_c_stream__")
        else _iterable(games)
    )


def _named(names: Any, source: Source) -> Source:
    """`source`, if these are the names of columns of dice."""
    if len(names) > _MOST_COLUMNS:
        raise LimitError(
            f"there are {len(names):,} columns, and a game has at most 1,000 rolls; give a row for"
            " each game"
        )
    names = names.tolist() if hasattr(names, "tolist") else names
    refuse_strays(names, "select only the dice columns, or make it the index")
    columns = list(map(shown, names)) if len(names) > 1 else []
    return source._replace(columns=columns, lone_rolls="warn", doubt=warning_about(names))


def _table(names: Any, columns: Iterable[Any], rows: int) -> Source:
    if rows and not len(names):
        raise DiceError("the table has no columns; select the columns that hold the dice")
    source = _named(names, Source((), rows))
    arrays = [
        checked(column, f"column {shown(name)}")
        for name, column in zip(names, columns, strict=True)
    ]
    return source._replace(chunks=chunks(arrays, rows))


def _column(games: Any) -> Source:
    cells = checked(games, "the column")
    source = Source(chunks([cells], len(games)), len(games))
    return _with_fields(cells[:1], source) if isinstance(cells, np.ndarray) else source


def _array(games: Any) -> Source:
    if games.ndim == 1 and games.dtype.names:
        return _table(games.dtype.names, (games[name] for name in games.dtype.names), len(games))
    if games.ndim == 1:
        return _column(games)
    if games.ndim != 2:
        raise TypeError(
            f"the array has {games.ndim} dimensions; pass one row a game and one column a roll"
        )
    source = _named(range(games.shape[1]), Source((), len(games)))
    return source._replace(
        chunks=chunks(list(checked(games, "the array").T), len(games)), lone_rolls="accept"
    )


def _stream(stream: Stream) -> Source:
    names, source = (
        [name for name, _, _ in stream.columns if name is not None],
        Source([stream], None),
    )
    source = _named(names, source) if names else source
    for name, kind, holds_dice in stream.columns:
        if not holds_dice:
            raise wrong_type("the stream" if name is None else f"column {shown(name)}", kind)
    return source


def _iterable(games: Any) -> Source:
    kind = type(games).__name__
    if isinstance(games, str | bytes):
        raise TypeError(
            f"{games[:40]!r} is text, not many games; use best_score for one game, or pass a list"
            " of games"
        )
    # Iterating a table of another library would yield its columns or their names.
    if hasattr(type(games), "columns") or hasattr(type(games), "schema"):
        mend = "collect it into a pandas, Polars or PyArrow table, or with Dask use map_partitions"
        raise TypeError(
            f"this {kind} of {type(games).__module__} cannot be read row by row; {mend}"
        )
    if isinstance(games, Mapping | Set) or not isinstance(games, Iterable):
        raise TypeError(
            f"a {kind} is not a sequence of games; pass a list, an array, a column or a table"
        )
    rest = iter(games)
    head = list(islice(rest, 1))
    return _with_fields(
        head, Source([chain(head, rest)], len(games) if isinstance(games, list | tuple) else None)
    )


def _with_fields(head: Any, source: Source) -> Source:
    """Checks the names of the first row, if it is a named tuple, a NumPy record, or from
    `iterrows`.
    """
    row = next(iter(head), None)
    if is_from(row, "pandas", "Series"):
        names = list(head[0].index) if head[0].index.inferred_type == "string" else []
    else:
        names = list(
            (row.dtype.names or ()) if isinstance(row, np.void) else getattr(row, "_fields", ())
        )
    # A named tuple has `_1` in place of a name that is no identifier.
    names = [name for name in names if not re.fullmatch(r"_\d+", name)]
    return _named(names, source)._replace(columns=()) if names else source
