"""A solution under test: its replies so far, and how many more games it may be given."""

import contextlib
from collections.abc import Iterable, Sequence

from .._show.progress import Progress
from .._solver import CLASSIC
from .report import Failure, Trouble
from .runners import Function, Program, Reply
from .variants import Dice

# When this many first games all misbehave in one way, the rest would too.
_EARLY_GAMES = 4
# The most games that a diagnosis may add.
_MOST_FOLLOW_UPS = 300


class Trial:
    def __init__(
        self, solution: Function | Program, planned: int, most: int | None, progress: bool | None
    ) -> None:
        self._solution = solution
        self.tried: dict[Dice, Reply] = {}
        self.is_interrupted = False
        self._allowance = planned + _MOST_FOLLOW_UPS
        # Whether the user has allowed fewer games than a diagnosis may need.
        self.is_limited = False
        if most is not None and most < self._allowance:
            self._allowance = most
            self.is_limited = True
        self._progress = progress

    def answers(self, games: Iterable[Dice] | None = None) -> dict[Dice, int]:
        """The numbers that it gave, for all games or for these."""
        if games is None:
            games = self.tried
        return {dice: reply for dice in games if isinstance(reply := self.tried.get(dice), int)}

    def outcomes(self) -> list[Failure]:
        """Every game in the order of the run, passed or failed."""
        return [Failure(dice, CLASSIC.best_score(dice), got) for dice, got in self.tried.items()]

    def ask(self, games: Sequence[Dice]) -> bool:
        """Run the solution on all these games, or on none if that is not allowed."""
        if self.is_interrupted or len(games) > self._allowance:
            return False
        self._allowance -= len(games)
        # A few more games get a bar of their own only if they are slow.
        show = None if self.tried and self._progress else self._progress
        with (
            contextlib.closing(self._solution.replies(games)) as replies,
            Progress(len(games), show) as report,
        ):
            for done, (dice, reply) in enumerate(zip(games, replies, strict=True), 1):
                self.tried[dice] = reply
                report(done)
                if self.is_hopeless():
                    self._allowance = 0
                    break
        return True

    def is_hopeless(self) -> bool:
        if len(self.tried) != _EARLY_GAMES:
            return False
        kinds = {
            reply.kind if isinstance(reply, Trouble) else None for reply in self.tried.values()
        }
        return len(kinds) == 1 and None not in kinds
