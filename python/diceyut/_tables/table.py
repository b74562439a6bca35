"""`Table`: the interface through which batches and logs read any container."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from .._native import shown
from .._optional import require
from .cells import Chunk, cut_into_chunks
from .results import Writer


class Table:
    """Columns of equal length, or a single column.

    This base class holds its columns in memory. Subclasses read other kinds of container.
    """

    # The name of a single column, if it has one.
    title: object = None
    # The number of rows, or None for a stream or a generator.
    rows: int | None
    # The number of columns, if this is a 2-D array.
    matrix_width: int | None = None
    # The index, if this is a pandas object.
    index: Any = None
    # The Series that label the rows, if this is a Polars object. The list may be empty.
    keys: list[Any] | None = None

    def __init__(
        self, columns: Sequence[Any], rows: int, names: Sequence[object] | None = None
    ) -> None:
        self._columns = columns
        self.rows = rows
        self._names = names

    def names(self) -> Sequence[object] | None:
        """The column labels, or None for a single column, a 2-D array or an iterable.

        Call this before `chunks`.
        """
        return self._names

    def chunks(self, positions: Sequence[int]) -> Iterable[Chunk]:
        """The columns at `positions`, in that order, as chunks for Rust."""
        columns = self.arrays(positions)
        return cut_into_chunks(columns, self.rows or 0, lambda at: self.describe(positions[at]))

    def arrays(self, positions: Sequence[int]) -> list[Any]:
        return [self._columns[position] for position in positions]

    def describe(self, position: int) -> str:
        """The column at `position`, as an error message names it."""
        names = self.names()
        if names is not None:
            return f"column {shown(names[position])}"
        return "the column" if self.matrix_width is None else "the array"

    def series_names(self) -> Sequence[object] | None:
        """The names of the columns that `series` can return, or None if this cannot be a log.

        Call this before `series`.
        """
        return None

    def series(self, positions: Sequence[int]) -> list[Any]:
        """The columns at `positions`: Polars Series for Polars, and otherwise pandas Series."""
        raise NotImplementedError

    def writer(self, feature: str) -> Writer:
        """The writer of this input's results. If pandas is missing, the error names `feature`."""
        if self.keys is not None:
            return _polars_writer()(self.keys)
        return _pandas_writer(feature)(self.index)

    def close(self) -> None:
        """Release a stream's producer. A database cannot run another query until then."""


# These are cached because even importing a loaded module takes a tenth of a small batch's time.
@cache
def _polars_writer() -> Callable[[Any], Writer]:
    from .to_polars import PolarsWriter

    return PolarsWriter


@cache
def _pandas_writer(feature: str) -> Callable[[Any], Writer]:
    require("pandas", feature)
    from .to_pandas import PandasWriter

    return PandasWriter
