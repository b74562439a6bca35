"""The cells inside a column of NumPy, pandas, Polars or PyArrow, if its type can hold dice."""

import re
import sys
from typing import Any, NamedTuple

import numpy as np

from .._optional import is_from

# How the names of types begin, in any of these libraries.
_NEVER_DICE = re.compile(
    r"bool|date|time|duration|period|interval|complex|bytes|(large_)?binary|void|struct",
    re.IGNORECASE,
)


class NamedCells(NamedTuple):
    """Sliceable cells, and what a message calls them."""

    cells: Any
    name: str


def wrong_type(name: str, kind: object) -> TypeError:
    hint = "use whole numbers or text, or leave it out"
    return TypeError(f"{name} has the type {kind}, which holds no dice; {hint}")


def checked_cells(column: Any, name: str) -> NamedCells:
    """The array inside a column, whose type must be able to hold dice."""
    kind = _type_of_values(column)
    kind_name = str(getattr(kind, "name", kind))
    if len(column) > 0 and _NEVER_DICE.match(kind_name):
        raise wrong_type(name, kind)
    if is_from(column, "pandas", "Series", "Index"):
        column = column.array
    return NamedCells(unwrapped(column), name)


def _type_of_values(column: Any) -> Any:
    if is_pyarrow(column):
        return column.type
    if is_from(column.dtype, "pandas", "CategoricalDtype"):
        return column.dtype.categories.dtype
    if is_from(column.dtype, "pandas", "SparseDtype"):
        return column.dtype.subtype
    return column.dtype


def unwrapped(cells: Any) -> Any:
    """The array of PyArrow or NumPy inside one of pandas, if it is only a wrapper."""
    if is_from(cells, "pandas.arrays", "ArrowExtensionArray"):
        return cells.__arrow_array__()
    if is_from(cells, "pandas.arrays", "NumpyExtensionArray"):
        return np.asarray(cells)
    return cells


def is_pyarrow(cells: object) -> bool:
    return is_from(cells, "pyarrow", "Array", "ChunkedArray")


def is_polars_1(value: object) -> bool:
    if not is_from(value, "polars", "Series", "DataFrame"):
        return False
    version: str = sys.modules["polars"].__version__
    return version.startswith("1.")
