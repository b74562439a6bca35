"""Columns of NumPy, pandas, Polars and PyArrow, as the chunks that Rust reads."""

import re
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._native import Stream
from .._optional import is_from

_NEVER_DICE = re.compile(r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct", re.I)
# The type codes of the NumPy numbers that Rust reads.
_NATIVE = "bBhHiIlLqQfd"
# Cells copied at a time: this bounds the extra memory and the wait for Ctrl-C.
_CELLS_A_CHUNK = 1 << 20


def wrong_type(name: str, kind: object) -> TypeError:
    return TypeError(f"{name} has the type {kind}, which holds no dice; use whole numbers or text, or leave it out")


def checked(column: Any, name: str) -> Any:
    """The sliceable array inside a column, whose type must be able to hold dice."""
    kind = column.type if is_from(column, "pyarrow", "Array", "ChunkedArray") else column.dtype
    kind = getattr(getattr(kind, "categories", None), "dtype", kind)
    if len(column) and _NEVER_DICE.match(str(getattr(kind, "name", kind))):
        raise wrong_type(name, kind)
    return column.array if is_from(column, "pandas", "Series", "Index") else column


def chunks(arrays: list[Any], rows: int) -> Iterator[object]:
    """All rows at once if they can be read in place. A lone column of objects comes as an iterator of games."""
    columns = list(map(_in_place, arrays))
    if all(columns):
        yield rows, columns
        return
    size = _CELLS_A_CHUNK // max(8, len(arrays))
    for first in range(0, rows, size):
        parts = [array[first : first + size] for array in arrays]
        columns = [_in_place(part) or _copied(part) for part in parts]
        yield iter(columns[0]) if [type(column) for column in columns] == [list] else (len(parts[0]), columns)


def _in_place(array: Any) -> Any:
    """An Arrow `Stream`, NumPy's (numbers, mask), or None."""
    mask = None
    if is_from(array, "pandas.arrays", "ArrowExtensionArray"):
        array = array.__arrow_array__()
    elif is_from(array, "pandas.arrays", "NumpyExtensionArray"):
        array = np.asarray(array)
    elif is_from(array, "pandas.arrays", "IntegerArray", "FloatingArray"):
        # Every public way to these two copies them.
        array, mask = array._data, array._mask
    elif isinstance(array, np.ma.MaskedArray):
        array, mask = array.data, None if array.mask is np.ma.nomask else array.mask
    if isinstance(array, np.ndarray):
        is_native = array.dtype.char in _NATIVE and array.dtype.isnative and array.flags.aligned and array.ndim == 1
        return (array, mask) if is_native and (mask is None or mask.flags.c_contiguous) else None
    if is_from(array, "pyarrow", "Array", "ChunkedArray"):
        array = sys.modules["pyarrow"].table([array], [""])
    if hasattr(array, "__arrow_c_stream__") and not (is_from(array, "polars", "Series") and _is_bad_arrow(array.dtype)):
        stream = Stream(array)
        return stream if stream.columns[0][2] else None
    return None


def _is_bad_arrow(polars_type: object) -> bool:
    """Object and Int128 are not standard, and Polars 1 can stream the others under a schema that does not fit them."""
    is_old = sys.modules["polars"].__version__.startswith("1.")
    return bool(re.search("Object|Int128" + "|Categorical|Enum|Decimal" * is_old, str(polars_type)))


def _copied(array: Any) -> Any:
    """What `_in_place` gives for a plainer copy, or else a list of objects."""
    if is_from(array, "pandas", "Categorical"):
        # Given a NumPy array, pandas picks a type that has room for missing values without turning to floats.
        array = sys.modules["pandas"].array(array.categories.values).take(array.codes, allow_fill=True)
    elif is_from(array, "pandas.arrays", "SparseArray", "NumpyExtensionArray"):
        array = np.asarray(array)
    if isinstance(array, np.ndarray) and array.dtype.char in _NATIVE:
        array = array.astype(array.dtype.newbyteorder("="), order="C")
    elif is_from(array, "pandas.arrays", "IntegerArray", "FloatingArray"):
        array = array.copy()
    if hasattr(array, "to_pylist") or hasattr(array, "to_list"):
        return array.to_pylist() if hasattr(array, "to_pylist") else array.to_list()
    # Python's floats would hide how few digits a float16 holds.
    return _in_place(array) or list(array if array.dtype.kind == "f" else array.tolist())
