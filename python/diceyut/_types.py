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


class OwnIterator(Protocol):
    def __iter__(self) -> Self: ...


# Any games but a Series, which `object`, `Iterable` and even `Iterator` would take. It would then
# fit two overloads of `best_scores`, and mypy would call the result Any.
OtherGames: TypeAlias = "Hashable | Sequence[object] | OwnIterator | NDArray[Any] | pd.Index[Any]"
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
