"""A column as its distinct values, so that each is read only once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._batch.waiting import on_another_thread
from .._native import classify, shown

# What a value means: a number, None if it is missing, or else what is wrong with it.
Meaning: TypeAlias = int | str | None

# Fewer rows than this are numbered before Ctrl-C could be missed.
_FEWEST_FOR_A_THREAD = 200_000


class CodedColumn(NamedTuple):
    # Each row's index into `cells`.
    codes: NDArray[np.uint32]
    cells: list[Meaning]


class Distinct(NamedTuple):
    # Each row's index into `values`. A missing value's is one past the last.
    codes: NDArray[np.uint32]
    values: pd.Index[Any]

    def read(self, meaning: Callable[[Any], Meaning]) -> CodedColumn:
        cells = [meaning(value) for value in self.values.tolist()]
        return self.with_cells(cells)

    def with_cells(self, cells: list[Meaning]) -> CodedColumn:
        """`cells` has the meaning of each value. That of a missing one is added."""
        return CodedColumn(self.codes, [*cells, None])


def distinct(column: pd.Series[Any]) -> Distinct:
    try:
        codes, values = factorize(column)
    except (TypeError, NotImplementedError):
        raise TypeError(
            f"column {shown(column.name)} holds lists or the like; give each turn a row, as"
            " explode() does"
        ) from None
    if column.dtype == object and pd.api.types.infer_dtype(column) not in ("string", "integer"):
        codes, values = _split_by_type(column, codes)
    # pandas gives a missing value the code -1.
    codes[codes < 0] = len(values)
    return Distinct(codes.astype(np.uint32), values)


def _split_by_type(
    column: pd.Series[Any], codes: NDArray[np.intp]
) -> tuple[NDArray[np.intp], pd.Index[Any]]:
    """Numbers equal values apart if their types differ: True equals 1, yet it is no roll."""
    filled = np.flatnonzero(codes >= 0)
    cells = column.to_numpy()[filled]
    types = np.array([id(type(cell)) for cell in cells], np.uint64)
    type_codes, type_ids = factorize(types)
    # A value and a type make one number, as two digits do.
    pair_codes, pairs = factorize(codes[filled] * len(type_ids) + type_codes)
    values = np.empty(len(pairs), object)
    values[pair_codes] = cells
    codes[filled] = pair_codes
    return codes, pd.Index(values, dtype=object)


def factorize(column: Any, *, sort: bool = False) -> tuple[NDArray[np.intp], Any]:
    """pandas' own, but it lets Ctrl-C through."""
    if len(column) < _FEWEST_FOR_A_THREAD:
        return pd.factorize(column, sort=sort)
    return on_another_thread(lambda: pd.factorize(column, sort=sort))


def is_missing(value: object) -> bool:
    """Text such as "", " " and "nan" is missing too."""
    return not isinstance(value, int) and classify(str(value)) == "missing"


def whole_number(value: object) -> int | None:
    """4.0 and "4" are 4, but True is not 1."""
    try:
        number = float(str(value))
    except ValueError:
        return None
    return int(number) if number.is_integer() else None
