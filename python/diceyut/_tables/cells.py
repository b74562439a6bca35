"""Columns of NumPy, pandas, Polars and PyArrow, as the chunks that Rust reads."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import ArrowRows, DiceError, Stream
from .._optional import is_from

# Numbers; numbers and where they are missing; Arrow data and which of its columns; or objects.
Column: TypeAlias = (
    NDArray[Any] | tuple[NDArray[Any], NDArray[np.bool_]] | tuple[ArrowRows, int] | list[object]
)
# A count of rows, with one column of whole games or else one for each roll; or Python objects, each
# a whole game.
Chunk: TypeAlias = tuple[int, list[Column]] | Iterator[object]

# The NumPy numbers that Rust reads, in the machine's byte order.
_READABLE_TYPES = frozenset(map(np.dtype, "bBhHiIlLqQfd"))
# How the names of types begin, in any of these libraries.
_NEVER_DICE = re.compile(
    r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct",
    re.IGNORECASE,
)
# Cells copied at a time: this bounds the extra memory and the wait for Ctrl-C.
_CELLS_PER_CHUNK = 1 << 19
# A cell of a narrow table may be a whole game, so it counts as several.
_LEAST_CELLS_PER_ROW = 8


class _NoDiceError(Exception):
    """Its argument is a type that can hold no dice."""


def wrong_type(name: str, kind: object) -> TypeError:
    hint = "use whole numbers or text, or leave it out"
    return TypeError(f"{name} has the type {kind}, which holds no dice; {hint}")


def no_columns_error() -> DiceError:
    return DiceError("the table has no columns; select the columns that hold the dice")


def cut_into_chunks(
    columns: list[Any], rows: int, describe: Callable[[int], str]
) -> Iterable[Chunk]:
    """All rows at once if they can be read in place, and otherwise copies of a few at a time.

    `describe` gives what a message calls a column.
    """
    if rows == 0:
        return []
    columns = [_unwrapped(cells) for cells in columns]
    in_place: list[Column] = []
    for position, cells in enumerate(columns):
        try:
            column = _in_place(cells)
            if column is None:
                _check_type(cells)
            else:
                in_place.append(column)
        except _NoDiceError as error:
            raise wrong_type(describe(position), error.args[0]) from None
    if len(in_place) == len(columns):
        return [(rows, in_place)]
    return _copies(columns, rows)


def _copies(columns: list[Any], rows: int) -> Iterator[Chunk]:
    step = _CELLS_PER_CHUNK // max(_LEAST_CELLS_PER_ROW, len(columns))
    for first in range(0, rows, step):
        parts = [_readable(cells[first : first + step]) for cells in columns]
        if len(parts) == 1 and isinstance(parts[0], list):
            yield iter(parts[0])
        else:
            yield min(step, rows - first), parts


def _readable(cells: Any) -> Column:
    """The cells where they lie, or else a plainer copy, or else Python's objects."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "OU":
        objects: list[object] = cells.tolist()
        return objects
    column = _in_place(cells)
    if column is not None:
        return column
    if is_from(cells, "polars", "Series"):
        return list(cells.to_list())
    copy = _plainer(cells)
    column = _in_place(copy)
    if column is not None:
        return column
    if copy.dtype.kind == "f":
        # These stay NumPy's floats, as Python's would hide how few digits a float16 holds.
        return list(copy)
    return list(copy.tolist())


def _in_place(cells: Any) -> Column | None:
    """None if Rust cannot read the cells where they lie."""
    if type(cells) is np.ndarray:
        is_readable = cells.dtype in _READABLE_TYPES and cells.ndim == 1 and cells.flags.aligned
        return cells if is_readable else None
    if is_from(cells, "pyarrow", "ChunkedArray"):
        return _arrow_column(cells)
    if is_from(cells, "polars", "Series"):
        return _polars_column(cells)
    if _is_nullable_numbers(cells):
        # Every public way to these two copies them.
        return _masked(cells._data, cells._mask)
    if isinstance(cells, np.ma.MaskedArray) and cells.mask is not np.ma.nomask:
        return _masked(np.asarray(cells.data), np.ma.getmaskarray(cells))
    if isinstance(cells, np.ndarray):
        return _in_place(np.asarray(cells))
    return None


def _unwrapped(cells: Any) -> Any:
    """The array of PyArrow or NumPy inside one of pandas, if it is only a wrapper."""
    if isinstance(cells, np.ndarray):
        return cells
    if is_from(cells, "pandas.arrays", "ArrowExtensionArray"):
        return cells.__arrow_array__()
    if is_from(cells, "pandas.arrays", "NumpyExtensionArray"):
        return np.asarray(cells)
    return cells


def _is_nullable_numbers(cells: object) -> bool:
    return is_from(cells, "pandas.arrays", "IntegerArray", "FloatingArray")


def _masked(numbers: NDArray[Any], missing: NDArray[np.bool_]) -> Column | None:
    if _in_place(numbers) is None or not missing.flags.c_contiguous:
        return None
    return numbers, missing


def _arrow_column(source: object) -> Column:
    stream = Stream(source)
    if stream.is_table:
        raise _NoDiceError("struct")
    [column] = stream.columns
    if not column["can_hold_dice"]:
        raise _NoDiceError(column["kind"])
    return stream.read_all(), 0


def _polars_column(cells: Any) -> Column | None:
    is_version_1 = sys.modules["polars"].__version__.startswith("1.")
    kind = str(cells.dtype)
    if not _streams_soundly(kind, is_version_1):
        return None
    if is_version_1 and "Array" in kind:
        # It streams a sliced chunk of these wrongly, and joining chunks leaves none sliced.
        cells = cells.rechunk()
    return _arrow_column(cells)


@lru_cache(maxsize=64)
def _streams_soundly(kind: str, is_version_1: bool) -> bool:
    # These are not standard Arrow.
    unsound = ["Object", "Int128", "Null"]
    if is_version_1:
        # It can stream these under a schema that does not fit them.
        unsound += ["Categorical", "Enum", "Decimal"]
    return not any(word in kind for word in unsound)


def _check_type(cells: Any) -> None:
    kind = cells.dtype
    if is_from(kind, "pandas", "CategoricalDtype"):
        kind = kind.categories.dtype
    elif is_from(kind, "pandas", "SparseDtype"):
        kind = kind.subtype
    name = kind.type.__name__ if isinstance(kind, np.dtype) else str(kind)
    if _NEVER_DICE.match(name):
        raise _NoDiceError(kind)


def _plainer(cells: Any) -> Any:
    """A copy that is contiguous, in the machine's byte order, and neither coded nor sparse."""
    if is_from(cells, "pandas", "Categorical"):
        cells = _decoded(cells)
    elif is_from(cells, "pandas.arrays", "SparseArray"):
        cells = _dense(cells)
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iuf":
        return cells.astype(cells.dtype.newbyteorder("="), order="C")
    if _is_nullable_numbers(cells):
        return cells.copy()
    return cells


def _decoded(categorical: Any) -> Any:
    categories = categorical.categories.values
    codes = categorical.codes
    if isinstance(categories, np.ndarray) and categories.dtype.kind in "iuf" and len(categories):
        # Room for missing values would turn integers into floats.
        return np.ma.MaskedArray(categories[codes], codes < 0)
    return _unwrapped(sys.modules["pandas"].array(categories).take(codes, allow_fill=True))


def _dense(sparse: Any) -> NDArray[Any]:
    dense = np.asarray(sparse)
    stored_type = sparse.dtype.subtype
    if stored_type.kind == "f" and dense.dtype.kind == "f":
        # pandas widens these, which would hide how few digits a float32 holds.
        return dense.astype(stored_type)
    return dense
