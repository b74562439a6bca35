"""The methods of `Board` and `Game` that are written in Python.

Rust makes boards and games as the native classes, so a Python subclass could not add to them.
`attach` sets these methods on the classes themselves. Files, pictures and pandas are imported on
first use, which keeps `import diceyut` quick.
"""

from __future__ import annotations

import os
from collections.abc import Mapping

from ._native import Board, BoardError, Game, set_row_sorter, shown
from ._optional import require
from ._show.text import MOVE_FIELDS, board_text, game_text, move_rows
from ._tracebacks import public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import pandas as pd


@public
def load(path: str | os.PathLike[str]) -> Board:
    """Read a board file: JSON of the form {"format": 1, "squares": {...}}."""
    from . import _boardfile

    return _boardfile.load(path)


@public
def save(self: Board, path: str | os.PathLike[str]) -> None:
    """Write a board file that `Board.load` reads back."""
    from . import _boardfile

    _boardfile.save(self, path)


@public
def replace(self: Board, changes: Mapping[str, Mapping[str, Any] | None]) -> Board:
    """A new board with `{name: {field: value}}` applied.

    A new name adds a square; None removes a field or a square.

    >>> Board().replace({"o40": {"points": 100}, "o10": {"points": -5}})["o40"].points
    100
    """
    if not isinstance(changes, Mapping):
        hint = "write {name: {field: value}}"
        raise TypeError(f"{shown(changes)} is not a dict of changes; {hint}")
    squares: dict[str, Any] = self.to_dict()
    for name, fields in changes.items():
        if fields is None:
            _require_square(self, name)
            del squares[name]
        elif isinstance(fields, Mapping):
            if "next" not in fields:
                _require_square(self, name, hint=", or give it a 'next' to add it")
            squares[name] = {**squares.get(name, {}), **fields}
        else:
            # Board refuses this, and says why.
            squares[name] = fields
    return Board(squares)


def _require_square(board: Board, name: str, hint: str = "") -> None:
    """The board's own KeyError has the message, with the nearest name."""
    try:
        board[name]
    except KeyError as error:
        raise BoardError(error.args[0] + hint) from None


@public
def board_svg(self: Board, heat: Mapping[str, float] | pd.Series[Any] | None = None) -> str:
    """A picture of the board, as SVG text that a notebook draws.

    `heat` shades squares by a number for each name.
    """
    from ._show.picture import draw_board

    return draw_board(self, heat)


@public
def game_svg(self: Game) -> str:
    """A picture of the board with every move so far, as SVG text that a notebook draws."""
    from ._show.picture import draw_game

    return draw_game(self)


@public
def to_frame(self: Game) -> pd.DataFrame:
    """A DataFrame with a row for each move and Move's fields as columns."""
    require("pandas", "to_frame")
    import pandas as pd

    frame = pd.DataFrame(move_rows(self), columns=list(MOVE_FIELDS))
    dtypes = dict.fromkeys(MOVE_FIELDS, "int64")
    dtypes.update(piece="str", source="str", target="str")
    return frame.astype(dtypes)


def _repr_mimebundle_(self: Any, **_: object) -> dict[str, str]:
    """A notebook shows the picture, and a terminal the table."""
    return {**self.svg()._repr_mimebundle_(), "text/plain": str(self)}


# `best_score`, `solve` and `play` are native, so this is their outermost frame.
@public
def _in_play_order(row: object) -> object:
    from ._tables.rows import in_play_order

    return in_play_order(row)


def attach() -> None:
    """Set the methods on the native classes, and let those read a row of a table by its names."""
    set_row_sorter(_in_play_order)

    board_methods = {
        "load": staticmethod(load),
        "save": save,
        "replace": replace,
        "svg": board_svg,
        "__str__": board_text,
        "_repr_mimebundle_": _repr_mimebundle_,
    }
    for name, method in board_methods.items():
        setattr(Board, name, method)

    game_methods = {
        "svg": game_svg,
        "to_frame": to_frame,
        "__str__": game_text,
        "_repr_mimebundle_": _repr_mimebundle_,
    }
    for name, method in game_methods.items():
        setattr(Game, name, method)

    # help() shows a method by its own name, and pickle finds it by that.
    board_svg.__name__ = game_svg.__name__ = "svg"
    board_svg.__qualname__ = "Board.svg"
    game_svg.__qualname__ = "Game.svg"
