"""Columns of NumPy, pandas, Polars and PyArrow, as the chunks that Rust reads."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import ArrowRows, Stream
from .._optional import is_from

_NEVER_DICE = re.compile(
    r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct", re.I
)
# The type codes of the NumPy numbers that Rust reads.
_NATIVE = "bBhHiIlLqQfd"
# Cells copied at a time: this bounds the extra memory and the wait for Ctrl-C.
_CELLS_A_CHUNK = 1 << 19
# A cell of a narrow table may be a whole game, so it counts as several.
_LEAST_CELLS_A_ROW = 8


class Array(NamedTuple):
    """Sliceable cells, and what a message calls them."""

    cells: Any
    name: str


class NumPyColumn(NamedTuple):
    numbers: NDArray[Any]
    # True where a cell is missing.
    mask: NDArray[np.bool_] | None


class ArrowColumn(NamedTuple):
    rows: ArrowRows
    position: int


Column: TypeAlias = NumPyColumn | ArrowColumn | list[object]


class Table(NamedTuple):
    rows: int
    columns: list[Column]


# An iterator yields Python objects, each a whole game.
Chunk: TypeAlias = Table | Iterator[object]


def wrong_type(name: str, kind: object) -> TypeError:
    cure = "use whole numbers or text, or leave it out"
    return TypeError(f"{name} has the type {kind}, which holds no dice; {cure}")


def checked(column: Any, name: str) -> Array:
    """The array inside a column, whose type must be able to hold dice."""
    kind = column.type if _is_pyarrow(column) else column.dtype
    if is_from(kind, "pandas", "CategoricalDtype"):
        kind = kind.categories.dtype
    if len(column) and _NEVER_DICE.match(str(getattr(kind, "name", kind))):
        raise wrong_type(name, kind)
    if is_from(column, "pandas", "Series", "Index"):
        column = column.array
    return Array(_unwrapped(column), name)


def chunks(arrays: list[Array], rows: int) -> Iterator[Chunk]:
    """All rows at once if they can be read in place, and otherwise copies of a few at a time."""
    if rows == 0:
        return
    in_place = [column for array in arrays if (column := _in_place(array)) is not None]
    if len(in_place) == len(arrays):
        yield Table(rows, in_place)
        return
    size = _CELLS_A_CHUNK // max(_LEAST_CELLS_A_ROW, len(arrays))
    for first in range(0, rows, size):
        end = min(first + size, rows)
        columns = [_column(Array(array.cells[first:end], array.name)) for array in arrays]
        if len(columns) == 1 and isinstance(columns[0], list):
            yield iter(columns[0])
        else:
            yield Table(end - first, columns)


def is_polars_1(value: object) -> bool:
    if not is_from(value, "polars", "Series", "DataFrame"):
        return False
    version: str = sys.modules["polars"].__version__
    return version.startswith("1.")


def _is_pyarrow(cells: object) -> bool:
    return is_from(cells, "pyarrow", "Array", "ChunkedArray")


def _is_nullable_numbers(cells: object) -> bool:
    return is_from(cells, "pandas.arrays", "IntegerArray", "FloatingArray")


def _unwrapped(cells: Any) -> Any:
    if is_from(cells, "pandas.arrays", "ArrowExtensionArray"):
        return cells.__arrow_array__()
    if is_from(cells, "pandas.arrays", "NumpyExtensionArray"):
        return np.asarray(cells)
    return cells


def _column(array: Array) -> Column:
    """The cells where they lie, or else a plainer copy, or else Python's objects."""
    column = _in_place(array)
    if column is not None:
        return column
    if is_from(array.cells, "polars", "Series"):
        return list(array.cells.to_list())
    copy = _plainer(array.cells)
    column = _in_place(Array(copy, array.name))
    if column is not None:
        return column
    # Python's floats would hide how few digits a float16 holds.
    return list(copy if copy.dtype.kind == "f" else copy.tolist())


def _in_place(array: Array) -> Column | None:
    cells = array.cells
    if _is_nullable_numbers(cells):
        # Every public way to these two copies them.
        return _numpy_column(cells._data, cells._mask)
    if isinstance(cells, np.ma.MaskedArray) and cells.mask is not np.ma.nomask:
        return _numpy_column(cells.data, np.ma.getmaskarray(cells))
    if isinstance(cells, np.ndarray):
        return _numpy_column(np.asarray(cells), None)
    if _is_pyarrow(cells):
        # An array alone has no stream in older versions.
        return _arrow_column(sys.modules["pyarrow"].table([cells], [""]), array.name)
    if is_from(cells, "polars", "Series") and _streams_soundly(cells):
        if is_polars_1(cells) and "Array" in str(cells.dtype):
            # It streams a sliced chunk of these wrongly, and joining chunks leaves none sliced.
            cells = cells.rechunk()
        return _arrow_column(cells, array.name)
    return None


def _numpy_column(numbers: NDArray[Any], mask: NDArray[np.bool_] | None) -> NumPyColumn | None:
    is_native = numbers.dtype.char in _NATIVE and numbers.dtype.isnative
    if not is_native or not numbers.flags.aligned or numbers.ndim != 1:
        return None
    if mask is not None and not mask.flags.c_contiguous:
        return None
    return NumPyColumn(numbers, mask)


def _arrow_column(source: object, name: str) -> ArrowColumn:
    with closing(Stream(source)) as stream:
        heading = stream.headings[0]
        if not heading["can_hold_dice"]:
            raise wrong_type(name, heading["kind"])
        return ArrowColumn(stream.read_all(), 0)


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
        cells = _unwrapped(categories.take(cells.codes, allow_fill=True))
    elif is_from(cells, "pandas.arrays", "SparseArray"):
        cells = np.asarray(cells)
    if isinstance(cells, np.ndarray) and cells.dtype.char in _NATIVE:
        return cells.astype(cells.dtype.newbyteorder("="), order="C")
    if _is_nullable_numbers(cells):
        return cells.copy()
    return cells
