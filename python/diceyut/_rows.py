"""The rows that `options`, `review` and `advise` return.

Pickles refer to these classes by module and name, so they must stay in this module.
"""

from typing import Any, NamedTuple, TypeVar

from ._native import Game
from ._show.text import html_table, table


class Option(NamedTuple):
    """A legal move, the best final score after it, and its loss against the best move."""

    piece: str
    source: str
    target: str
    points: int
    best: int
    loss: int


class Advice(NamedTuple):
    """A legal move, the expected final score after it, and its loss against the best move."""

    piece: str
    source: str
    target: str
    points: int
    expected: float
    loss: float


class Verdict(NamedTuple):
    """A move that was played, its loss, and the `better` piece if there was a loss."""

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
    """A tuple of named tuples that prints as a table, and that `pandas.DataFrame` accepts."""

    __slots__ = ()

    def __repr__(self) -> str:
        return table(self[0]._fields, self) if self else "no moves"

    def _repr_html_(self) -> str | None:
        return html_table(self[0]._fields, self) if self else None


def legal_move_rows(
    row_type: type[MoveRow], game: Game, judged: list[tuple[str, Any, Any, str | None]]
) -> Rows[MoveRow]:
    """One row per legal move of `game`.

    `judged` has the native solver's (piece, value, loss, better piece) for each of those moves.
    """
    rows = []
    for move, (_, value, loss, _) in zip(game.legal_moves, judged, strict=True):
        fields = (move.piece, move.source, move.target, move.points, value, loss)
        rows.append(row_type._make(fields))
    return Rows(rows)
