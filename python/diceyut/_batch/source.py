"""A batch's games, whatever held them."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from .._native import shown
from .chunks import AnyChunk
from .labels import label_at


class SingleRolls(Enum):
    """What to do if every game is one bare roll, as when a single game is passed by mistake."""

    ACCEPT = auto()
    WARN = auto()
    REFUSE = auto()


class Source(NamedTuple):
    chunks: Iterable[AnyChunk]
    # A stream's or a generator's is not known.
    rows: int | None
    single_rolls: SingleRolls = SingleRolls.REFUSE
    # Each roll's column as a message shows it, if rolls have columns.
    column_names: Sequence[str] = ()
    # What the names of the columns suggest is amiss.
    warning: str | None = None
    # The pandas index, if there is one.
    labels: Any = None

    def place(self, row: int) -> str:
        """The row as a message names it."""
        if self.labels is None:
            return f"row {row}"
        label = shown(label_at(self.labels, row))
        if self.labels.is_unique:
            return f"row {label}"
        return f"row {label} (position {row})"
