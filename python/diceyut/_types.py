"""Types for annotations. Importing `typing` is slow, so `import diceyut` does not load this."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

Player: TypeAlias = Literal["best", "blind", "greedy"]
Errors: TypeAlias = Literal["raise", "coerce"]


# These two tell containers apart by a member, so that a type checker needs neither library.
class PandasData(Protocol):
    @property
    def iloc(self) -> Any: ...


class PolarsData(Protocol):
    def n_chunks(self) -> Any: ...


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
