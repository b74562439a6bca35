"""The solver's evaluations of moves, cached.

A position is identified by its order: the letters played to reach it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from ..._native import Game
from ..._solver import Solver


class Evaluation(NamedTuple):
    """The solver's evaluation of a move.

    `projected` is the projected score after it: the expected final score under best play. `better`
    is the first of the best pieces if the move has a `loss`, and otherwise None.
    """

    projected: float
    loss: float
    better: str | None


class Evaluator(ABC):
    """Evaluates the moves of one game's dice. `best` is the projected score at the start."""

    foresight: bool

    def __init__(self, solver: Solver, dice: tuple[int, ...], best: float) -> None:
        self.solver = solver
        self.dice = dice
        self.best = best
        # By the order before the move, and then by its piece.
        self._legal_moves: dict[str, dict[str, Evaluation]] = {}
        # By the order after the move. A review fills this without evaluating other legal moves.
        self._played_moves: dict[str, Evaluation] = {}

    def position(self, order: str) -> Game:
        """The game after `order`, with only the rolls that the player can see."""
        return self.solver.play(self.dice, order)

    def legal_moves(self, order: str) -> dict[str, Evaluation]:
        """An evaluation for each piece that can move, in alphabetical order."""
        if order not in self._legal_moves:
            evaluated = self._ask_solver(self.position(order))
            self._legal_moves[order] = {
                piece: Evaluation(projected, loss, better)
                for piece, projected, loss, better in evaluated
            }
        return self._legal_moves[order]

    def best_piece(self, order: str) -> str:
        return min(piece for piece, move in self.legal_moves(order).items() if move.better is None)

    def evaluate(self, line: str) -> list[Evaluation]:
        """An evaluation for each move of `line`."""
        evaluations = []
        for turn, piece in enumerate(line):
            before = line[:turn]
            after = before + piece
            if after not in self._played_moves:
                self._played_moves[after] = self.legal_moves(before)[piece]
            evaluations.append(self._played_moves[after])
        return evaluations

    @abstractmethod
    def _ask_solver(self, position: Game) -> Sequence[tuple[str, float, float, str | None]]:
        """For each legal move, its piece and then the fields of its `Evaluation`."""


class ForesightEvaluator(Evaluator):
    """Every roll is known from the start, so there is no luck."""

    foresight = True

    def __init__(self, solver: Solver, played: Game) -> None:
        super().__init__(solver, played.dice, solver.best_score(played.dice))
        if played.order:
            self._review(played)

    def _review(self, played: Game) -> None:
        """Cache the evaluations of the moves in `played`.

        A review is cheaper than `legal_moves`, as it searches only where the game left the best
        line.
        """
        projected = self.best
        for verdict in self.solver.review(played):
            projected -= verdict.loss
            after = played.order[: verdict.turn]
            self._played_moves[after] = Evaluation(projected, verdict.loss, verdict.better)

    def _ask_solver(self, position: Game) -> Sequence[tuple[str, float, float, str | None]]:
        return self.solver._judge_with_foresight(position)


class BlindEvaluator(Evaluator):
    """Each roll is seen only on its turn."""

    foresight = False

    def __init__(
        self, solver: Solver, dice: tuple[int, ...], best: float, weights: list[float]
    ) -> None:
        super().__init__(solver, dice, best)
        self._weights = weights

    def position(self, order: str) -> Game:
        """The game after `order`, with the rolls played and, unless it is over, the next one."""
        with_all_rolls = self.solver.play(self.dice, order)
        rolls_seen = len(order)
        if not with_all_rolls.is_over:
            rolls_seen += 1
        return self.solver.play(self.dice[:rolls_seen], order)

    def _ask_solver(self, position: Game) -> Sequence[tuple[str, float, float, str | None]]:
        if position.is_over:
            return []
        return self.solver._judge_blind(position, len(self.dice), self._weights)
