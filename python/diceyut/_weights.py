"""The `weights` argument: the relative frequency of each face of the die."""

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
# No die has this many faces. Reading stops here, as an iterator may be endless.
_TOO_MANY = 100
# The names that Polars gives to a column of counts.
_COUNT_COLUMNS = ("count", "proportion", "len")


def read_weights(weights: Any, faces: int) -> list[float] | None:
    """Convert `weights` to a list of floats, from roll 1 up, or return None for None.

    The native solver checks the length of the list and the range of its values.
    """
    if weights is None:
        return None
    labelled = _labelled_weights(weights)
    if labelled is not None:
        return _in_face_order(labelled, faces)
    if isinstance(weights, str | bytes | Set) or not isinstance(weights, Iterable):
        raise TypeError(f"weights={shown(weights)} is not allowed; {_HINT}")
    first_weights = islice(weights, _TOO_MANY)
    numbers = [_as_float(roll, weight) for roll, weight in enumerate(first_weights, 1)]
    if len(numbers) == _TOO_MANY:
        raise ValueError(f"weights: {_TOO_MANY} or more are given; {_HINT}")
    return numbers


def _labelled_weights(weights: Any) -> Iterable[tuple[object, object]] | None:
    """Pairs of label and weight, or None if the weights are given by position."""
    if isinstance(weights, Mapping):
        return weights.items()
    if is_from(weights, "pandas", "Series") and not _is_default_index(weights.index):
        return zip(weights.index.tolist(), weights.tolist(), strict=True)
    if is_from(weights, "pandas", "DataFrame") or is_from(weights, "polars", "DataFrame"):
        return _labelled_counts(weights)
    if is_from(weights, "polars", "Series") and hasattr(weights.dtype, "fields"):
        return _labelled_counts(weights.struct.unnest())
    if is_from(weights, "polars", "Series") and weights.name in _COUNT_COLUMNS:
        raise ValueError(
            f"weights: the column {weights.name!r} does not say which face each count belongs to;"
            " pass the whole frame, with its faces"
        )
    return None


def _is_default_index(index: Any) -> bool:
    is_range = isinstance(index, sys.modules["pandas"].RangeIndex)
    return is_range and index.start == 0 and index.step == 1 and index.name is None


def _labelled_counts(frame: Any) -> Iterable[tuple[object, object]]:
    """Pairs of face and count, from a two-column frame such as Polars' `value_counts` gives."""
    counts = [name for name in frame.columns if name in _COUNT_COLUMNS]
    others = [name for name in frame.columns if name not in _COUNT_COLUMNS]
    if len(counts) != 1 or len(others) != 1:
        raise TypeError(
            "weights: a DataFrame must have just a column of faces and one named 'count',"
            " 'proportion' or 'len'; rename or select those, or pass a dict from face to weight"
        )
    return zip(frame[others[0]].to_list(), frame[counts[0]].to_list(), strict=True)


def _in_face_order(labelled: Iterable[tuple[object, object]], faces: int) -> list[float]:
    """The weights from roll 1 up. A face that has no label gets 0."""
    weights: dict[int, float] = {}
    for label, weight in labelled:
        # `DataFrame.value_counts` labels its counts with tuples.
        face = whole_number(label[0] if isinstance(label, tuple) and len(label) == 1 else label)
        if face is None or not 1 <= face <= faces:
            raise ValueError(
                f"weights: the die has no face {shown(label)}; label each weight by its roll,"
                f" from 1 to {faces}, or use a solver with more faces"
            )
        if face in weights:
            raise ValueError(f"weights: face {face} is given twice; add its weights up")
        weights[face] = _as_float(face, weight)
    return [weights.get(face, 0.0) for face in range(1, faces + 1)]


def _as_float(roll: int, weight: Any) -> float:
    is_number = hasattr(weight, "__float__") and not isinstance(weight, str | bool)
    # A row of a 2-D array has `__float__` too.
    is_several = getattr(weight, "size", 1) != 1
    if is_several or not is_number:
        raise TypeError(f"weights: roll {roll} has the weight {shown(weight)}; {_HINT}")
    try:
        return float(weight)
    except OverflowError:
        raise ValueError(
            f"weights: the weight of roll {roll} is too large; scale the weights down"
        ) from None
