"""What positions and moves are worth.

A position is named by its order: the letters played to reach it.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ..._native import Game
from ..._solver import Solver

# Expectations that are equal can differ by this much, as floats.
_NO_LOSS = 1e-9


class Judgement(NamedTuple):
    """What a move gave up, and the outlook after it: the final score that best play expects."""

    loss: float
    better: str | None
    outlook: float


class Referee(ABC):
    """Judges the moves of one row of rolls. `best` is the outlook before the first."""

    foresight: bool

    def __init__(self, solver: Solver, dice: tuple[int, ...], best: float) -> None:
        self.solver = solver
        self.dice = dice
        self.best = best
        self._outlooks: dict[str, dict[str, float]] = {}
        self._judgements: dict[str, Judgement] = {}

    def position(self, order: str) -> Game:
        """The game with the rolls that the player knows."""
        return self.solver.play(self.dice, order)

    def losses(self, order: str) -> dict[str, float]:
        """What each legal move gives up."""
        if order not in self._outlooks:
            self._outlooks[order] = self._value_moves(self.position(order))
        outlooks = self._outlooks[order]
        top = max(outlooks.values(), default=0)
        return {
            piece: top - value if top - value > _NO_LOSS else 0 for piece, value in outlooks.items()
        }

    def best_piece(self, order: str) -> str:
        return next(piece for piece, loss in self.losses(order).items() if not loss)

    def judge(self, line: str) -> list[Judgement]:
        """A judgement for each move of `line`."""
        judgements: list[Judgement] = []
        for turn, piece in enumerate(line):
            order = line[:turn]
            if order + piece not in self._judgements:
                loss = self.losses(order)[piece]
                outlooks = self._outlooks[order]
                better = self.best_piece(order) if loss else None
                self._judgements[order + piece] = Judgement(loss, better, outlooks[piece])
            judgements.append(self._judgements[order + piece])
        return judgements

    @abstractmethod
    def _value_moves(self, position: Game) -> dict[str, float]:
        """The outlook after each legal move."""


class Puzzle(Referee):
    """Every roll is known from the start, so there is no luck."""

    foresight = True

    def __init__(self, solver: Solver, played: Game) -> None:
        outlook = solver.best_score(played.dice)
        super().__init__(solver, played.dice, outlook)
        # A review searches only where the game left the best line, which is far less than every
        # option of every turn.
        for verdict in solver.review(played) if played.order else ():
            outlook -= verdict.loss
            self._judgements[played.order[: verdict.turn]] = Judgement(
                verdict.loss, verdict.better, outlook
            )

    def _value_moves(self, position: Game) -> dict[str, float]:
        return {option.piece: option.best for option in self.solver.options(position)}


class RealGame(Referee):
    """Each roll is seen only on its turn."""

    foresight = False

    def __init__(
        self, solver: Solver, dice: tuple[int, ...], best: float, weights: list[float]
    ) -> None:
        super().__init__(solver, dice, best)
        self._weights = weights

    def position(self, order: str) -> Game:
        seen = len(order) if super().position(order).is_over else len(order) + 1
        return self.solver.play(self.dice[:seen], order)

    def _value_moves(self, position: Game) -> dict[str, float]:
        if position.is_over:
            return {}
        advice = self.solver.advise(position, len(self.dice), weights=self._weights)
        return {move.piece: move.expected for move in advice}
