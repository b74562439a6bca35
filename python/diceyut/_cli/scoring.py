"""The command line's one call of the native batch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from .._batch.session import Call
from .._native import Solver, score_page, shown

# A whole game as text, a cell for each roll, or a missing game.
GameCells: TypeAlias = str | list[str] | None


class Scored(NamedTuple):
    # One for each game before the one that stops the run; None if it is missing or coerced.
    scores: list[int | None]
    # By the index of each coerced game, a message such as "line 3, column 'r2': 7 is not a roll".
    faults: dict[int, str]
    # The message, worded the same way, of the game that stops the run.
    stop: str | None


def score_games(
    solver: Solver,
    games: list[GameCells],
    line_numbers: Sequence[int],
    column_names: Sequence[str],
    is_strict: bool,
    progress: Callable[[int, str | None], None],
) -> Scored:
    """`column_names` has each roll's column, unquoted, or is empty if rolls have no columns."""
    call = Call(
        solver=solver,
        chunks=[iter(games)],
        rows=len(games),
        column_names=[shown(name) for name in column_names],
        place=lambda row: f"line {line_numbers[row]}",
        errors="raise" if is_strict else "coerce",
        threads=None,
        progress=progress,
    )
    page = score_page(call)
    scores = page["columns"]["score"].tolist()
    for row in page["columns"]["absent"].nonzero()[0].tolist():
        scores[row] = None
    return Scored(scores, page["faults"], page["stop"])
