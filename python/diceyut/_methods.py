"""The methods of `Board` and `Game` that are written in Python.

They are set on the native classes at import, as it is Rust that makes boards and games. Each
imports its machinery on first use, which keeps `import diceyut` quick.
"""

from __future__ import annotations

import os
from collections.abc import Mapping

from ._native import Board, BoardError, Game
from ._optional import require
from ._show.text import MOVE_FIELDS, board_text, game_text, move_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import pandas as pd


def load(path: str | os.PathLike[str]) -> Board:
    """Read a board file: JSON of the form {"format": 1, "squares": {...}}."""
    from . import _boardfile

    return _boardfile.load(path)


def save(self: Board, path: str | os.PathLike[str]) -> None:
    """Write a board file that `Board.load` reads back."""
    from . import _boardfile

    _boardfile.save(self, path)


def replace(self: Board, changes: Mapping[str, Mapping[str, Any] | None]) -> Board:
    """A new board with `{name: {field: value}}` applied.

    A new name adds a square; None removes a field or a square.

    >>> Board().replace({"o40": {"points": 100}, "o10": {"points": -5}})["o40"].points
    100
    """
    if not isinstance(changes, Mapping):
        raise TypeError(f"{changes!r} is not a dict of changes; write {{name: {{field: value}}}}")
    squares: dict[str, Any] = self.to_dict()
    for name, fields in changes.items():
        is_partial = isinstance(fields, Mapping) and "next" not in fields
        if fields is None or is_partial:
            try:
                self[name]
            except KeyError as error:
                raise BoardError(
                    error.args[0] + (", or give it a 'next' to add it" if is_partial else "")
                ) from None
        if fields is None:
            del squares[name]
        else:
            squares[name] = (
                {**squares.get(name, {}), **fields} if isinstance(fields, Mapping) else fields
            )
    return Board(squares)


def board_svg(self: Board, heat: Mapping[str, float] | pd.Series[Any] | None = None) -> str:
    """A picture of the board, as SVG text that a notebook draws.

    `heat` shades squares by a number for each name.
    """
    from ._show.picture import draw_board

    return draw_board(self, heat)


def game_svg(self: Game) -> str:
    """A picture of the board with every move so far, as SVG text that a notebook draws."""
    from ._show.picture import draw_game

    return draw_game(self)


def to_frame(self: Game) -> pd.DataFrame:
    """A DataFrame with a row for each move and Move's fields as columns."""
    require("pandas", "to_frame")
    import pandas as pd

    frame = pd.DataFrame(move_rows(self), columns=list(MOVE_FIELDS))
    return frame.astype(
        {
            field: "str" if field in ("piece", "source", "target") else "int64"
            for field in MOVE_FIELDS
        }
    )


def _repr_mimebundle_(self: Any, **_: object) -> dict[str, str]:
    return {**self.svg()._repr_mimebundle_(), "text/plain": str(self)}


def attach() -> None:
    shared = {"_repr_mimebundle_": _repr_mimebundle_}
    methods: dict[type, dict[str, Any]] = {
        Board: {
            "load": staticmethod(load),
            "save": save,
            "replace": replace,
            "svg": board_svg,
            "__str__": board_text,
        },
        Game: {"svg": game_svg, "to_frame": to_frame, "__str__": game_text},
    }
    for native, own in methods.items():
        for name, method in (shared | own).items():
            setattr(native, name, method)
            if name == "svg":
                method.__name__, method.__qualname__ = name, f"{native.__name__}.{name}"
