"""Columns of NumPy, pandas, Polars and PyArrow, as the chunks that Rust reads."""

import re
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._native import Stream
from .._optional import is_from

_NEVER_DICE = re.compile(
    r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct", re.I
)
# The type codes of the NumPy numbers that Rust reads.
_NATIVE = "bBhHiIlLqQfd"
# Cells copied at a time: this bounds the extra memory and the wait for Ctrl-C.
_CELLS_A_CHUNK = 1 << 20


def wrong_type(name: str, kind: object) -> TypeError:
    return TypeError(
        f"{name} has the type {kind}, which holds no dice; use whole numbers or text, or leave"
        " it out"
    )


def checked(column: Any, name: str) -> Any:
    """The sliceable array inside a column, whose type must be able to hold dice."""
    kind = column.type if is_from(column, "pyarrow", "Array", "ChunkedArray") else column.dtype
    kind = getattr(getattr(kind, "categories", None), "dtype", kind)
    if len(column) and _NEVER_DICE.match(str(getattr(kind, "name", kind))):
        raise wrong_type(name, kind)
    column = column.array if is_from(column, "pandas", "Series", "Index") else column
    return _unwrapped(column)


def _unwrapped(array: Any) -> Any:
    if is_from(array, "pandas.arrays", "ArrowExtensionArray"):
        return array.__arrow_array__()
    return np.asarray(array) if is_from(array, "pandas.arrays", "NumpyExtensionArray") else array


def chunks(arrays: list[Any], rows: int) -> Iterator[object]:
    """All rows at once if they can be read in place.

    A lone column of objects comes as an iterator of games.
    """
    columns = list(map(_in_place, arrays))
    if rows and all(columns):
        yield rows, columns
        return
    size = _CELLS_A_CHUNK // max(8, len(arrays))
    for first in range(0, rows, size):
        parts = [array[first : first + size] for array in arrays]
        columns = [_in_place(part) or _copied(part) for part in parts]
        yield (
            iter(columns[0])
            if [type(column) for column in columns] == [list]
            else (len(parts[0]), columns)
        )


def _in_place(array: Any) -> Any:
    """A `Stream` of one Arrow array, NumPy's (numbers, mask), or None."""
    mask = None
    if is_from(array, "pandas.arrays", "IntegerArray", "FloatingArray"):
        # Every public way to these two copies them.
        array, mask = array._data, array._mask
    elif isinstance(array, np.ma.MaskedArray):
        array, mask = array.data, None if array.mask is np.ma.nomask else array.mask
    if isinstance(array, np.ndarray):
        is_native = (
            array.dtype.char in _NATIVE
            and array.dtype.isnative
            and array.flags.aligned
            and array.ndim == 1
        )
        return (array, mask) if is_native and (mask is None or mask.flags.c_contiguous) else None
    if is_from(array, "pyarrow", "Array", "ChunkedArray") and getattr(array, "num_chunks", 1) == 1:
        stream = Stream(sys.modules["pyarrow"].table([array], [""]))
    elif (
        is_from(array, "polars", "Series")
        and array.n_chunks() == 1
        and not _is_bad_arrow(array.dtype)
    ):
        stream = Stream(array)
    else:
        return None
    return stream if stream.columns[0][2] else None


def _is_bad_arrow(polars_type: object) -> bool:
    """The first three are not standard, and Polars 1 can stream the others under a schema that does
    not fit them.
    """
    is_old = sys.modules["polars"].__version__.startswith("1.")
    return bool(
        re.search("Object|Int128|Null" + "|Categorical|Enum|Decimal" * is_old, str(polars_type))
    )


def _copied(array: Any) -> Any:
    """What `_in_place` gives for a plainer copy, or else a list of objects."""
    if is_from(array, "pandas", "Categorical"):
        # Given a NumPy array, pandas picks a type that has room for missing values without turning
        # to floats.
        array = _unwrapped(
            sys.modules["pandas"].array(array.categories.values).take(array.codes, allow_fill=True)
        )
    elif is_from(array, "pandas.arrays", "SparseArray"):
        array = np.asarray(array)
    if isinstance(array, np.ndarray) and array.dtype.char in _NATIVE:
        array = array.astype(array.dtype.newbyteorder("="), order="C")
    elif is_from(array, "pandas.arrays", "IntegerArray", "FloatingArray"):
        array = array.copy()
    elif is_from(array, "pyarrow", "ChunkedArray", "Array"):
        array = array.combine_chunks() if hasattr(array, "chunks") else array
        return _in_place(array) or array.to_pylist()
    elif is_from(array, "polars", "Series"):
        return _in_place(array.rechunk()) or array.to_list()
    # Python's floats would hide how few digits a float16 holds.
    return _in_place(array) or list(array if array.dtype.kind == "f" else array.tolist())
