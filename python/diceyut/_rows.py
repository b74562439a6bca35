"""What `options`, `review` and `advise` return. Pickles name these classes, so they stay here."""

from typing import Any, NamedTuple, TypeVar

from ._native import Move
from ._show.text import html_table, table


class Option(NamedTuple):
    """A legal move, the final score still possible after it, and its loss against the best move."""

    piece: str
    source: str
    target: str
    points: int
    best: int
    loss: int


class Advice(NamedTuple):
    """A legal move, the final score to expect after it, and its loss against the best move."""

    piece: str
    source: str
    target: str
    points: int
    expected: float
    loss: float


class Verdict(NamedTuple):
    """A move that was played, what it lost, and the best piece if it lost anything."""

    turn: int
    roll: int
    piece: str
    source: str
    target: str
    points: int
    total: int
    loss: int
    better: str | None


MoveRow = TypeVar("MoveRow", Option, Advice, Verdict)


class Rows(tuple[MoveRow, ...]):
    """Named tuples that print as a table. `pandas.DataFrame` takes them as they are."""

    __slots__ = ()

    def __repr__(self) -> str:
        return table(self[0]._fields, self) if self else "no moves"

    def _repr_html_(self) -> str | None:
        return html_table(self[0]._fields, self) if self else None


def ranked(row_type: type[MoveRow], valued: list[tuple[Move, Any]]) -> Rows[MoveRow]:
    """Each move with its value, and its loss against the best."""
    best = max((value for _, value in valued), default=0)
    rows = []
    for move, value in valued:
        loss = best - value
        rows.append(
            row_type._make((move.piece, move.source, move.target, move.points, value, loss))
        )
    return Rows(rows)
