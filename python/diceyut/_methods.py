"""The methods of `Board` and `Game` that are written in Python.

Rust creates boards and games as instances of the native classes, so a Python subclass could not add
to them. Instead, `attach` sets these methods on the native classes. The code for files, pictures
and pandas is imported on first use, which keeps `import diceyut` quick.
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
    """Read a board from a JSON file of the form {"format": 1, "squares": {...}}.

    Raises BoardError if the file or its board is not valid, and LimitError if either is too large.
    """
    from . import _boardfile

    return _boardfile.load(path)


@public
def save(self: Board, path: str | os.PathLike[str]) -> None:
    """Write the board to a JSON file that `Board.load` can read, replacing any existing file."""
    from . import _boardfile

    _boardfile.save(self, path)


@public
def replace(self: Board, changes: Mapping[str, Mapping[str, Any] | None]) -> Board:
    """Return a copy of the board with `changes` applied.

    `changes` has the form {name: {field: value}}. A new name adds a square, which needs a "next"
    field. None in place of a value removes that field, and None in place of a square's dict removes
    the square. Raises BoardError if the new board is not valid, and LimitError if it is too large
    or a square's points are out of range.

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
            # `Board` rejects this value with a precise message.
            squares[name] = fields
    return Board(squares)


def _require_square(board: Board, name: str, hint: str = "") -> None:
    """Raise BoardError, suggesting the nearest name, if the board has no square `name`."""
    try:
        board[name]
    except KeyError as error:
        raise BoardError(error.args[0] + hint) from None


@public
def board_svg(self: Board, heat: Mapping[str, float] | pd.Series[Any] | None = None) -> str:
    """Return a picture of the board as SVG text, which a notebook displays as an image.

    `heat` is a dict or Series from square names to numbers, by which the squares are shaded.
    """
    from ._show.picture import draw_board

    return draw_board(self, heat)


@public
def game_svg(self: Game) -> str:
    """Return a picture of the moves so far as SVG text, which a notebook displays as an image."""
    from ._show.picture import draw_game

    return draw_game(self)


@public
def to_frame(self: Game) -> pd.DataFrame:
    """Return the moves so far as a pandas DataFrame, with one row per move.

    The columns are the fields of `Move`: turn, roll, piece, source, target, points and total.
    """
    require("pandas", "to_frame")
    import pandas as pd

    frame = pd.DataFrame(move_rows(self), columns=list(MOVE_FIELDS))
    dtypes = dict.fromkeys(MOVE_FIELDS, "int64")
    dtypes.update(piece="str", source="str", target="str")
    return frame.astype(dtypes)


def _repr_mimebundle_(self: Any, **_: object) -> dict[str, str]:
    """IPython's display hook: the picture for a notebook, and the table for a terminal."""
    return {**self.svg()._repr_mimebundle_(), "text/plain": str(self)}


# The native `best_score`, `solve` and `play` call this with no wrapper around them, so it shortens
# tracebacks itself.
@public
def _in_play_order(row: object) -> object:
    from ._tables.rows import in_play_order

    return in_play_order(row)


def attach() -> None:
    """Set the methods on the native classes, and register the sorter of rows with named items."""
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

    # help() and pickle both identify a method by these names.
    board_svg.__name__ = game_svg.__name__ = "svg"
    board_svg.__qualname__ = "Board.svg"
    game_svg.__qualname__ = "Game.svg"
