"""Types for annotations. Importing `typing` is slow, so `import diceyut` does not load this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

Player: TypeAlias = Literal["best", "blind", "greedy"]
Errors: TypeAlias = Literal["raise", "coerce"]


# These two tell containers apart by a member, so that a type checker needs neither library.
class PandasData(Protocol):
    @property
    def iloc(self) -> Any: ...


class PolarsData(Protocol):
    def n_chunks(self) -> Any: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> object: ...


# The games for which `best_scores` gives an array. If this were `object`, a Series would fit two
# overloads, and mypy would call the result Any.
OtherGames: TypeAlias = (
    "Sequence[object] | Iterator[object] | ValuesView[object] | NDArray[Any] | ArrowStream"
    " | ArrowArray | pd.Index[Any] | pd.api.extensions.ExtensionArray"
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
