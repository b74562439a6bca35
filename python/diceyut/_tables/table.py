"""What every container looks like to batches and logs."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from .._native import shown
from .._optional import require
from .cells import Chunk, cut_into_chunks
from .results import Writer


class Table:
    """Columns of one length, or a lone column. This class serves those that are in memory."""

    # The name of a lone column, if it has one.
    title: object = None
    # Those of a stream or a generator are not known.
    rows: int | None
    # The count of columns, if this is a 2-D array.
    matrix_width: int | None = None
    # That of a pandas object.
    index: Any = None
    # For a Polars object, the Series that label its rows. There may be none.
    keys: list[Any] | None = None

    def __init__(
        self, columns: Sequence[Any], rows: int, names: Sequence[object] | None = None
    ) -> None:
        self._columns = columns
        self.rows = rows
        self._names = names

    def names(self) -> Sequence[object] | None:
        """None for a lone column, a matrix or an iterable. A batch asks this before all else."""
        return self._names

    def chunks(self, positions: Sequence[int]) -> Iterable[Chunk]:
        """These columns, in this order, as Rust reads them."""
        columns = self.arrays(positions)
        return cut_into_chunks(columns, self.rows or 0, lambda at: self.describe(positions[at]))

    def arrays(self, positions: Sequence[int]) -> list[Any]:
        return [self._columns[position] for position in positions]

    def describe(self, position: int) -> str:
        """What a message calls a column."""
        names = self.names()
        if names is not None:
            return f"column {shown(names[position])}"
        return "the column" if self.matrix_width is None else "the array"

    def series_names(self) -> Sequence[object] | None:
        """The names that `series` chooses from, or None if this container has no Series."""
        return None

    def series(self, positions: Sequence[int]) -> list[Any]:
        """Whole columns: Polars Series for Polars, and otherwise pandas Series."""
        raise NotImplementedError

    def writer(self, feature: str) -> Writer:
        """What makes the results for this input. `feature` is named if pandas is missing."""
        if self.keys is not None:
            return _polars_writer()(self.keys)
        return _pandas_writer(feature)(self.index)

    def close(self) -> None:
        """Frees a stream's producer. A database takes no other query until then."""


# Even an import that has been done takes a tenth of a small batch's time.
@cache
def _polars_writer() -> Callable[[Any], Writer]:
    from .to_polars import PolarsWriter

    return PolarsWriter


@cache
def _pandas_writer(feature: str) -> Callable[[Any], Writer]:
    require("pandas", feature)
    from .to_pandas import PandasWriter

    return PandasWriter
