"""Factorising a pandas or Polars Series, so that each distinct value is parsed only once."""

import datetime
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._optional import is_from
from .labels import label_at
from .memory import check_memory_for

# NumPy's NaT.
NO_TIME = np.iinfo(np.int64).min


class Distinct(NamedTuple):
    # Each row's index into `values`. A missing value's is one past the last.
    codes: NDArray[np.uint32]
    # A pandas Index or a Polars Series.
    values: Any


def distinct(column: Any, *, sort: bool = False) -> Distinct:
    """The distinct values of `column`, and each row's index into them.

    The values of a Polars column are always sorted. Raises TypeError for values that cannot be
    compared or sorted, such as lists.
    """
    if is_from(column, "polars", "Series"):
        return _distinct_in_polars(column)
    return _distinct_in_pandas(column, sort)


def distinct_numbers(numbers: NDArray[np.int64], like: Any) -> Distinct:
    """The sorted distinct values of an array, computed by the library of the Series `like`.

    Both pandas and Polars are faster at this than NumPy.
    """
    return distinct(type(like)(numbers), sort=True)


def _distinct_in_polars(column: Any) -> Distinct:
    pl = sys.modules["polars"]
    check_memory_for(len(column))
    if column.dtype == pl.Object:
        column = pl.Series(column.name, column.to_list(), strict=False)
    kind = column.dtype
    if kind.is_nested() or kind == pl.Object:
        raise TypeError(f"{kind} has no order")
    if kind in (pl.Null, pl.Categorical):
        # Polars 1 would sort categories by their first appearance.
        column = column.cast(pl.String)
    values = column.drop_nulls().unique().sort()
    # Polars 1 cannot join on decimals.
    key_type = pl.String if kind == pl.Decimal else column.dtype
    numbered = values.cast(key_type).to_frame("value").with_row_index("code")
    rows = column.cast(key_type).to_frame("value")
    codes = rows.join(numbered, "value", "left", maintain_order="left")["code"]
    codes = codes.fill_null(len(values))
    return Distinct(codes.to_numpy().astype(np.uint32, copy=False), values.cast(kind))


def _distinct_in_pandas(column: Any, sort: bool) -> Distinct:
    pd = sys.modules["pandas"]
    try:
        if column.dtype == object and pd.api.types.infer_dtype(column) not in ("string", "integer"):
            codes, values = _distinct_objects(column.to_numpy(), sort)
        else:
            codes, values = pd.factorize(column, sort=sort)
    except NotImplementedError as error:
        raise TypeError(error) from None
    # pandas gives a missing value the code -1.
    codes[codes < 0] = len(values)
    return Distinct(codes.astype(np.uint32), values)


def _distinct_objects(objects: NDArray[np.object_], sort: bool) -> tuple[NDArray[np.intp], Any]:
    pd = sys.modules["pandas"]
    keys = np.fromiter(map(_exact_key, objects), object, len(objects))
    codes, distinct_keys = pd.factorize(keys, sort=sort)
    # The extra element receives the missing values, whose code is -1.
    values = np.empty(len(distinct_keys) + 1, object)
    values[codes] = objects
    return codes, pd.Index(values[:-1], dtype=object)


def _exact_key(value: object) -> object:
    """A key that is equal only for the same value, in the cases where `==` is too loose."""
    if isinstance(value, bool | np.bool_):
        # True equals 1, but it is not a roll.
        return (value,)
    if isinstance(value, datetime.datetime) and value.tzinfo is not None:
        # Within one zone, `==` ignores which occurrence of a repeated hour a time is in.
        return value.astimezone(datetime.UTC)
    if getattr(value, "fold", 0):
        return (value,)
    return value


def as_array(values: Any) -> NDArray[Any]:
    """Distinct values as a NumPy array, keeping the width of floats and the digits of integers."""
    is_exact_only_in_python = str(values.dtype).endswith("Int128")
    return np.array(values.to_list(), object) if is_exact_only_in_python else values.to_numpy()


def timestamps(column: Any) -> NDArray[np.int64] | None:
    """A column of dates, datetimes, periods or durations as integers, or None for another type.

    The integers are in the column's own unit, and a missing value is `NO_TIME`.
    """
    if is_from(column, "polars", "Series"):
        pl = sys.modules["polars"]
        if not column.dtype.is_temporal() or column.dtype == pl.Time:
            return None
        check_memory_for(len(column))
        return np.ascontiguousarray(column.to_physical().cast(pl.Int64).fill_null(NO_TIME))
    if column.dtype.kind in "mM" or is_from(column.dtype, "pandas", "PeriodDtype"):
        return np.ascontiguousarray(sys.modules["pandas"].Index(column).asi8)
    return None


def row_label(column: Any, row: int) -> object:
    return row if is_from(column, "polars", "Series") else label_at(column.index, row)
