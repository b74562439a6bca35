"""What holds the games: a table, a matrix, a column, a stream or any iterable."""

import array
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any

import numpy as np

from .._native import DiceError, LimitError, Stream, shown
from .._optional import is_from
from .chunks import AnyChunk, ArrowColumn, TableChunk, cut_into_chunks
from .columns import NamedCells, checked_cells, is_pyarrow, wrong_type
from .labels import in_native_byte_order
from .names import refuse_strays, warning_about
from .source import SingleRolls, Source
from .streams import data_positions, each_part, open_stream

# A table may be wider than its longest game, as the rest is padding. One wider than this has its
# games in columns, and is refused before time goes into checking each.
_MOST_COLUMNS = 10_000
# What a named tuple has in place of a name that is no identifier.
_RENAMED_FIELD = re.compile(r"_\d+")


def open_source(games: Any, cleanup: ExitStack) -> Source:
    """`cleanup` is given whatever must be closed once the games have been read."""
    if is_from(games, "pandas", "DataFrame"):
        columns = (column for _, column in games.items())
        return _with_labels(_table(games.columns, columns, len(games)), games.index)
    if is_from(games, "pandas", "Series"):
        return _with_labels(_column(games), games.index)
    if is_from(games, "polars", "DataFrame"):
        return _table(games.columns, games.get_columns(), len(games))
    if is_from(games, "pyarrow", "Table", "RecordBatch"):
        return _pyarrow_table(games)
    if isinstance(games, np.ndarray | array.array):
        return _array(games)
    if _is_column(games):
        return _column(games)
    if hasattr(type(games), "__arrow_c_stream__"):
        stream = open_stream(games)
        cleanup.callback(stream.close)
        return _stream(stream)
    return _iterable(games)


def _is_column(games: object) -> bool:
    if is_from(games, "pandas", "MultiIndex"):
        return False
    return (
        is_from(games, "pandas", "Index")
        or is_from(games, "pandas.api.extensions", "ExtensionArray")
        or is_from(games, "polars", "Series")
        or is_pyarrow(games)
    )


def _with_labels(source: Source, index: Any) -> Source:
    return source._replace(labels=in_native_byte_order(index))


def _checked_names(names: Any) -> list[object]:
    """The names of a table's columns, if they are those of columns of dice."""
    if len(names) > _MOST_COLUMNS:
        raise LimitError(
            f"there are {len(names):,} columns, and a game has at most 1,000 rolls;"
            " give a row for each game"
        )
    # Python's own numbers print plainly, where NumPy's print their types.
    plain_names = list(names.tolist() if hasattr(names, "tolist") else names)
    refuse_strays(plain_names, "select only the dice columns, or make it the index")
    return plain_names


def _table_source(names: list[object], chunks: Iterable[AnyChunk], rows: int | None) -> Source:
    # A lone column holds whole games, so a roll has no column of its own.
    column_names = [shown(name) for name in names] if len(names) > 1 else []
    return Source(chunks, rows, SingleRolls.WARN, column_names, warning_about(names))


def _table(names: Any, columns: Iterable[Any], rows: int) -> Source:
    _refuse_rows_without_columns(rows, len(names))
    names = _checked_names(names)
    named_columns = zip(names, columns, strict=True)
    cells = [checked_cells(column, f"column {shown(name)}") for name, column in named_columns]
    return _table_source(names, cut_into_chunks(cells, rows), rows)


def _refuse_rows_without_columns(rows: int, columns: int) -> None:
    if rows > 0 and columns == 0:
        raise DiceError("the table has no columns; select the columns that hold the dice")


def _pyarrow_table(table: Any) -> Source:
    metadata = table.schema.metadata or {}
    positions = data_positions(table.column_names, metadata.get(b"pandas"))
    table = table.select(positions)
    return _table(table.column_names, table.columns, len(table))


def _column(games: Any) -> Source:
    column = checked_cells(games, "the column")
    source = Source(cut_into_chunks([column], len(games)), len(games))
    if isinstance(column.cells, np.ndarray) and len(games) > 0:
        return _with_field_names(source, column.cells[0])
    return source


def _array(games: Any) -> Source:
    if isinstance(games, array.array | np.matrix):
        # The first would yield Python's floats, which hide how few digits narrow ones hold. The
        # second has no rows or columns of one dimension.
        games = np.asarray(games)
    if games.ndim == 1 and games.dtype.names:
        columns = (games[name] for name in games.dtype.names)
        return _table(games.dtype.names, columns, len(games))
    if games.ndim == 1:
        return _column(games)
    if games.ndim != 2:
        hint = "pass one row a game and one column a roll"
        raise TypeError(f"the array has {games.ndim} dimensions; {hint}")
    return _matrix(games)


def _matrix(games: Any) -> Source:
    rows, width = games.shape
    names = _checked_names(range(width))
    matrix = checked_cells(games, "the array")
    columns = [NamedCells(cells, matrix.name) for cells in matrix.cells.T]
    source = _table_source(names, cut_into_chunks(columns, rows), rows)
    # Its two dimensions say that each row is a game, even of one roll.
    return source._replace(single_rolls=SingleRolls.ACCEPT)


def _stream(stream: Stream) -> Source:
    if stream.is_table:
        return _stream_of_table(stream)
    [column] = stream.columns
    if not column["can_hold_dice"]:
        raise wrong_type("the stream", column["kind"])
    return Source(_stream_chunks(stream, positions=[0]), rows=None)


def _stream_of_table(stream: Stream) -> Source:
    all_columns = stream.columns
    all_names = [column["name"] for column in all_columns]
    positions = data_positions(all_names, stream.metadata.get("pandas"))
    columns = [all_columns[position] for position in positions]
    names = _checked_names([column["name"] for column in columns])
    for column in columns:
        if not column["can_hold_dice"]:
            raise wrong_type(f"column {shown(column['name'])}", column["kind"])
    return _table_source(names, _stream_chunks(stream, positions), rows=None)


def _stream_chunks(stream: Stream, positions: list[int]) -> Iterator[AnyChunk]:
    for rows in each_part(stream):
        _refuse_rows_without_columns(len(rows), len(positions))
        yield TableChunk(len(rows), [ArrowColumn(rows, position) for position in positions])


def _iterable(games: Any) -> Source:
    _refuse_other_than_rows(games)
    rows = len(games) if isinstance(games, list | tuple) else None
    rest = iter(games)
    # The first game, if there is one, is looked at and then put back.
    head = list(islice(rest, 1))
    source = Source([chain(head, rest)], rows)
    if not head:
        return source
    return _with_field_names(source, head[0])


def _refuse_other_than_rows(games: object) -> None:
    kind = type(games)
    if isinstance(games, str | bytes):
        hint = "use best_score for one game, or pass a list of games"
        raise TypeError(f"{games[:40]!r} is text, not many games; {hint}")
    # Iterating a table of another library would yield its columns or their names.
    if hasattr(kind, "columns") or hasattr(kind, "schema"):
        hint = "collect it into a pandas, Polars or PyArrow table, or with Dask use map_partitions"
        what = f"this {kind.__name__} of {kind.__module__}"
        raise TypeError(f"{what} cannot be read row by row; {hint}")
    if isinstance(games, Mapping | Set) or not isinstance(games, Iterable):
        hint = "pass a list, an array, a column or a table"
        raise TypeError(f"this {kind.__name__} is not a sequence of games; {hint}")


def _with_field_names(source: Source, first_row: Any) -> Source:
    """Checks the names that the first row carries, if any, as those of a table's columns."""
    fields = [name for name in _field_names(first_row) if not _RENAMED_FIELD.fullmatch(name)]
    if not fields:
        return source
    names = _checked_names(fields)
    return source._replace(single_rolls=SingleRolls.WARN, warning=warning_about(names))


def _field_names(row: Any) -> Iterable[str]:
    """Those of a row from `iterrows`, a NumPy record or a named tuple."""
    if is_from(row, "pandas", "Series"):
        return list(row.index) if row.index.inferred_type == "string" else []
    if isinstance(row, np.void):
        return row.dtype.names or ()
    return getattr(row, "_fields", ())
