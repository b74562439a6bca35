"""Types for annotations. Importing `typing` is slow, so `import diceyut` does not load this."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeAlias, TypedDict

from ._native import Step, Turn

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

Player: TypeAlias = (
    Literal["best", "blind", "greedy", "random"] | Callable[[Turn], Step | Sequence[Step]]
)
Errors: TypeAlias = Literal["raise", "coerce"]


# These two protocols identify containers by their members, so that a type checker needs neither
# library. Each has a member with a definite type, because `__getattr__` makes frames and relations
# appear to have every member.
class PandasData(Protocol):
    @property
    def empty(self) -> bool: ...
    @property
    def iloc(self) -> Any: ...


class PolarsData(Protocol):
    def is_empty(self) -> bool: ...
    def equals(self, other: Any, *, null_equal: bool = ...) -> bool: ...


class SelfIterator(Protocol):
    def __iter__(self) -> Self: ...


# Any container of games except a Series. A Series would match `object`, `Iterable` and even
# `Iterator`. It would then fit two overloads of `best_scores`, and mypy would infer Any.
OtherGames: TypeAlias = "Hashable | Sequence[object] | SelfIterator | NDArray[Any] | pd.Index[Any]"
Weights: TypeAlias = Iterable[float] | Mapping[Any, float] | PolarsData


class BatchOptions(TypedDict, total=False):
    turns: int | None
    errors: Errors
    threads: int | None
    progress: bool | None


class PlayOptions(BatchOptions, total=False):
    weights: Weights | None


class SimulateOptions(PlayOptions, total=False):
    seed: int | None


class MoveOptions(PlayOptions, total=False):
    positions: bool
