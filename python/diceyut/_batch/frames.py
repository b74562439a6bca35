"""A batch's result as a Series or a DataFrame."""

from __future__ import annotations

from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._native import Solver
from .labels import take_labels, take_objects
from .session import JobResult
from .texts import PackedTexts, is_stored_in_arrow, strings
from .waiting import Tick

if TYPE_CHECKING:
    import pandas as pd

_PIECE_COLUMNS = ("piece", "better")
_SQUARE_COLUMNS = ("source", "target", "better_source")
# These are missing for a move that nothing betters.
_OPTIONAL_COLUMNS = ("better", "better_source")


def series(scores: NDArray[np.int64], absent: NDArray[np.bool_], labels: Any) -> pd.Series[int]:
    import pandas as pd

    return pd.Series(pd.arrays.IntegerArray(scores, absent), labels, copy=False)


def by_game(result: JobResult, labels: Any, tick: Tick) -> pd.DataFrame:
    """Every column is nullable, and missing for an absent game. `error` is missing for the rest."""
    import pandas as pd

    columns = {}
    for name, values in result.columns.items():
        if name == "error":
            errors = PackedTexts(*values)
            columns[name] = strings(errors, pd.StringDtype(), errors.are_empty(), tick)
        elif name == "order":
            columns[name] = strings(PackedTexts(*values), pd.StringDtype(), result.absent, tick)
        else:
            # Each has a mask of its own, so that editing one column leaves the others alone.
            columns[name] = _nullable(values, result.absent.copy())
    return pd.DataFrame(columns, labels, copy=False)


def _nullable(values: NDArray[Any], missing: NDArray[np.bool_]) -> Any:
    import pandas as pd

    array_types = {
        "i": pd.arrays.IntegerArray,
        "f": pd.arrays.FloatingArray,
        "b": pd.arrays.BooleanArray,
    }
    return array_types[values.dtype.kind](values, missing)


def by_move(result: JobResult, labels: Any, solver: Solver, tick: Tick) -> pd.DataFrame:
    """Each move has the label of its game."""
    import pandas as pd

    pieces = list(ascii_uppercase[: solver.pieces])
    squares = [square.name for square in solver.board.squares]
    # Each column is replaced where it stands, which frees its first form at once.
    columns = result.columns
    for column in columns:
        if column in _PIECE_COLUMNS:
            columns[column] = _names(column, columns[column], pieces, tick)
        elif column in _SQUARE_COLUMNS:
            columns[column] = _names(column, columns[column], squares, tick)
        elif column == "position":
            columns[column] = _positions(columns[column], tick)
        tick()
    if labels is None:
        labels = pd.RangeIndex(len(result.absent), name="game")
    index = take_labels(labels, columns.pop("row"), tick)
    return pd.DataFrame(columns, index, copy=False)


def wants_names_as_text() -> bool:
    """Whether Rust should write names as text for Arrow, or else as codes for Python's strings."""
    return is_stored_in_arrow(_name_type())


def _name_type() -> Any:
    """The type that this pandas gives a column of text."""
    import pandas as pd

    return pd.Index([""]).dtype


def _names(column: str, values: Any, names: list[str], tick: Tick) -> Any:
    """A missing name is empty as text. As a code, it is the one after the last name's."""
    import pandas as pd

    if wants_names_as_text():
        texts = PackedTexts(*values)
        missing = texts.are_empty() if column in _OPTIONAL_COLUMNS else None
        return strings(texts, _name_type(), missing)
    names_by_code = pd.Index([*names, None], dtype=_name_type())
    return take_objects(names_by_code, values, tick)


def _positions(values: Any, tick: Tick) -> pd.Categorical:
    import pandas as pd

    codes, texts = values
    categories = strings(PackedTexts(*texts), _name_type(), None, tick)
    return pd.Categorical.from_codes(codes, pd.Index(categories))
