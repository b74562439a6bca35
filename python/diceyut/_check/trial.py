"""A solution under test: its replies so far, and how many more games it may be given."""

import contextlib
from collections.abc import Iterable, Sequence

from .._show.progress import ProgressBar
from .._solver import CLASSIC
from .games import Dice
from .plan import Plan
from .report import Failure, Trouble
from .runners import Function, Program, Reply

# When this many first games all misbehave in one way, the rest would too.
_EARLY_GAMES = 4
# The most games that a diagnosis may add.
_MOST_FOLLOW_UPS = 300


class Trial:
    def __init__(self, solution: Function | Program, plan: Plan) -> None:
        self._solution = solution
        self._progress = plan.progress
        self.tried: dict[Dice, Reply] = {}
        self.is_interrupted = False
        # How many more games the solution may be given.
        self._allowance = len(plan.games) + _MOST_FOLLOW_UPS
        # Whether the user has allowed fewer games than a diagnosis may need.
        self.is_limited = False
        if plan.most_games is not None and plan.most_games < self._allowance:
            self._allowance = plan.most_games
            self.is_limited = True

    def answers(self, games: Iterable[Dice] | None = None) -> dict[Dice, int]:
        """The numbers that it gave, for all games or for these."""
        if games is None:
            games = self.tried
        answers = {}
        for dice in games:
            reply = self.tried.get(dice)
            if isinstance(reply, int):
                answers[dice] = reply
        return answers

    def outcomes(self) -> list[Failure]:
        """Every game in the order of the run. A passed one is held as a `Failure` too."""
        return [Failure(dice, CLASSIC.best_score(dice), got) for dice, got in self.tried.items()]

    def may_ask(self, games: Sequence[Dice]) -> bool:
        return not self.is_interrupted and len(games) <= self._allowance

    def ask(self, games: Sequence[Dice]) -> None:
        """Run the solution on these games, unless it proves hopeless."""
        self._allowance -= len(games)
        show_bar = self._progress
        if show_bar and self.tried:
            # A few more games get a bar of their own only if they are slow.
            show_bar = None
        with (
            contextlib.closing(self._solution.replies(games)) as replies,
            ProgressBar(len(games), show_bar) as progress,
        ):
            for done, (dice, reply) in enumerate(zip(games, replies, strict=True), 1):
                self.tried[dice] = reply
                progress(done)
                if self.is_hopeless():
                    self._allowance = 0
                    break

    def is_hopeless(self) -> bool:
        """Whether only the first games have been run, and all had the same trouble."""
        if len(self.tried) != _EARLY_GAMES:
            return False
        kinds = [reply.kind for reply in self.tried.values() if isinstance(reply, Trouble)]
        return len(kinds) == _EARLY_GAMES and len(set(kinds)) == 1
