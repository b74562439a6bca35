"""The `weights` argument: how often each face of the die falls."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Set
from itertools import islice

from ._native import shown, whole_number
from ._optional import is_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HINT = "give a list with one number for each face, from roll 1 up, or a dict from face to weight"
# More than any die has faces. Reading stops here, as an iterator may be endless.
_TOO_MANY = 100
# What Polars calls the column of counts beside the values that it has counted.
_NAMES_OF_COUNTS = ("count", "proportion", "len")


def read_weights(weights: Any, faces: int) -> list[float] | None:
    """A number for each face, from roll 1 up."""
    if weights is None:
        return None
    labelled = _labelled_weights(weights)
    if labelled is not None:
        return _by_face(labelled, faces)
    if isinstance(weights, str | bytes | Set) or not isinstance(weights, Iterable):
        raise TypeError(f"weights={shown(weights)} is not allowed; {_HINT}")
    first_weights = islice(weights, _TOO_MANY)
    numbers = [_number(roll, weight) for roll, weight in enumerate(first_weights, 1)]
    if len(numbers) == _TOO_MANY:
        raise ValueError(f"weights: {_TOO_MANY} or more are given; {_HINT}")
    return numbers


def _labelled_weights(weights: Any) -> Iterable[tuple[object, object]] | None:
    """Each label with its weight, or None if the weights go by position."""
    if isinstance(weights, Mapping):
        return weights.items()
    if is_from(weights, "pandas", "Series") and not _is_default_index(weights.index):
        return zip(weights.index.tolist(), weights.tolist(), strict=True)
    if is_from(weights, "pandas", "DataFrame") or is_from(weights, "polars", "DataFrame"):
        return _counts_in(weights)
    if is_from(weights, "polars", "Series") and hasattr(weights.dtype, "fields"):
        return _counts_in(weights.struct.unnest())
    if is_from(weights, "polars", "Series") and weights.name in _NAMES_OF_COUNTS:
        raise ValueError(
            f"weights: the column {weights.name!r} does not say which face each count belongs to;"
            " pass the whole frame, with its faces"
        )
    return None


def _is_default_index(index: Any) -> bool:
    is_range = isinstance(index, sys.modules["pandas"].RangeIndex)
    return is_range and index.start == 0 and index.step == 1 and index.name is None


def _counts_in(frame: Any) -> Iterable[tuple[object, object]]:
    counts = [name for name in frame.columns if name in _NAMES_OF_COUNTS]
    others = [name for name in frame.columns if name not in _NAMES_OF_COUNTS]
    if len(counts) != 1 or len(others) != 1:
        raise TypeError(
            "weights: a DataFrame must have just a column of faces and one named 'count',"
            " 'proportion' or 'len'; pass those, or one row or one column of it"
        )
    return zip(frame[others[0]].to_list(), frame[counts[0]].to_list(), strict=True)


def _by_face(labelled: Iterable[tuple[object, object]], faces: int) -> list[float]:
    weights: dict[int, float] = {}
    for label, weight in labelled:
        # The counts of a DataFrame are labelled by tuples.
        face = whole_number(label[0] if isinstance(label, tuple) and len(label) == 1 else label)
        if face is None or not 1 <= face <= faces:
            raise ValueError(
                f"weights: the die has no face {shown(label)}; label the weights from 1 to {faces},"
                " or pass them as a list"
            )
        if face in weights:
            raise ValueError(f"weights: face {face} is given twice; add its weights up")
        weights[face] = _number(face, weight)
    return [weights.get(face, 0.0) for face in range(1, faces + 1)]


def _number(roll: int, weight: Any) -> float:
    is_number = hasattr(weight, "__float__") and not isinstance(weight, str | bool)
    # A row of a 2-D array claims to be a float too.
    is_several = getattr(weight, "size", 1) != 1
    if is_several or not is_number:
        raise TypeError(f"weights: roll {roll} has the weight {shown(weight)}; {_HINT}")
    try:
        return float(weight)
    except OverflowError:
        raise ValueError(
            f"weights: the weight of roll {roll} is too large; scale the weights down"
        ) from None
