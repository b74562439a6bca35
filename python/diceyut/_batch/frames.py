"""A job's arrays as a frame: what each column holds, and where it is missing."""

from string import ascii_uppercase
from typing import Any

from .._native import Solver
from .._tables.results import Categories, CodedNames, Nullable, ResultColumn, Texts, Writer
from .session import JobResult

_PIECE_COLUMNS = ("piece", "better")
_SQUARE_COLUMNS = ("source", "target", "better_source")
# These are missing for a move that nothing betters.
_OPTIONAL_COLUMNS = ("better", "better_source")


def by_game(result: JobResult, writer: Writer) -> Any:
    """Every column is nullable, and missing for an absent game. `error` is missing for the rest."""
    columns: dict[str, ResultColumn] = {}
    for name, values in result.columns.items():
        if name == "error":
            columns[name] = Texts(*values).missing_if_empty()
        elif name == "order":
            missing = result.absent if result.has_absent else None
            columns[name] = Texts(*values).missing_where(missing)
        else:
            columns[name] = Nullable(values, result.absent)
    return writer.by_game(columns)


def by_move(result: JobResult, writer: Writer, solver: Solver) -> Any:
    """Each move has the label of its game."""
    columns = result.columns
    games = columns.pop("row")
    for name, values in columns.items():
        if name == "position":
            codes, texts = values
            columns[name] = Categories(codes, Texts(*texts))
        elif name in _PIECE_COLUMNS or name in _SQUARE_COLUMNS:
            columns[name] = _names(name, values, solver)
    return writer.by_move(columns, games)


def _names(column: str, values: Any, solver: Solver) -> Texts | CodedNames:
    """The job gave text, in which a missing name is empty, or else codes."""
    if isinstance(values, tuple):
        texts = Texts(*values)
        return texts.missing_if_empty() if column in _OPTIONAL_COLUMNS else texts
    if column in _PIECE_COLUMNS:
        return CodedNames(values, ascii_uppercase[: solver.pieces])
    return CodedNames(values, [square.name for square in solver.board.squares])
