"""The command line's one call of the native batch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from .._batch.frames import Request
from .._batch.intake import Source
from .._native import Solver, run_batch, shown

# A whole game as text, a cell for each roll, or a missing game.
Dice: TypeAlias = str | list[str] | None


class Scored(NamedTuple):
    # One for each game before the one that stops the run; None if it is missing or coerced.
    scores: list[int | None]
    # By the index of each coerced game, a message such as "line 3, column 'r2': 7 is not a roll".
    complaints: dict[int, str]
    # The message, worded the same way, of the game that stops the run.
    stop: str | None


class _Lines(Source):
    """Its labels are the numbers of lines."""

    def place(self, row: int) -> str:
        return f"line {self.labels[row]}"


def score_games(
    solver: Solver,
    games: list[Dice],
    line_numbers: Sequence[int],
    column_names: Sequence[str],
    is_strict: bool,
    progress: Callable[[int], None],
) -> Scored:
    """`column_names` has each roll's column, unquoted, or is empty if rolls have no columns."""
    source = _Lines([iter(games)], len(games), line_numbers, list(map(shown, column_names)))
    try:
        answers, _ = run_batch(solver, source, Request(is_strict, explains=not is_strict), progress)
    except ValueError as error:
        bad_row = getattr(error, "_row", None)
        if bad_row is None:
            raise
        before = score_games(
            solver, games[:bad_row], line_numbers, column_names, is_strict, progress
        )
        return before._replace(stop=before.stop or str(error))

    scores = answers["score"].tolist()
    complaints = {}
    for row in answers["absent"].nonzero()[0].tolist():
        scores[row] = None
        if is_strict:
            continue
        offsets, text = answers["error"]
        message = text[offsets[row] : offsets[row + 1]].tobytes().decode()
        if message:
            joint = "," if message.startswith(("column ", "roll ")) else ":"
            complaints[row] = f"{source.place(row)}{joint} {message}"
    return Scored(scores, complaints, None)
