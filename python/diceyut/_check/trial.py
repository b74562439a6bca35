"""A solution under test: its replies so far, and how many more games it may be given."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence

from .._solver import CLASSIC
from .clock import TickingBar
from .games import Dice
from .plan import Plan
from .report.data import Failure, Trouble
from .runners import Function, Program, Reply

# When this many first games all go unanswered, the rest would too.
_EARLY_GAMES = 4
# The most games that a diagnosis may add.
_MOST_FOLLOW_UPS = 300


class Trial:
    def __init__(self, solution: Function | Program, plan: Plan) -> None:
        self.solution = solution
        self._progress = plan.progress
        self.tried: dict[Dice, Reply] = {}
        self.is_interrupted = False
        # The game whose reply is awaited, or was when an interrupt came.
        self.pending_game: Dice | None = None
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
        show_bar = self._quiet_progress() if self.tried else self._progress
        with (
            contextlib.closing(self.solution.replies(games)) as replies,
            TickingBar(len(games), show_bar) as bar,
        ):
            for dice in games:
                self.tried[dice] = self._reply_to(dice, replies)
                bar.done += 1
                if self.is_hopeless():
                    self._allowance = 0
                    break

    def ask_again(self, dice: Dice) -> Reply:
        """The reply to a game that was tried before. It is not recorded."""
        with (
            contextlib.closing(self.solution.replies([dice])) as replies,
            TickingBar(1, self._quiet_progress()),
        ):
            return self._reply_to(dice, replies)

    def _quiet_progress(self) -> bool | None:
        """Further games get a bar of their own only if they are slow."""
        return None if self._progress else self._progress

    def _reply_to(self, dice: Dice, replies: Iterator[Reply]) -> Reply:
        self.pending_game = dice
        reply = next(replies)
        self.pending_game = None
        return reply

    def is_hopeless(self) -> bool:
        """Whether only the first games have been run, and none got an answer."""
        if len(self.tried) != _EARLY_GAMES:
            return False
        return all(isinstance(reply, Trouble) for reply in self.tried.values())
