"""What holds the games: a table, a matrix, a column, a stream or any iterable."""

import array
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack
from enum import Enum, auto
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from .._native import DiceError, LimitError, Stream, shown
from .._optional import is_from
from .columns import Array, ArrowColumn, Chunk, Table, checked, chunks, wrong_type
from .names import refuse_strays, warning_about
from .streams import data_positions, each_part, open_stream

_MOST_COLUMNS = 10_000


class SingleRolls(Enum):
    """What to do if every game is one bare roll, as when a single game is passed by mistake."""

    ACCEPT = auto()
    WARN = auto()
    REFUSE = auto()


class Source(NamedTuple):
    chunks: Iterable[Chunk]
    # A stream's or a generator's is not known.
    rows: int | None
    # The pandas index, if there is one.
    labels: Any = None
    # Each roll's column as a message shows it, if rolls have columns.
    column_names: Sequence[str] = ()
    single_rolls: SingleRolls = SingleRolls.REFUSE
    # What the names of the columns suggest is amiss.
    warning: str | None = None

    def place(self, row: int) -> str:
        if self.labels is None:
            return f"row {row}"
        [label] = self.labels[row : row + 1].tolist()
        if self.labels.is_unique:
            return f"row {shown(label)}"
        return f"row {shown(label)} (position {row})"


def open_source(games: Any, cleanup: ExitStack) -> Source:
    # As Python's floats, narrow ones would hide how few digits they hold.
    if isinstance(games, array.array | np.matrix):
        games = np.asarray(games)
    if is_from(games, "pandas", "DataFrame"):
        columns = (column for _, column in games.items())
        return _table(games.columns, columns, len(games))._replace(labels=games.index)
    if is_from(games, "pandas", "Series"):
        return _column(games)._replace(labels=games.index)
    if is_from(games, "polars", "DataFrame"):
        return _table(games.columns, games, len(games))
    if is_from(games, "pyarrow", "Table", "RecordBatch"):
        return _pyarrow_table(games)
    if isinstance(games, np.ndarray):
        return _array(games)
    if _is_column(games):
        return _column(games)
    if hasattr(type(games), "__arrow_c_stream__"):
        stream = open_stream(games)
        cleanup.callback(stream.close)
        return _stream(stream)
    return _iterable(games)


def _is_column(games: object) -> bool:
    return (
        (is_from(games, "pandas", "Index") and not is_from(games, "pandas", "MultiIndex"))
        or is_from(games, "pandas.api.extensions", "ExtensionArray")
        or is_from(games, "polars", "Series")
        or is_from(games, "pyarrow", "Array", "ChunkedArray")
    )


def _named(names: Any, source: Source) -> Source:
    """`source`, if these are the names of columns of dice."""
    if len(names) > _MOST_COLUMNS:
        raise LimitError(
            f"there are {len(names):,} columns, and a game has at most 1,000 rolls;"
            " give a row for each game"
        )
    # Python's own numbers print plainly, where NumPy's print their types.
    names = names.tolist() if hasattr(names, "tolist") else names
    refuse_strays(names, "select only the dice columns, or make it the index")
    return source._replace(
        column_names=[shown(name) for name in names] if len(names) > 1 else [],
        single_rolls=SingleRolls.WARN,
        warning=warning_about(names),
    )


def _table(names: Any, columns: Iterable[Any], rows: int) -> Source:
    if rows and not len(names):
        raise DiceError("the table has no columns; select the columns that hold the dice")
    source = _named(names, Source((), rows))
    named_columns = zip(names, columns, strict=True)
    arrays = [checked(column, f"column {shown(name)}") for name, column in named_columns]
    return source._replace(chunks=chunks(arrays, rows))


def _pyarrow_table(table: Any) -> Source:
    metadata = table.schema.metadata or {}
    table = table.select(data_positions(table.column_names, metadata.get(b"pandas")))
    return _table(table.column_names, table.columns, len(table))


def _column(games: Any) -> Source:
    column = checked(games, "the column")
    source = Source(chunks([column], len(games)), len(games))
    if isinstance(column.cells, np.ndarray) and len(games):
        return _with_fields(column.cells[0], source)
    return source


def _array(games: Any) -> Source:
    if games.ndim == 1 and games.dtype.names:
        columns = (games[name] for name in games.dtype.names)
        return _table(games.dtype.names, columns, len(games))
    if games.ndim == 1:
        return _column(games)
    if games.ndim != 2:
        cure = "pass one row a game and one column a roll"
        raise TypeError(f"the array has {games.ndim} dimensions; {cure}")
    source = _named(range(games.shape[1]), Source((), len(games)))
    matrix = checked(games, "the array")
    arrays = [Array(cells, matrix.name) for cells in matrix.cells.T]
    return source._replace(chunks=chunks(arrays, len(games)), single_rolls=SingleRolls.ACCEPT)


def _stream(stream: Stream) -> Source:
    headings = stream.headings
    names = [heading["name"] for heading in headings]
    positions = data_positions(names, stream.metadata.get("pandas"))
    source = Source(_stream_chunks(stream, positions), None)
    if stream.is_table:
        source = _named([names[position] for position in positions], source)
    for position in positions:
        if not headings[position]["can_hold_dice"]:
            name = f"column {shown(names[position])}" if stream.is_table else "the stream"
            raise wrong_type(name, headings[position]["kind"])
    return source


def _stream_chunks(stream: Stream, positions: list[int]) -> Iterator[Chunk]:
    for rows in each_part(stream):
        yield Table(len(rows), [ArrowColumn(rows, position) for position in positions])


def _iterable(games: Any) -> Source:
    kind = type(games)
    if isinstance(games, str | bytes):
        cure = "use best_score for one game, or pass a list of games"
        raise TypeError(f"{games[:40]!r} is text, not many games; {cure}")
    # Iterating a table of another library would yield its columns or their names.
    if hasattr(kind, "columns") or hasattr(kind, "schema"):
        cure = "collect it into a pandas, Polars or PyArrow table, or with Dask use map_partitions"
        what = f"this {kind.__name__} of {kind.__module__}"
        raise TypeError(f"{what} cannot be read row by row; {cure}")
    if isinstance(games, Mapping | Set) or not isinstance(games, Iterable):
        cure = "pass a list, an array, a column or a table"
        raise TypeError(f"a {kind.__name__} is not a sequence of games; {cure}")
    rows = len(games) if isinstance(games, list | tuple) else None
    rest = iter(games)
    head = list(islice(rest, 1))
    source = Source([chain(head, rest)], rows)
    return _with_fields(head[0], source) if head else source


def _with_fields(first_row: Any, source: Source) -> Source:
    """Checks the names that the first row carries, if any, as those of a table's columns."""
    # A named tuple has `_1` in place of a name that is no identifier.
    names = [name for name in _field_names(first_row) if not re.fullmatch(r"_\d+", name)]
    if not names:
        return source
    return _named(names, source)._replace(column_names=())


def _field_names(row: Any) -> Iterable[str]:
    """Those of a row from `iterrows`, a NumPy record or a named tuple."""
    if is_from(row, "pandas", "Series"):
        return list(row.index) if row.index.inferred_type == "string" else []
    if isinstance(row, np.void):
        return row.dtype.names or ()
    return getattr(row, "_fields", ())
