"""The named columns of any kind of table, as pandas Series."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from .._batch.streams import passing_on_ctrl_c
from .._native import shown
from .._optional import is_from, require

Table: TypeAlias = "dict[Hashable, pd.Series[Any]]"

# With PyArrow, text need not become Python objects, which takes longer than all the rest.
_HAS_ARROW = importlib.util.find_spec("pyarrow") is not None
# DuckDB would give these whole numbers as floats, which lose digits.
_WIDE_INTEGER = re.compile(r"U?HUGEINT|DECIMAL\(\d+, ?0\)")


class Names(NamedTuple):
    """The keywords of `from_log` that name columns."""

    game: Any
    turn: Hashable
    roll: Hashable
    piece: Hashable
    source: Hashable

    def given(self) -> Iterator[tuple[str, Hashable]]:
        """Each keyword with each column that it names."""
        for name in self.game if isinstance(self.game, list) else [self.game]:
            yield "game", name
        if self.turn is not None:
            yield "turn", self.turn
        yield "roll", self.roll
        if self.piece is not None:
            yield "piece", self.piece
        if self.source is not None:
            yield "source", self.source


def select(log: Any, names: Names) -> Table:
    """Each Series bears its column's name."""
    if isinstance(log, pd.DataFrame):
        levels = [name for name in log.index.names if name is not None and name not in log.columns]
        wanted = _checked(names, [*log.columns, *levels])
        return {name: _from_pandas(log, name) for name in wanted}
    if is_from(log, "polars", "DataFrame"):
        return {name: _from_polars(log[name]) for name in _checked(names, log.columns)}
    if is_from(log, "duckdb", "DuckDBPyRelation"):
        return _from_duckdb(log, _checked(names, log.columns))
    if is_from(log, "polars", "LazyFrame"):
        raise TypeError("log is a Polars LazyFrame; pass log.collect()")
    if hasattr(type(log), "__arrow_c_stream__") and not _is_column(log):
        return _from_stream(log, names)
    raise TypeError(
        f"log is a {type(log).__module__}.{type(log).__name__}; pass a pandas DataFrame, a Polars"
        " or Arrow table, or a DuckDB relation"
    )


def _is_column(log: object) -> bool:
    return (
        isinstance(log, pd.Series)
        or is_from(log, "polars", "Series")
        or is_from(log, "pyarrow", "ChunkedArray")
    )


def _checked(names: Names, known: Sequence[Hashable]) -> list[Any]:
    """The names, once each, if every one is that of just one column."""
    if isinstance(names.game, list) and not names.game:
        raise ValueError("game=[] names no column; give at least one")
    for keyword, name in names.given():
        if not pd.api.types.is_hashable(name) or is_from(name, "polars", "Expr"):
            raise TypeError(
                f"{keyword}= is given a {type(name).__name__}; pass the name of a column of the"
                f" log, such as {keyword}='{keyword}'"
            )
        count = known.count(name)
        if count != 1:
            choices = ", ".join(map(shown, known[:20]))
            raise ValueError(
                f"{keyword}={shown(name)} names {count or 'no'} columns of the log; choose one of"
                f" {choices}{_other_choice(keyword)}"
            )
    if isinstance(names.game, list) and len(set(names.game)) < len(names.game):
        raise ValueError(f"game={shown(names.game)} names a column twice; name each once")
    return list(dict.fromkeys(name for _, name in names.given()))


def _other_choice(keyword: str) -> str:
    choices = {"game": ", or a list of them", "turn": ", or None if the rows are in order"}
    return choices.get(keyword, "")


def _from_pandas(log: pd.DataFrame, name: Any) -> pd.Series[Any]:
    column: pd.Series[Any]
    if name in log.columns:
        column = log[name]
    else:
        level = log.index.get_level_values(log.index.names.index(name))
        column = pd.Series(level, log.index, name=name)
    if isinstance(column.dtype, pd.ArrowDtype):
        array = _plain(arrow_of(column))
        return pd.Series(pd.arrays.ArrowExtensionArray(array), log.index, name=name)
    return column


def _from_polars(column: Any) -> pd.Series[Any]:
    """By way of NumPy, as Polars' own `to_pandas` needs PyArrow."""
    import polars as pl

    if _HAS_ARROW and column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return from_arrow(column.cast(pl.String).to_arrow()).rename(column.name)
    if column.dtype == pl.Time:
        column = column.cast(pl.Duration)
    if column.dtype.is_nested() or str(column.dtype).endswith("Int128"):
        return pd.Series(column.to_list(), dtype=object, name=column.name)
    values = pd.Series(column.to_numpy(), name=column.name)
    if column.dtype == pl.Datetime and column.dtype.time_zone:
        return values.dt.tz_localize("UTC").dt.tz_convert(column.dtype.time_zone)
    return values


def _from_duckdb(relation: Any, wanted: list[str]) -> Table:
    """DuckDB reads only these columns."""
    kinds = dict(zip(relation.columns, map(str, relation.types), strict=True))
    expressions = []
    for name in wanted:
        expression = '"' + name.replace('"', '""') + '"'
        if _WIDE_INTEGER.fullmatch(kinds[name]):
            expression += "::BIGINT"
        elif kinds[name] == "INTERVAL":
            # Intervals would arrive as offsets, which have no order.
            expression += " + TIMESTAMP 'epoch'"
        expressions.append(expression)
    relation = relation.project(", ".join(expressions))
    with passing_on_ctrl_c():
        if _HAS_ARROW:
            columns = [from_arrow(array) for array in relation.to_arrow_table().columns]
        else:
            columns = [column for _, column in relation.df().items()]
    return {name: column.rename(name) for name, column in zip(wanted, columns, strict=True)}


def _from_stream(log: Any, names: Names) -> Table:
    require("pyarrow", "from_log of an Arrow stream")
    import pyarrow as pa

    reader = pa.RecordBatchReader.from_stream(log)
    wanted = _checked(names, reader.schema.names)
    schema = pa.schema([reader.schema.field(name) for name in wanted])
    with passing_on_ctrl_c():
        batches = [batch.select(wanted) for batch in reader]
    table = pa.Table.from_batches(batches, schema)
    return {name: from_arrow(table[name]).rename(name) for name in wanted}


def arrow_of(column: Any) -> Any:
    """The chunked array inside a Series of an `ArrowDtype`."""
    return column.array.__arrow_array__()


def from_arrow(array: Any) -> pd.Series[Any]:
    """A Series of one of pandas' usual types. A time of day becomes the time since midnight."""
    import pyarrow as pa

    array = _plain(array)
    if pa.types.is_time(array.type):
        array = array.cast(pa.time64("ns")).cast(pa.int64()).cast(pa.duration("ns"))
    column: pd.Series[Any] = array.to_pandas(date_as_object=False)
    return column


def _plain(array: Any) -> Any:
    """The same values without the layouts that pandas cannot sort: dictionaries and views."""
    import pyarrow as pa

    if pa.types.is_dictionary(array.type):
        parts = [_plain(chunk.dictionary).take(chunk.indices) for chunk in array.chunks]
        return pa.chunked_array(parts, _plain(pa.array([], array.type.value_type)).type)
    if pa.types.is_string_view(array.type):
        return _cast_view(array, pa.large_string())
    if pa.types.is_binary_view(array.type):
        return _cast_view(array, pa.large_binary())
    return array


def _cast_view(array: Any, kind: Any) -> Any:
    import pyarrow as pa

    try:
        return array.cast(kind)
    except pa.ArrowNotImplementedError:
        # Before version 18, PyArrow casts no views.
        return pa.chunked_array([array.to_pylist()], kind)
