"""A pattern's games, listed and solved. They are numbered from the lowest rolls up."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._native import LimitError, charged
from .._show.progress import ProgressBar
from .._show.text import counted

if TYPE_CHECKING:
    from .._solver import Solver

T = TypeVar("T")

# Games are written out and solved so many rolls at a time, as those arrays are not charged.
_CHUNK_ROLLS = 1 << 19
# Slicing the table of all games beats listing if the pattern has at least one in 200 of them, and
# is not small.
_TABLE_CELLS_PER_GAME = 200
_FEWEST_GAMES_FOR_A_TABLE = 10_000
# The table takes up to four bytes a game, and so does its copy.
_TABLE_BYTES_PER_CELL = 8
# One part in so many of the memory limit is left for solving, and an answer may take the rest.
_SOLVING_SHARE = 8


class PatternGames:
    """`rolls` has None for each open roll."""

    def __init__(self, solver: Solver, rolls: list[int | None]) -> None:
        self.solver = solver
        self.rolls = rolls
        self.turns = len(rolls)
        self.open_turns = [turn for turn, roll in enumerate(rolls) if roll is None]
        self.count: int = solver.faces ** len(self.open_turns)
        # The most bytes that an answer may take.
        self.room = solver.memory_limit - solver.memory_limit // _SOLVING_SHARE

    def dice(self, numbers: NDArray[np.int64]) -> NDArray[np.uint8]:
        """The rolls of these games, a row for each."""
        dice = np.empty((len(numbers), self.turns), np.uint8)
        # The open rolls are filled in below, each from one digit of the game's number.
        dice[:] = [roll or 0 for roll in self.rolls]
        for turn in reversed(self.open_turns):
            numbers, digits = np.divmod(numbers, self.solver.faces)
            dice[:, turn] = digits + 1
        return dice

    def best_scores(self) -> NDArray[np.int32]:
        """The best score of every game. Call it within `listing`."""
        if self._repays_table():
            with suppress(LimitError):
                return self._scores_from_table()
        step = _CHUNK_ROLLS // self.turns
        if self.count <= step:
            return self._solve(0, self.count, progress=None)
        scores = np.empty(self.count, np.int32)
        with ProgressBar(self.count, None) as report:
            for start in range(0, self.count, step):
                end = min(start + step, self.count)
                scores[start:end] = self._solve(start, end, progress=False)
                report(end)
        return scores

    def _solve(self, start: int, end: int, progress: bool | None) -> NDArray[np.int32]:
        dice = self.dice(np.arange(start, end, dtype=np.int64))
        return np.asarray(self.solver.best_scores(dice, progress=progress), np.int32)

    def _repays_table(self) -> bool:
        cells: int = self.solver.faces**self.turns
        if cells * _TABLE_BYTES_PER_CELL > self.solver.memory_limit:
            return False
        return self.count >= max(_FEWEST_GAMES_FOR_A_TABLE, cells // _TABLE_CELLS_PER_GAME)

    def _scores_from_table(self) -> NDArray[np.int32]:
        index = tuple(map(_table_index, self.rolls))
        return self.solver.all_scores(self.turns)[index].ravel()

    def most_open_rolls(self, most_games: int) -> int:
        """How many of the open rolls make no more games than that."""
        rolls = len(self.open_turns)
        while rolls > 0 and self.solver.faces**rolls > most_games:
            rolls -= 1
        return rolls

    def listing(self, job: Callable[[], T], bytes_per_game: int, bytes_per_roll: int = 0) -> T:
        """Runs a job over all the games, or refuses it at once.

        For each game it holds `bytes_per_game`, and `bytes_per_roll` more for each open roll.
        """

        def size(open_rolls: int) -> int:
            games: int = self.solver.faces**open_rolls
            return games * (bytes_per_game + bytes_per_roll * open_rolls)

        asked = len(self.open_turns)
        if size(asked) > self.room:
            most = max((rolls for rolls in range(asked) if size(rolls) <= self.room), default=0)
            raise LimitError(
                f"listing the games of {counted(asked, 'open roll')} needs more than"
                f" memory_limit={self.solver.memory_limit} bytes; allow more memory, or leave at"
                f" most {counted(most, 'roll')} open"
            )
        return self.charged(job, size(asked))

    def charged(self, job: Callable[[], T], size: int) -> T:
        """Runs a job whose arrays take `size` bytes of the solver's memory limit."""
        try:
            return charged(self.solver, size, job)
        except LimitError as error:
            # The job's batches have rows that the caller has never seen.
            raise LimitError(re.sub(r"^row \d+", "a game of the pattern", str(error))) from None
        except MemoryError:
            raise LimitError(
                "the answer needs more memory than the system grants, though within memory_limit;"
                " leave fewer rolls open, or ask for fewer games"
            ) from None


def _table_index(roll: int | None) -> int | slice:
    """The part of the table's axis for one turn that this roll of a pattern allows."""
    if roll is None:
        return slice(None)
    return roll - 1
