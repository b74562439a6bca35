"""Turning any supported container into a `Table`."""

import array
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from .._optional import is_from
from .arrow import ArrowStream, to_series
from .cells import Chunk
from .duckdb import DuckDBRelation
from .labels import in_native_byte_order
from .table import Table


def open_table(data: Any) -> Table | None:
    """`data` as a `Table`, which the caller must close, or None if its type is not supported."""
    if isinstance(data, (list, tuple)):
        return Items(data, len(data))
    if isinstance(data, (np.ndarray, array.array)):
        return _array(data)
    if is_from(data, "pandas", "DataFrame"):
        return PandasFrame(data)
    if is_from(data, "pandas", "Series"):
        return _pandas_series(data)
    if is_from(data, "polars", "Series", "DataFrame"):
        return _polars(data)
    if _is_pandas_array(data):
        return Table([getattr(data, "array", data)], len(data))
    return _stream_or_iterable(data)


def _stream_or_iterable(data: Any) -> Table | None:
    if is_from(data, "duckdb", "DuckDBPyRelation"):
        return DuckDBRelation(data)
    if is_from(data, "pyarrow", "Array", "ChunkedArray", "Table", "RecordBatch"):
        return ArrowStream(data, len(data))
    if hasattr(type(data), "__arrow_c_stream__") and not is_from(data, "polars", "LazyFrame"):
        return ArrowStream(data, rows=None)
    # Iterating a table of another library would yield its columns or their names.
    if looks_like_table(data):
        return None
    if isinstance(data, str | bytes | Mapping | Set) or not isinstance(data, Iterable):
        return None
    return Items(data, rows=None)


def looks_like_table(data: object) -> bool:
    kind = type(data)
    return hasattr(kind, "columns") or hasattr(kind, "schema")


class Items(Table):
    """An iterable of Python objects, each of which is a whole game."""

    def __init__(self, items: Iterable[object], rows: int | None) -> None:
        self._items = items
        self.rows = rows
        self._names = None

    def chunks(self, positions: Sequence[int]) -> Iterable[Chunk]:
        return [iter(self._items)]


def _array(data: Any) -> Table:
    if isinstance(data, array.array | np.matrix):
        # An `array.array` would yield Python floats, which hide how few digits a float32 holds. The
        # rows and columns of an `np.matrix` would stay two-dimensional.
        data = np.asarray(data)
    if data.ndim == 1 and data.dtype.names:
        fields = data.view(np.ndarray) if isinstance(data, np.recarray) else data
        return Table([fields[name] for name in data.dtype.names], len(data), data.dtype.names)
    if data.ndim == 1:
        return Table([data], len(data))
    if data.ndim != 2:
        hint = "pass one row per game and one column per roll"
        raise TypeError(f"the array has {data.ndim} dimensions; {hint}")
    matrix = Table(data.T, len(data))
    matrix.matrix_width = data.shape[1]
    return matrix


def _is_pandas_array(data: object) -> bool:
    if is_from(data, "pandas", "Index"):
        return not is_from(data, "pandas", "MultiIndex")
    return is_from(data, "pandas.api.extensions", "ExtensionArray")


def _pandas_series(series: Any) -> Table:
    column = Table([series.array], len(series))
    column.title = series.name
    column.index = in_native_byte_order(series.index)
    return column


class PandasFrame(Table):
    def __init__(self, frame: Any) -> None:
        self._frame = frame
        self.index = in_native_byte_order(frame.index)
        # `tolist` gives Python numbers. NumPy's would print with their types.
        self._names = frame.columns.tolist()
        self.rows = len(self.index)

    def arrays(self, positions: Sequence[int]) -> list[Any]:
        # This method is private, but every public accessor creates a Series. For ten columns, that
        # takes ten times as long as a small batch.
        get_array = getattr(self._frame, "_get_column_array", None)
        if get_array is None:
            return [self._frame.iloc[:, position].array for position in positions]
        return [get_array(position) for position in positions]

    def series_names(self) -> list[object]:
        """The names of the columns, followed by those of the index levels."""
        columns = list(self._frame.columns)
        levels = [name for name in self.index.names if name is not None and name not in columns]
        return columns + levels

    def series(self, positions: Sequence[int]) -> list[Any]:
        return [self._series(position) for position in positions]

    def _series(self, position: int) -> Any:
        pd = sys.modules["pandas"]
        if position < len(self._frame.columns):
            column = self._frame.iloc[:, position]
        else:
            level = self.index.names.index(self.series_names()[position])
            # Drop the names, or pandas would mistake `level` for the name of another level.
            numbered = self.index.set_names([None] * self.index.nlevels)
            column = pd.Series(numbered.get_level_values(level), self.index)
        if isinstance(column.dtype, pd.ArrowDtype):
            return to_series(column.array.__arrow_array__()).set_axis(self.index)
        return in_native_byte_order(column)


def _polars(data: Any) -> Table:
    pl = sys.modules["polars"]
    table: Table
    if isinstance(data, pl.DataFrame):
        table = PolarsFrame(data.get_columns(), len(data), data.columns)
    elif isinstance(data.dtype, pl.Struct):
        return _polars(data.struct.unnest())
    else:
        table = Table([data], len(data))
        table.title = data.name
    table.keys = []
    return table


class PolarsFrame(Table):
    def series_names(self) -> Sequence[object] | None:
        return self.names()

    def series(self, positions: Sequence[int]) -> list[Any]:
        return self.arrays(positions)
