"""The `weights` argument: how often each face of the die falls."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Set
from itertools import islice

from ._native import classify, shown
from ._optional import is_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HINT = "give a list with one number for each face, from roll 1 up"
# More than any die has faces. Reading stops here, as an iterator may be endless.
_TOO_MANY = 100


def read_weights(weights: Any, stacklevel: int = 3) -> list[float] | None:
    """A number for each face, from roll 1 up. `stacklevel` points a warning at the user's line."""
    if weights is None:
        return None
    if isinstance(weights, str | bytes | Mapping | Set) or not isinstance(weights, Iterable):
        raise TypeError(f"weights={shown(weights)} is not allowed; {_HINT}")
    # A DataFrame yields the labels of its columns, which may well be numbers.
    if is_from(weights, "pandas", "DataFrame"):
        raise TypeError("weights: a DataFrame is not allowed; pass one row or one column of it")
    if is_from(weights, "pandas", "Series"):
        _check_index(weights)
    elif _are_value_counts(weights):
        warning = (
            "weights: counts come in no fixed order; sort them by roll, then pass them with"
            " to_list()"
        )
        warnings.warn(warning, stacklevel=stacklevel)
    first_weights = islice(weights, _TOO_MANY)
    numbers = [_number(roll, weight) for roll, weight in enumerate(first_weights, 1)]
    if len(numbers) == _TOO_MANY:
        raise ValueError(f"weights: {_TOO_MANY} or more are given; {_HINT}")
    return numbers


def _are_value_counts(weights: object) -> bool:
    """value_counts() does not sort by face, so its weights might go to the wrong ones unseen."""
    return getattr(weights, "name", None) in ("count", "proportion")


def _check_index(series: Any) -> None:
    labels = [str(label) for label in series.index[:_TOO_MANY]]
    if all(classify(label) == "number" for label in labels):
        if labels != sorted(labels, key=float):
            order = ", ".join(labels)
            raise ValueError(
                f"weights: the Series is in the order {order}; sort it with sort_index()"
            )
    elif _are_value_counts(series):
        raise ValueError(f"weights: the order of the faces {shown(labels)} is unknown; {_HINT}")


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
