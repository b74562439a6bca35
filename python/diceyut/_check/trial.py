"""A solution under test."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence

from .._solver import CLASSIC
from .clock import TickingBar
from .games import Dice
from .plan import Plan
from .report.data import Failure, Trouble
from .runners import Function, Program, Reply

# The run stops if none of this many first games gets an answer.
_EARLY_GAMES = 4
# The maximum number of games that a diagnosis may add.
_MAX_EXTRA_GAMES = 300


class Trial:
    """Runs games on a solution, records its replies, and limits the number of games."""

    def __init__(self, solution: Function | Program, plan: Plan) -> None:
        self.solution = solution
        self._progress = plan.progress
        # The reply to each game, in the order of the run.
        self.tried: dict[Dice, Reply] = {}
        self.is_interrupted = False
        # The game that is running, or that was running at the interrupt.
        self.pending_game: Dice | None = None
        self._games_left = len(plan.games) + _MAX_EXTRA_GAMES
        # Whether the user's `games=` is lower than what a diagnosis may need.
        self.is_limited = False
        if plan.max_games is not None and plan.max_games < self._games_left:
            self._games_left = plan.max_games
            self.is_limited = True

    def answers(self, games: Iterable[Dice] | None = None) -> dict[Dice, int]:
        """A new dict of the numeric answers to `games`, or by default to all games so far."""
        if games is None:
            games = self.tried
        answers = {}
        for dice in games:
            reply = self.tried.get(dice)
            if isinstance(reply, int):
                answers[dice] = reply
        return answers

    def outcomes(self) -> list[Failure]:
        """Every game in the order of the run. `Failure` is used for passed games too."""
        return [Failure(dice, CLASSIC.best_score(dice), got) for dice, got in self.tried.items()]

    def can_run(self, games: Sequence[Dice]) -> bool:
        return not self.is_interrupted and len(games) <= self._games_left

    def run(self, games: Sequence[Dice]) -> None:
        """Run the solution on `games` and record its replies. Stops early if `never_answers`."""
        self._games_left -= len(games)
        show_bar = self._extra_progress() if self.tried else self._progress
        with (
            contextlib.closing(self.solution.replies(games)) as replies,
            TickingBar(len(games), show_bar) as bar,
        ):
            for dice in games:
                self.tried[dice] = self._reply_to(dice, replies)
                bar.done += 1
                if self.never_answers():
                    self._games_left = 0
                    break

    def rerun(self, dice: Dice) -> Reply:
        """Run a game a second time, and return the reply without recording it."""
        with (
            contextlib.closing(self.solution.replies([dice])) as replies,
            TickingBar(1, self._extra_progress()),
        ):
            return self._reply_to(dice, replies)

    def _extra_progress(self) -> bool | None:
        """The `progress` option for extra games, which show a bar only if they are slow."""
        return None if self._progress else self._progress

    def _reply_to(self, dice: Dice, replies: Iterator[Reply]) -> Reply:
        self.pending_game = dice
        reply = next(replies)
        self.pending_game = None
        return reply

    def never_answers(self) -> bool:
        """Whether only the first games have been run, and none got an answer."""
        if len(self.tried) != _EARLY_GAMES:
            return False
        return all(isinstance(reply, Trouble) for reply in self.tried.values())
