"""The named columns of any kind of table, as pandas Series."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, TypeAlias

import pandas as pd

from .._batch.labels import in_native_byte_order
from .._batch.streams import passing_on_ctrl_c
from .._optional import is_from, require
from .arrow import HAS_ARROW, arrow_of, from_arrow, sortable
from .duckdb import from_duckdb
from .keywords import ColumnKeywords

# Each Series bears its column's name.
LogTable: TypeAlias = "dict[Hashable, pd.Series[Any]]"


def select(log: Any, keywords: ColumnKeywords) -> LogTable:
    if isinstance(log, pd.DataFrame):
        levels = [name for name in log.index.names if name is not None and name not in log.columns]
        names = keywords.checked_names([*log.columns, *levels])
        return {name: _from_pandas(log, name) for name in names}
    if is_from(log, "polars", "DataFrame"):
        names = keywords.checked_names(log.columns)
        return {name: _from_polars(log[name]) for name in names}
    if is_from(log, "duckdb", "DuckDBPyRelation"):
        names = keywords.checked_names(log.columns)
        named_columns = zip(names, from_duckdb(log, names), strict=True)
        return {name: column.rename(name) for name, column in named_columns}
    if is_from(log, "polars", "LazyFrame"):
        raise TypeError("log is a Polars LazyFrame; pass log.collect()")
    if hasattr(type(log), "__arrow_c_stream__") and not _is_column(log):
        return _from_stream(log, keywords)
    kind = f"{type(log).__module__}.{type(log).__name__}".removeprefix("builtins.")
    raise TypeError(
        f"log has the type {kind}; pass a pandas DataFrame, a Polars or Arrow table, or a DuckDB"
        " relation"
    )


def _is_column(log: object) -> bool:
    return (
        isinstance(log, pd.Series)
        or is_from(log, "polars", "Series")
        or is_from(log, "pyarrow", "ChunkedArray")
    )


def _from_pandas(log: pd.DataFrame, name: Any) -> pd.Series[Any]:
    """A column, or a level of the index."""
    column: pd.Series[Any]
    if name in log.columns:
        column = log[name]
    elif isinstance(log.index, pd.MultiIndex):
        column = pd.Series(log.index.get_level_values(name), log.index, name=name)
    else:
        column = pd.Series(log.index, log.index, name=name)
    column = in_native_byte_order(column)
    if isinstance(column.dtype, pd.ArrowDtype):
        array = sortable(arrow_of(column))
        column = pd.Series(pd.arrays.ArrowExtensionArray(array), log.index, name=name)
    return column


def _from_polars(column: Any) -> pd.Series[Any]:
    """By way of NumPy, as Polars' own `to_pandas` needs PyArrow."""
    import polars as pl

    if HAS_ARROW and column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return from_arrow(column.cast(pl.String).to_arrow()).rename(column.name)
    if column.dtype == pl.Time:
        column = column.cast(pl.Duration)
    if column.dtype.is_nested() or str(column.dtype).endswith("Int128"):
        return pd.Series(column.to_list(), dtype=object, name=column.name)
    values = pd.Series(column.to_numpy(), name=column.name)
    if column.dtype == pl.Datetime and column.dtype.time_zone:
        return values.dt.tz_localize("UTC").dt.tz_convert(column.dtype.time_zone)
    return values


def _from_stream(log: Any, keywords: ColumnKeywords) -> LogTable:
    require("pyarrow", "from_log of an Arrow stream")
    import pyarrow as pa

    reader = pa.RecordBatchReader.from_stream(log)
    names = keywords.checked_names(reader.schema.names)
    schema = pa.schema([reader.schema.field(name) for name in names])
    with passing_on_ctrl_c():
        batches = [batch.select(names) for batch in reader]
    table = pa.Table.from_batches(batches, schema)
    return {name: from_arrow(table[name]).rename(name) for name in names}
