"""Converting a job's arrays to a frame: the type of each column, and where it is missing."""

from string import ascii_uppercase
from typing import Any

from .._native import Solver
from .._tables.results import Categories, CodedNames, Nullable, ResultColumn, Texts, Writer
from .session import JobResult

_PIECE_COLUMNS = ("piece", "better")
_SQUARE_COLUMNS = ("source", "target", "better_source")
# These are missing if there was no better move.
_OPTIONAL_COLUMNS = ("better", "better_source")


def game_frame(result: JobResult, writer: Writer) -> Any:
    """A frame with one row per game.

    `error` is missing unless the game is bad. The other columns are missing if it is bad or
    missing.
    """
    columns: dict[str, ResultColumn] = {}
    for name, values in result.columns.items():
        if name == "error":
            columns[name] = Texts(*values).missing_if_empty()
        elif name == "order":
            missing = result.absent if result.has_absent else None
            columns[name] = Texts(*values).missing_where(missing)
        else:
            columns[name] = Nullable(values, result.absent)
    return writer.game_frame(columns)


def move_frame(result: JobResult, writer: Writer, solver: Solver) -> Any:
    """A frame with one row per move, labelled by its game."""
    columns = result.columns
    games = columns.pop("row")
    for name, values in columns.items():
        if name == "position":
            codes, texts = values
            columns[name] = Categories(codes, Texts(*texts))
        elif name in _PIECE_COLUMNS or name in _SQUARE_COLUMNS:
            columns[name] = _name_column(name, values, solver)
    return writer.move_frame(columns, games)


def _name_column(column: str, values: Any, solver: Solver) -> Texts | CodedNames:
    """A column of pieces or squares, from a job's codes or text. Empty text is a missing name."""
    if isinstance(values, tuple):
        texts = Texts(*values)
        return texts.missing_if_empty() if column in _OPTIONAL_COLUMNS else texts
    if column in _PIECE_COLUMNS:
        return CodedNames(values, ascii_uppercase[: solver.pieces])
    return CodedNames(values, [square.name for square in solver.board.squares])
