"""Types for annotations. Importing `typing` is slow, so `import diceyut` does not load this."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

Player: TypeAlias = Literal["best", "blind", "greedy"]
Errors: TypeAlias = Literal["raise", "coerce"]


# These two tell containers apart by their members, so that a type checker needs neither library.
# Each member has a definite type, as `__getattr__` makes frames and relations seem to have any.
class PandasData(Protocol):
    @property
    def empty(self) -> bool: ...
    @property
    def iloc(self) -> Any: ...


class PolarsData(Protocol):
    def is_empty(self) -> bool: ...
    def equals(self, other: Any, *, null_equal: bool = ...) -> bool: ...


# Any games but a Series, which is not hashable. If this were `object`, a Series would fit two
# overloads of `best_scores`, and mypy would call the result Any.
OtherGames: TypeAlias = (
    "Hashable | Iterator[object] | Sequence[object] | NDArray[Any] | pd.Index[Any]"
)
Weights: TypeAlias = Iterable[float] | Mapping[Any, float] | PolarsData


class BatchOptions(TypedDict, total=False):
    turns: int | None
    errors: Errors
    threads: int | None
    progress: bool | None


class PlayOptions(BatchOptions, total=False):
    weights: Weights | None


class MoveOptions(PlayOptions, total=False):
    positions: bool
