"""Which piece moved: its letter, its number, or the square that it left."""

from __future__ import annotations

from collections.abc import Hashable
from string import ascii_uppercase
from typing import Any

import pandas as pd

from .._native import Board, DiceError, Solver, piece_named, shown
from .._solver import CLASSIC
from .cells import CodedColumn, Distinct, Meaning, distinct, is_missing, whole_number

# With no solver to say how many pieces there are, any letter that a game could have will do.
_MOST_PIECES = 12


def read_pieces(column: pd.Series[Any], solver: Solver | None) -> CodedColumn:
    """Pieces are numbered only if the column has numbers and no piece's letter."""
    found = distinct(column)
    values = found.values.tolist()
    pieces = _MOST_PIECES if solver is None else solver.pieces
    lettered = [value for value in values if piece_named(str(value), pieces) is not None]
    if not lettered and any(whole_number(value) is not None for value in values):
        return _read_numbers(found, column.name, (solver or CLASSIC).pieces)

    def meaning(value: object) -> Meaning:
        if is_missing(value) or str(value).isspace():
            return None
        piece = piece_named(str(value), pieces)
        if piece is not None:
            return piece
        hint = f"use a letter from A to {ascii_uppercase[pieces - 1]}"
        if whole_number(value) is not None:
            hint += f", or numbers throughout: the column also holds {shown(lettered[0])}"
        return f"{shown(value)} is not a piece; {hint}"

    return found.read(meaning)


def _read_numbers(found: Distinct, name: Hashable, pieces: int) -> CodedColumn:
    """Numbers count from 0 if the column holds a 0, and otherwise from 1."""
    numbers = {whole_number(value) for value in found.values.tolist()}
    if 0 in numbers and pieces in numbers:
        raise DiceError(
            f"column {shown(name)} holds both piece 0 and piece {pieces}; number the pieces"
            f" from 0 to {pieces - 1} or from 1 to {pieces}, or pass a solver= with more pieces"
        )
    first = 0 if 0 in numbers else 1
    allowed = range(first, first + pieces)

    def meaning(value: object) -> Meaning:
        if is_missing(value):
            return None
        number = whole_number(value)
        if number is not None and number in allowed:
            return number - first
        return (
            f"{shown(value)} is not a piece; use a number from {first} to {allowed[-1]}, or pass a"
            " solver= with more pieces"
        )

    return found.read(meaning)


def read_sources(column: pd.Series[Any], board: Board) -> CodedColumn:
    squares = {square.name: index for index, square in enumerate(board.squares)}
    examples = " or ".join(shown(square.name) for square in board.squares[:2])

    def meaning(value: object) -> Meaning:
        # read_csv makes numbers of names such as "7".
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        for name in str(value), str(value).strip():
            if name in squares:
                return squares[name]
        if is_missing(value):
            return None
        return (
            f"{shown(value)} is not a square; use a name such as {examples}, or pass a solver="
            " with the log's board"
        )

    return distinct(column).read(meaning)
