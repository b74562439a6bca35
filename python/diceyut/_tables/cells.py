"""Converting columns of NumPy, pandas, Polars and PyArrow to the chunks that Rust reads."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import ArrowRows, DiceError, Stream
from .._optional import is_from

# One of: an array of numbers; such an array and its mask of missing values; Arrow data and the
# index of a column in it; a list of Python objects.
Column: TypeAlias = (
    NDArray[Any] | tuple[NDArray[Any], NDArray[np.bool_]] | tuple[ArrowRows, int] | list[object]
)
# Either a row count and the columns (one of whole games, or one per roll), or an iterator of Python
# objects that are each a whole game.
Chunk: TypeAlias = tuple[int, list[Column]] | Iterator[object]

# The NumPy numbers that Rust reads, in the machine's byte order.
_READABLE_TYPES = frozenset(map(np.dtype, "bBhHiIlLqQfd"))
# Matches the name of a type that cannot hold dice, in any of these libraries.
_NON_DICE_TYPE = re.compile(
    r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct",
    re.IGNORECASE,
)
# The number of cells copied at a time. It bounds the extra memory and the wait for Ctrl-C.
_CELLS_PER_CHUNK = 1 << 19
# A cell of a narrow table may be a whole game, so it counts as several.
_MIN_CELLS_PER_ROW = 8


class _NonDiceTypeError(Exception):
    """A column's type cannot hold dice. The exception's argument is that type."""


def column_type_error(name: str, kind: object) -> TypeError:
    hint = "use whole numbers or text, or leave it out"
    return TypeError(f"{name} has the type {kind}, which holds no dice; {hint}")


def no_columns_error() -> DiceError:
    return DiceError("the table has no columns; select the columns that hold the dice")


def cut_into_chunks(
    columns: list[Any], rows: int, describe: Callable[[int], str]
) -> Iterable[Chunk]:
    """The columns as one chunk if Rust can read them in place, and otherwise as copied slices.

    Raises TypeError if a column's type cannot hold dice. `describe(position)` names that column in
    the message.
    """
    if rows == 0:
        return []
    columns = [_unwrapped(cells) for cells in columns]
    in_place: list[Column] = []
    for position, cells in enumerate(columns):
        try:
            column = _zero_copy_column(cells)
            if column is None:
                _check_type(cells)
            else:
                in_place.append(column)
        except _NonDiceTypeError as error:
            raise column_type_error(describe(position), error.args[0]) from None
    if len(in_place) == len(columns):
        return [(rows, in_place)]
    return _copied_chunks(columns, rows)


def _copied_chunks(columns: list[Any], rows: int) -> Iterator[Chunk]:
    step = _CELLS_PER_CHUNK // max(_MIN_CELLS_PER_ROW, len(columns))
    for first in range(0, rows, step):
        parts = [_to_column(cells[first : first + step]) for cells in columns]
        if len(parts) == 1 and isinstance(parts[0], list):
            yield iter(parts[0])
        else:
            yield min(step, rows - first), parts


def _to_column(cells: Any) -> Column:
    """`cells` in a form that Rust reads: in place, or else as a copy, or else as Python objects."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "OU":
        objects: list[object] = cells.tolist()
        return objects
    column = _zero_copy_column(cells)
    if column is not None:
        return column
    if is_from(cells, "polars", "Series"):
        return list(cells.to_list())
    copy = _plain_copy(cells)
    column = _zero_copy_column(copy)
    if column is not None:
        return column
    if copy.dtype.kind == "f":
        # Keep NumPy's scalars: Python floats would hide how few digits a float16 holds.
        return list(copy)
    return list(copy.tolist())


def _zero_copy_column(cells: Any) -> Column | None:
    """`cells` as a column that Rust reads in place, or None if that is not possible."""
    if type(cells) is np.ndarray:
        is_readable = cells.dtype in _READABLE_TYPES and cells.ndim == 1 and cells.flags.aligned
        return cells if is_readable else None
    if is_from(cells, "pyarrow", "ChunkedArray"):
        return _arrow_column(cells)
    if is_from(cells, "polars", "Series"):
        return _polars_column(cells)
    if _is_nullable_numbers(cells):
        # These attributes are private, but every public accessor makes a copy.
        return _masked(cells._data, cells._mask)
    if isinstance(cells, np.ma.MaskedArray) and cells.mask is not np.ma.nomask:
        return _masked(np.asarray(cells.data), np.ma.getmaskarray(cells))
    if isinstance(cells, np.ndarray):
        return _zero_copy_column(np.asarray(cells))
    return None


def _unwrapped(cells: Any) -> Any:
    """The PyArrow or NumPy array that a pandas array wraps, or else `cells` itself."""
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
    if _zero_copy_column(numbers) is None or not missing.flags.c_contiguous:
        return None
    return numbers, missing


def _arrow_column(source: object) -> Column:
    stream = Stream(source)
    if stream.is_table:
        raise _NonDiceTypeError("struct")
    [column] = stream.columns
    if not column["can_hold_dice"]:
        raise _NonDiceTypeError(column["kind"])
    return stream.read_all(), 0


def _polars_column(cells: Any) -> Column | None:
    is_version_1 = sys.modules["polars"].__version__.startswith("1.")
    kind = str(cells.dtype)
    if not _exports_valid_arrow(kind, is_version_1):
        return None
    if is_version_1 and "Array" in kind:
        # Polars 1 exports a sliced chunk of arrays incorrectly. Rechunking removes the slices.
        cells = cells.rechunk()
    return _arrow_column(cells)


@lru_cache(maxsize=64)
def _exports_valid_arrow(kind: str, is_version_1: bool) -> bool:
    """Whether Polars exports a column of the type named `kind` as valid, standard Arrow."""
    # These are not standard Arrow.
    invalid = ["Object", "Int128", "Null"]
    if is_version_1:
        # Polars 1 can export these with a schema that does not match the data.
        invalid += ["Categorical", "Enum", "Decimal"]
    return not any(word in kind for word in invalid)


def _check_type(cells: Any) -> None:
    kind = cells.dtype
    if is_from(kind, "pandas", "CategoricalDtype"):
        kind = kind.categories.dtype
    elif is_from(kind, "pandas", "SparseDtype"):
        kind = kind.subtype
    name = kind.type.__name__ if isinstance(kind, np.dtype) else str(kind)
    if _NON_DICE_TYPE.match(name):
        raise _NonDiceTypeError(kind)


def _plain_copy(cells: Any) -> Any:
    """`cells` as a contiguous array in native byte order, neither categorical nor sparse."""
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
        # Use a mask, as NaN for the missing values would turn integers into floats.
        return np.ma.MaskedArray(categories[codes], codes < 0)
    return _unwrapped(sys.modules["pandas"].array(categories).take(codes, allow_fill=True))


def _dense(sparse: Any) -> NDArray[Any]:
    dense = np.asarray(sparse)
    stored_type = sparse.dtype.subtype
    if stored_type.kind == "f" and dense.dtype.kind == "f":
        # pandas widens these, which would hide how few digits a float32 holds.
        return dense.astype(stored_type)
    return dense
