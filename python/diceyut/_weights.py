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

_MEND = "give a list with one number for each face, from roll 1 up"
# More than any die has faces.
_MOST = 100


def read_weights(weights: Any, stacklevel: int = 3) -> list[float] | None:
    if weights is None:
        return None
    if isinstance(weights, str | bytes | Mapping | Set) or not isinstance(weights, Iterable):
        raise TypeError(f"weights={shown(weights)} is not allowed; {_MEND}")
    # value_counts() does not go by face, which would silently give the weights to the wrong ones.
    are_counts = getattr(weights, "name", None) in ("count", "proportion")
    if is_from(weights, "pandas", "Series"):
        _check_labels([str(label) for label in getattr(weights, "index")[:_MOST]], are_counts)  # noqa: B009
    elif are_counts:
        doubt = (
            "weights: counts come in no fixed order; sort them by roll, then pass them with"
            " to_list()"
        )
        warnings.warn(doubt, stacklevel=stacklevel)
    numbers = [_number(roll, weight) for roll, weight in enumerate(islice(weights, _MOST), 1)]
    if len(numbers) == _MOST:
        raise ValueError(f"weights: {_MOST} or more are given; {_MEND}")
    return numbers


def _check_labels(labels: list[str], are_counts: bool) -> None:
    if all(classify(label) == "number" for label in labels):
        if labels != sorted(labels, key=float):
            raise ValueError(
                f"weights: the Series is in the order {', '.join(labels)}; sort it with"
                " sort_index()"
            )
    elif are_counts:
        raise ValueError(f"weights: the order of the faces {shown(labels)} is unknown; {_MEND}")


def _number(roll: int, weight: Any) -> float:
    if isinstance(weight, str | bool) or not hasattr(weight, "__float__"):
        raise TypeError(f"weights: roll {roll} has the weight {shown(weight)}; {_MEND}")
    try:
        return float(weight)
    except OverflowError:
        raise ValueError(
            f"weights: the weight of roll {roll} is too large; scale the weights down"
        ) from None
