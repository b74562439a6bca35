"""Tables from PyArrow, and from any other object with `__arrow_c_stream__`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .._native import ArrowRows, Stream
from .._optional import is_from, require
from .cells import Chunk, column_type_error, no_columns_error
from .table import Table

# A stream's producer can report Ctrl-C only as the text of an error. This matches PyArrow's text
# for an interrupted Python generator, and DuckDB's for an interrupted query.
_CTRL_C = re.compile(r"(^|Python exception: )KeyboardInterrupt\b|^Query interrupted$", re.MULTILINE)


class ArrowStream(Table):
    """A table or column that is read through the Arrow stream interface.

    If `rows` is given, the data is in memory and is read whole. Otherwise it is read once, one
    record batch at a time.
    """

    def __init__(self, source: Any, rows: int | None) -> None:
        if is_from(source, "pyarrow", "Array"):
            source = sys.modules["pyarrow"].chunked_array([source])
        self._source = source
        self._stream: Stream | None = None
        self.rows = rows

    def _open_stream(self) -> Stream:
        if self._stream is None:
            with restoring_keyboard_interrupt():
                self._stream = Stream(self._source)
            self._fields = self._stream.columns
            names = [field["name"] for field in self._fields]
            self._positions = _data_positions(names, self._stream.metadata.get("pandas"))
        return self._stream

    def names(self) -> Sequence[object] | None:
        if not self._open_stream().is_table:
            return None
        return [self._fields[position]["name"] for position in self._positions]

    def chunks(self, positions: Sequence[int]) -> Iterable[Chunk]:
        stream = self._open_stream()
        stream_positions = [self._positions[position] for position in positions]
        for position, stream_position in zip(positions, stream_positions, strict=True):
            field = self._fields[stream_position]
            if not field["can_hold_dice"] and self.rows != 0:
                raise column_type_error(self.describe(position), field["kind"])
        parts = _each_part(stream) if self.rows is None else [stream.read_all()]
        return (_chunk(part, stream_positions) for part in parts if len(part) > 0)

    def series_names(self) -> Sequence[object] | None:
        """All column names, including those of a stored pandas index."""
        require("pyarrow", "from_log of an Arrow stream")
        import pyarrow as pa

        if isinstance(self._source, pa.ChunkedArray):
            return None
        self._reader = pa.RecordBatchReader.from_stream(self._source)
        return list(self._reader.schema.names)

    def series(self, positions: Sequence[int]) -> list[Any]:
        import pyarrow as pa

        schema = pa.schema([self._reader.schema.field(position) for position in positions])
        with restoring_keyboard_interrupt():
            batches = [batch.select(positions) for batch in self._reader]
        return [to_series(column) for column in pa.Table.from_batches(batches, schema).columns]

    def close(self) -> None:
        if self._stream is not None:
            self._stream.close()


def _each_part(stream: Stream) -> Iterator[ArrowRows]:
    while True:
        with restoring_keyboard_interrupt():
            part = stream.read_next()
        if part is None:
            return
        yield part


def _chunk(part: ArrowRows, positions: list[int]) -> Chunk:
    if not positions:
        raise no_columns_error()
    return len(part), [(part, position) for position in positions]


@contextmanager
def restoring_keyboard_interrupt() -> Iterator[None]:
    """Raise KeyboardInterrupt in place of an error that a producer raised because of Ctrl-C."""
    try:
        yield
    except (RuntimeError, ValueError) as error:
        if _CTRL_C.search(str(error)):
            raise KeyboardInterrupt from None
        raise


def _data_positions(names: Sequence[str], pandas_metadata: str | None) -> list[int]:
    """The positions of a table's columns, without those that were the index of a pandas frame."""
    index_columns = _index_columns(pandas_metadata)
    positions = [position for position, name in enumerate(names) if name not in index_columns]
    # The metadata survives a selection, so if only index columns remain, the user chose them.
    return positions or list(range(len(names)))


def _index_columns(pandas_metadata: str | None) -> list[object]:
    """The columns that `pandas_metadata` lists as the index.

    Any program may write this metadata, so text that is not in pandas' format lists none.
    """
    if pandas_metadata is None:
        return []
    try:
        return list(json.loads(pandas_metadata)["index_columns"])
    except (ValueError, KeyError, TypeError):
        return []


def to_series(array: Any) -> Any:
    """Convert a chunked array to a pandas Series that can be sorted, without losing digits."""
    import pandas as pd
    import pyarrow as pa

    array = _sortable(array)
    # The default conversion would round integers with nulls to floats, and would create a Python
    # object for every time of day.
    has_null_integers = pa.types.is_integer(array.type) and array.null_count > 0
    if has_null_integers or pa.types.is_time(array.type):
        return pd.Series(pd.arrays.ArrowExtensionArray(array))
    return array.to_pandas(date_as_object=False)


def _sortable(array: Any) -> Any:
    """The same values, with dictionary and view types converted to plain ones."""
    import pyarrow as pa

    if pa.types.is_dictionary(array.type):
        parts = [_sortable(chunk.dictionary).take(chunk.indices) for chunk in array.chunks]
        # The type must be given, as there may be no parts to infer it from.
        no_values = _sortable(pa.array([], array.type.value_type))
        return pa.chunked_array(parts, no_values.type)
    plain_types = {"string_view": pa.large_string(), "binary_view": pa.large_binary()}
    plain_type = plain_types.get(str(array.type))
    if plain_type is None:
        return array
    try:
        return array.cast(plain_type)
    except pa.ArrowNotImplementedError:
        # Before version 18, PyArrow cannot cast views.
        return pa.chunked_array([array.to_pylist()], plain_type)
