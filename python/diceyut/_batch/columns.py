"""A column of NumPy, pandas, Polars or PyArrow as buffers that Rust reads in place."""

import importlib.util
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._optional import is_from

Mask = NDArray[np.bool_] | None

_NEVER_DICE = re.compile(r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct", re.I)
_POLARS_NUMBER = re.compile(r"(U?Int|Float)(8|16|32|64)")
# The type codes of the NumPy numbers that Rust reads.
_NATIVE = "bBhHiIlLqQfd"


class Column(NamedTuple):
    """Numbers, or text as (bytes, offsets)."""

    values: NDArray[Any] | tuple[NDArray[np.uint8], NDArray[np.int64]]
    missing: Mask = None


class Layout(NamedTuple):
    """One column a roll, unless another field says how a single column holds the games."""

    columns: list[Column]
    # One cell a game.
    whole_games: bool = False
    # This many rolls a game, one game after another.
    run_length: int = 0
    # Cut into games by (offsets, missing).
    lists: tuple[NDArray[np.int64], Mask] | None = None


def unwrap(column: Any, name: str) -> Any:
    """The sliceable array inside a column, whose type must be able to hold dice."""
    kind = column.type if is_from(column, "pyarrow", "Array", "ChunkedArray") else column.dtype
    kind = getattr(getattr(kind, "categories", None), "dtype", kind)
    if len(column) and _NEVER_DICE.match(str(getattr(kind, "name", kind))):
        raise TypeError(f"{name} has the type {kind}, which holds no dice; use whole numbers or text, or leave it out")
    if is_from(column, "pandas", "Series", "Index"):
        column = column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array
    if is_from(column, "pandas.arrays", "ArrowExtensionArray"):
        return column.__arrow_array__()
    if is_from(column, "polars", "Series") and _POLARS_NUMBER.fullmatch(str(kind)) and not column.null_count():
        return column.to_numpy()
    return column


def is_ready(array: Any) -> bool:
    """Whether Rust reads this array as it is."""
    if type(array) not in (np.ndarray, np.memmap):
        return False
    return array.dtype.char in _NATIVE and array.dtype.isnative and array.flags.aligned


def as_objects(array: Any) -> list[Any]:
    for method in ("to_pylist", "to_list"):
        if hasattr(array, method) and not is_from(array, "pandas", "Categorical"):
            return list(getattr(array, method)())
    # Python's floats would hide how few digits a float16 holds.
    return list(array if array.dtype.kind == "f" else array.tolist())


def as_column(array: Any) -> Column | None:
    """The buffers of an array of numbers or Arrow text, or None if its items must be read as objects."""
    array = _as_arrow(array)
    if is_ready(array):
        return Column(array)
    if isinstance(array, np.ma.MaskedArray):
        return _masked(as_column(array.data), np.ma.getmaskarray(array))
    if isinstance(array, np.ndarray):
        return Column(array.astype(array.dtype.newbyteorder("="))) if array.dtype.char in _NATIVE else None
    if is_from(array, "pandas", "Categorical") and len(array.categories):
        return _masked(as_column(unwrap(array.categories.take(array.codes), "a category")), array.isna())
    if is_from(array, "pandas.arrays", "IntegerArray", "FloatingArray"):
        return _masked(as_column(array.to_numpy(array.dtype.numpy_dtype, na_value=0)), array.isna())
    return _arrow_column(array) if is_from(array, "pyarrow", "Array") else None


def as_games(array: Any) -> Layout | None:
    """The layout of an array with one cell a game, or None if its items must be read as objects."""
    array = _as_arrow(array)
    if is_from(array, "pyarrow", "ListArray", "LargeListArray", "FixedSizeListArray"):
        items = as_column(array.flatten())
        offsets = np.zeros(len(array) + 1, np.int64)
        np.cumsum(array.value_lengths().fill_null(0).to_numpy(), out=offsets[1:])
        return items and Layout([items], lists=(offsets, _nulls(array)))
    column = as_column(array)
    return column and Layout([column], whole_games=True)


def _masked(column: Column | None, missing: NDArray[np.bool_]) -> Column | None:
    if column is None or not missing.any():
        return column
    return Column(column.values, np.ascontiguousarray(missing if column.missing is None else missing | column.missing))


def _as_arrow(array: Any) -> Any:
    """One plain Arrow array, if `array` is Arrow underneath."""
    if is_from(array, "polars", "Series") and importlib.util.find_spec("pyarrow") and not array.dtype.is_object():
        array = array if "Int128" in str(array.dtype) else array.to_arrow()
    if is_from(array, "pyarrow", "ChunkedArray"):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    return array.dictionary_decode() if is_from(array, "pyarrow", "DictionaryArray") else array


def _nulls(array: Any) -> Mask:
    return array.is_null().to_numpy(zero_copy_only=False) if array.null_count else None


def _arrow_column(array: Any) -> Column | None:
    import pyarrow as pa

    if pa.types.is_integer(array.type) or str(array.type) in ("float", "double"):
        return Column(
            np.require((array.fill_null(0) if array.null_count else array).to_numpy(), None, "A"), _nulls(array)
        )
    if str(array.type) in ("string", "large_string", "string_view") and len(array):
        array = array.cast(pa.large_string())
        _, offsets, text = array.buffers()
        spans = np.frombuffer(offsets, np.int64, len(array) + 1, array.offset * 8)
        return Column((np.frombuffer(text or b"", np.uint8), np.require(spans, None, "A")), _nulls(array))
    return None
