"""Columns of NumPy, pandas, Polars and PyArrow, as the chunks that Rust reads."""

import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import ArrowRows, Stream
from .._optional import is_from
from .columns import NamedCells, is_polars_1, is_pyarrow, unwrapped, wrong_type

# The type codes of the NumPy numbers that Rust reads.
_READABLE_TYPES = "bBhHiIlLqQfd"
# Cells copied at a time: this bounds the extra memory and the wait for Ctrl-C.
_CELLS_A_CHUNK = 1 << 19
# A cell of a narrow table may be a whole game, so it counts as several.
_LEAST_CELLS_A_ROW = 8


class NumPyColumn(NamedTuple):
    numbers: NDArray[Any]
    # True where a cell is missing.
    mask: NDArray[np.bool_] | None


class ArrowColumn(NamedTuple):
    rows: ArrowRows
    # Which of their columns it is.
    position: int


AnyColumn: TypeAlias = NumPyColumn | ArrowColumn | list[object]


class TableChunk(NamedTuple):
    rows: int
    # One of whole games, or else one for each roll.
    columns: list[AnyColumn]


# An iterator yields Python objects, each a whole game.
AnyChunk: TypeAlias = TableChunk | Iterator[object]


def cut_into_chunks(columns: list[NamedCells], rows: int) -> Iterator[AnyChunk]:
    """All rows at once if they can be read in place, and otherwise copies of a few at a time."""
    if rows == 0:
        return
    in_place = _all_in_place(columns)
    if in_place is not None:
        yield TableChunk(rows, in_place)
        return
    rows_a_chunk = _CELLS_A_CHUNK // max(_LEAST_CELLS_A_ROW, len(columns))
    for first in range(0, rows, rows_a_chunk):
        end = min(first + rows_a_chunk, rows)
        parts = [_readable(column.cells[first:end], column.name) for column in columns]
        if len(parts) == 1 and isinstance(parts[0], list):
            yield iter(parts[0])
        else:
            yield TableChunk(end - first, parts)


def _all_in_place(columns: list[NamedCells]) -> list[AnyColumn] | None:
    # Each is tried, even after one that must be copied, as trying checks its Arrow type.
    tried = [_in_place(column.cells, column.name) for column in columns]
    in_place = [column for column in tried if column is not None]
    return in_place if len(in_place) == len(columns) else None


def _readable(cells: Any, name: str) -> AnyColumn:
    """The cells where they lie, or else a plainer copy, or else Python's objects."""
    column = _in_place(cells, name)
    if column is not None:
        return column
    if is_from(cells, "polars", "Series"):
        return list(cells.to_list())
    copy = _plainer(cells)
    column = _in_place(copy, name)
    if column is not None:
        return column
    if copy.dtype.kind == "f":
        # These stay NumPy's floats, as Python's would hide how few digits a float16 holds.
        return list(copy)
    return list(copy.tolist())


def _in_place(cells: Any, name: str) -> AnyColumn | None:
    """None if Rust cannot read the cells where they lie."""
    if _is_nullable_numbers(cells):
        # Every public way to these two copies them.
        return _numpy_column(cells._data, cells._mask)
    if isinstance(cells, np.ma.MaskedArray) and cells.mask is not np.ma.nomask:
        return _numpy_column(cells.data, np.ma.getmaskarray(cells))
    if isinstance(cells, np.ndarray):
        return _numpy_column(np.asarray(cells), None)
    if is_pyarrow(cells):
        # An array alone has no stream in older versions.
        table = sys.modules["pyarrow"].table([cells], [""])
        return _arrow_column(table, name)
    if is_from(cells, "polars", "Series") and _streams_soundly(cells):
        if is_polars_1(cells) and "Array" in str(cells.dtype):
            # It streams a sliced chunk of these wrongly, and joining chunks leaves none sliced.
            cells = cells.rechunk()
        return _arrow_column(cells, name)
    return None


def _is_nullable_numbers(cells: object) -> bool:
    return is_from(cells, "pandas.arrays", "IntegerArray", "FloatingArray")


def _numpy_column(numbers: NDArray[Any], mask: NDArray[np.bool_] | None) -> NumPyColumn | None:
    has_readable_type = numbers.dtype.char in _READABLE_TYPES and numbers.dtype.isnative
    if not has_readable_type or not numbers.flags.aligned or numbers.ndim != 1:
        return None
    if mask is not None and not mask.flags.c_contiguous:
        return None
    return NumPyColumn(numbers, mask)


def _arrow_column(source: object, name: str) -> ArrowColumn:
    with closing(Stream(source)) as stream:
        column = stream.columns[0]
        if not column["can_hold_dice"]:
            raise wrong_type(name, column["kind"])
        return ArrowColumn(stream.read_all(), position=0)


def _streams_soundly(polars_series: Any) -> bool:
    # These are not standard Arrow.
    unsound = ["Object", "Int128", "Null"]
    if is_polars_1(polars_series):
        # It can stream these under a schema that does not fit them.
        unsound += ["Categorical", "Enum", "Decimal"]
    return not any(word in str(polars_series.dtype) for word in unsound)


def _plainer(cells: Any) -> Any:
    """A copy that is contiguous, in the machine's byte order, and neither coded nor sparse."""
    if is_from(cells, "pandas", "Categorical"):
        # Given a NumPy array, pandas picks a type that has room for missing values without
        # turning to floats.
        categories = sys.modules["pandas"].array(cells.categories.values)
        cells = unwrapped(categories.take(cells.codes, allow_fill=True))
    elif is_from(cells, "pandas.arrays", "SparseArray"):
        cells = _dense(cells)
    if isinstance(cells, np.ndarray) and cells.dtype.char in _READABLE_TYPES:
        return cells.astype(cells.dtype.newbyteorder("="), order="C")
    if _is_nullable_numbers(cells):
        return cells.copy()
    return cells


def _dense(sparse: Any) -> NDArray[Any]:
    dense = np.asarray(sparse)
    stored_type = sparse.dtype.subtype
    if stored_type.kind == "f" and dense.dtype.kind == "f":
        # pandas widens these, which would hide how few digits a float32 holds.
        return dense.astype(stored_type)
    return dense
