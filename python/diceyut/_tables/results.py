"""The columns of a result, in forms that belong to no dataframe library."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]


class Nullable(NamedTuple):
    values: NDArray[Any]
    missing: Mask


class Texts(NamedTuple):
    """As Arrow lays text out: row i is `utf8[offsets[i] : offsets[i + 1]]`."""

    offsets: NDArray[np.int64]
    utf8: NDArray[np.uint8]
    missing: Mask | None = None

    def missing_if_empty(self) -> "Texts":
        return self.missing_where(self.offsets[1:] == self.offsets[:-1])

    def missing_where(self, missing: Mask | None) -> "Texts":
        return Texts(self.offsets, self.utf8, missing)


class CodedNames(NamedTuple):
    """The code after the last name's stands for a missing one."""

    codes: NDArray[np.uint8]
    names: Sequence[str]


class Categories(NamedTuple):
    codes: NDArray[Any]
    texts: Texts


ResultColumn: TypeAlias = NDArray[Any] | Nullable | Texts | CodedNames | Categories


class KeyColumn(NamedTuple):
    """One of the columns that tell a log's games apart."""

    name: Hashable
    # Its distinct values, sorted: an Index of pandas, or a Series of Polars.
    values: Any
    # Each game's index into them.
    codes: NDArray[Any]


class Writer(Protocol):
    """Makes the results of one library, with a label for each game."""

    def wants_names_as_text(self) -> bool:
        """Whether pieces and squares should come as `Texts`, and not as `CodedNames`."""

    def scores(self, scores: Nullable) -> Any:
        """A Series."""

    def by_game(self, columns: dict[str, ResultColumn]) -> Any:
        """A frame with a row for each game."""

    def by_move(self, columns: dict[str, ResultColumn], games: NDArray[np.int64]) -> Any:
        """A frame with a row for each move. It may empty `columns`, and overwrite `games`."""

    def keyed_by(self, keys: list[KeyColumn], *, is_multiple: bool) -> "Writer":
        """A writer whose labels are these keys. With `is_multiple`, even one makes a MultiIndex."""

    def with_reasons(self, frame: Any, dice: Any, reasons: Any) -> Any:
        """The frame, with `reasons` for its `error` wherever `dice` is missing."""
