"""The columns of a result, in forms that are independent of any dataframe library."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]


class Nullable(NamedTuple):
    values: NDArray[Any]
    missing: Mask


class Texts(NamedTuple):
    """A column of text in Arrow's layout: row i is `utf8[offsets[i] : offsets[i + 1]]`."""

    offsets: NDArray[np.int64]
    utf8: NDArray[np.uint8]
    missing: Mask | None = None

    def missing_if_empty(self) -> "Texts":
        return self.missing_where(self.offsets[1:] == self.offsets[:-1])

    def missing_where(self, missing: Mask | None) -> "Texts":
        return Texts(self.offsets, self.utf8, missing)


class CodedNames(NamedTuple):
    """A column of names, as indices into `names`. The code `len(names)` is a missing value."""

    codes: NDArray[np.uint8]
    names: Sequence[str]


class Categories(NamedTuple):
    codes: NDArray[Any]
    texts: Texts


ResultColumn: TypeAlias = NDArray[Any] | Nullable | Texts | CodedNames | Categories


class KeyColumn(NamedTuple):
    """One of the columns that together identify a game in a log."""

    name: Hashable
    # The distinct values, sorted: a pandas Index or a Polars Series.
    values: Any
    # Each game's index into `values`.
    codes: NDArray[Any]


class Writer(Protocol):
    """Builds results in one dataframe library, labelled by game."""

    def needs_names_as_text(self) -> bool:
        """Whether pieces and squares should be given as `Texts` instead of `CodedNames`."""

    def scores(self, scores: Nullable) -> Any:
        """A Series with one score per game."""

    def game_frame(self, columns: dict[str, ResultColumn]) -> Any:
        """A frame with one row per game. This may empty `columns`."""

    def move_frame(self, columns: dict[str, ResultColumn], games: NDArray[np.int64]) -> Any:
        """A frame with one row per move, where `games` has the position of each move's game.

        This may empty `columns` and overwrite `games`.
        """

    def keyed_by(self, keys: list[KeyColumn], *, multi_index: bool) -> "Writer":
        """A writer that labels games by `keys`.

        `multi_index` selects a pandas MultiIndex, which is required for more than one key.
        """

    def with_log_errors(self, frame: Any, dice: Any, log_errors: Any) -> Any:
        """`frame`, with its `error` taken from `log_errors` wherever `dice` is missing."""
