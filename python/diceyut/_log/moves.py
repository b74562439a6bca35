"""Reading a log's moves: the piece, the squares that it left and reached, and its points."""

from collections.abc import Hashable
from string import ascii_uppercase
from typing import NamedTuple

from .._native import (
    MAX_PIECES,
    MAX_POINTS,
    Board,
    DiceError,
    Solver,
    piece_named,
    shown,
    whole_number,
)
from .._solver import CLASSIC
from .._tables.distinct import Distinct
from .cells import (
    CodedColumn,
    Codes,
    LogColumn,
    Parsed,
    combine_codes,
    games_with,
    is_missing,
    parse_values,
)

MOVE_KEYWORDS = ("piece", "source", "target", "points")


class Moves(NamedTuple):
    # Each row's index into `cells`.
    codes: Codes
    # For each distinct move, one parsed value per keyword in `MOVE_KEYWORDS`.
    cells: list[list[Parsed]]
    # The word for a move in the message about a missing one, such as "piece".
    noun: str
    # The solver whose rules the replay follows, or None if games are not replayed.
    replayer: Solver | None


def is_replayed(columns: dict[str, LogColumn]) -> bool:
    """Whether the log has a source, target or points, which only a replay can interpret."""
    return any(keyword in columns for keyword in MOVE_KEYWORDS[1:])


def read_moves(columns: dict[str, LogColumn], games: Codes, solver: Solver | None) -> Moves | None:
    """The log's moves, or None if it gives only the rolls."""
    given = {}
    for keyword in MOVE_KEYWORDS:
        if keyword in columns:
            given[keyword] = _read_column(keyword, columns[keyword], games, solver)
    if not given:
        return None

    codes_and_counts = [(column.codes, len(column.cells)) for column in given.values()]
    codes, parts = combine_codes(codes_and_counts, like=columns["roll"].series)
    cells = []
    for combination in zip(*parts, strict=True):
        codes_by_keyword = zip(given, combination, strict=True)
        parsed = {keyword: given[keyword].cells[code] for keyword, code in codes_by_keyword}
        cells.append([parsed.get(keyword) for keyword in MOVE_KEYWORDS])
    first_keyword = next(iter(given))
    noun = "move" if first_keyword == "points" else first_keyword
    return Moves(codes, cells, noun, solver if is_replayed(columns) else None)


def _read_column(
    keyword: str, column: LogColumn, games: Codes, solver: Solver | None
) -> CodedColumn:
    found = column.distinct()
    if keyword == "piece":
        return _read_pieces(found, column.name, games, solver)
    if keyword == "points":
        return parse_values(found, _parse_points)
    return _read_squares(found, (solver or CLASSIC).board)


def _read_pieces(
    found: Distinct, name: Hashable, games: Codes, solver: Solver | None
) -> CodedColumn:
    """Parse the pieces as numbers if more games use numbers than letters, and else as letters."""
    values = found.values.to_list()
    # Without a solver the number of pieces is unknown, so any possible letter is accepted.
    pieces = MAX_PIECES if solver is None else solver.pieces
    are_letters = [piece_named(str(value), pieces) is not None for value in values]
    are_numbers = [whole_number(value) is not None for value in values]
    if any(are_numbers):
        lettered_games = games_with(games, found.codes, are_letters).sum()
        if games_with(games, found.codes, are_numbers).sum() > lettered_games:
            return _read_numbered_pieces(found, name, games, (solver or CLASSIC).pieces)

    def parse(value: object) -> Parsed:
        if is_missing(value) or str(value).isspace():
            return None
        piece = piece_named(str(value), pieces)
        if piece is not None:
            return piece
        hint = f"use a letter from A to {ascii_uppercase[pieces - 1]}"
        if whole_number(value) is not None:
            hint += ", or numbers throughout"
        return f"{shown(value)} is not a piece; {hint}"

    return parse_values(found, parse)


def _read_numbered_pieces(
    found: Distinct, name: Hashable, games: Codes, pieces: int
) -> CodedColumn:
    """Parse pieces that are numbered from 0 or from 1.

    They count from 0 if the log has a piece 0, unless the games that have one are outnumbered by
    those that lack it and have piece 1 or the highest piece.
    """
    numbers = [whole_number(value) for value in found.values.to_list()]
    first = 1
    if 0 in numbers:
        has_zero = games_with(games, found.codes, [number == 0 for number in numbers])
        has_one = games_with(games, found.codes, [number == 1 for number in numbers])
        has_last = games_with(games, found.codes, [number == pieces for number in numbers])
        if (has_zero & has_last).mean() > 0.5:
            raise DiceError(
                f"column {shown(name)} holds both piece 0 and piece {pieces}; number the pieces"
                f" from 0 to {pieces - 1} or from 1 to {pieces}, or pass a solver= with more pieces"
            )
        from_one = (has_one | has_last) & ~has_zero
        first = 1 if from_one.sum() > has_zero.sum() else 0
    allowed = range(first, first + pieces)

    def parse(value: object) -> Parsed:
        if is_missing(value):
            return None
        number = whole_number(value)
        if number is not None and number in allowed:
            return number - first
        hint = "as most games do" if number is None else "or pass a solver= with more pieces"
        return f"{shown(value)} is not a piece; use a number from {first} to {allowed[-1]}, {hint}"

    return parse_values(found, parse)


def _read_squares(found: Distinct, board: Board) -> CodedColumn:
    squares = {square.name: index for index, square in enumerate(board.squares)}
    examples = " or ".join(shown(square.name) for square in board.squares[:2])

    def parse(value: object) -> Parsed:
        # `read_csv` turns a name such as "7" into a number.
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

    return parse_values(found, parse)


def _parse_points(value: object) -> Parsed:
    points = whole_number(value)
    if points is not None and abs(points) <= MAX_POINTS:
        return points
    if is_missing(value):
        return None
    hint = "give the whole number that this move scored"
    return f"{shown(value)} is not a valid number of points; {hint}"
