"""The named columns of a DuckDB relation, as pandas Series."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from .._batch.streams import passing_on_ctrl_c
from .arrow import HAS_ARROW, from_arrow
from .cells import factorize

# DuckDB would give these whole numbers as floats, which lose digits, or as bytes. They may not fit
# in 64 bits either, so they travel as text.
_WIDE_INTEGER = re.compile(r"U?HUGEINT|BIGNUM|VARINT|DECIMAL\(\d+, ?0\)")


def from_duckdb(relation: Any, names: list[str]) -> list[pd.Series[Any]]:
    """DuckDB reads only these columns."""
    kinds = dict(zip(relation.columns, map(str, relation.types), strict=True))
    expressions = [_expression(name, kinds[name]) for name in names]
    fetched = _fetch(relation.project(", ".join(expressions)))
    columns = []
    for name, column in zip(names, fetched, strict=True):
        is_wide = _WIDE_INTEGER.fullmatch(kinds[name])
        columns.append(_whole_numbers(column) if is_wide else column)
    return columns


def _expression(name: str, kind: str) -> str:
    """The SQL that selects a column in a type that pandas can take."""
    escaped = name.replace('"', '""')
    column = f'"{escaped}"'
    if _WIDE_INTEGER.fullmatch(kind):
        return f"{column}::VARCHAR"
    if kind == "INTERVAL":
        # Intervals would arrive as offsets, which have no order.
        return f"{column} + TIMESTAMP 'epoch'"
    return column


def _fetch(relation: Any) -> list[pd.Series[Any]]:
    with passing_on_ctrl_c():
        if HAS_ARROW:
            return [from_arrow(array) for array in relation.to_arrow_table().columns]
        return [column for _, column in relation.df().items()]


def _whole_numbers(texts: pd.Series[Any]) -> pd.Series[Any]:
    """Of a 64-bit type if they fit one and none is missing, and otherwise Python's own."""
    if HAS_ARROW and not texts.hasnans:
        import pyarrow as pa

        # This is the quick way. It fails for a number that does not fit.
        with suppress(pa.ArrowInvalid):
            return from_arrow(pa.array(texts).cast(pa.int64()))
    codes, distinct_texts = factorize(texts)
    numbers = [int(text) for text in distinct_texts.tolist()]
    if texts.hasnans:
        # A missing value's code is -1, which takes the last.
        return pd.Series(np.array([*numbers, None], object)[codes])
    return pd.Series(pd.Index(numbers).take(codes))
