"""Asks the solver what positions and moves are worth, and keeps its answers.

A position is named by its order: the letters played to reach it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from ..._native import Game
from ..._solver import Solver


class Judgement(NamedTuple):
    """The solver's verdict on a move.

    `outlook` is the final score that best play expects after it. `better` is the first of the best
    pieces, if the move had a `loss`.
    """

    outlook: float
    loss: float
    better: str | None


class Referee(ABC):
    """Judges the moves of one game's dice. `best` is the outlook before the first."""

    foresight: bool

    def __init__(self, solver: Solver, dice: tuple[int, ...], best: float) -> None:
        self.solver = solver
        self.dice = dice
        self.best = best
        # By the order before the move, and then by its piece.
        self._legal_moves: dict[str, dict[str, Judgement]] = {}
        # By the order after the move. A review fills this without judging the other legal moves.
        self._played_moves: dict[str, Judgement] = {}

    def position(self, order: str) -> Game:
        """The game with the rolls that the player knows."""
        return self.solver.play(self.dice, order)

    def legal_moves(self, order: str) -> dict[str, Judgement]:
        """A judgement for each piece that can move, in alphabetical order."""
        if order not in self._legal_moves:
            judged = self._ask_solver(self.position(order))
            self._legal_moves[order] = {
                piece: Judgement(outlook, loss, better) for piece, outlook, loss, better in judged
            }
        return self._legal_moves[order]

    def best_piece(self, order: str) -> str:
        return min(piece for piece, move in self.legal_moves(order).items() if move.better is None)

    def judge(self, line: str) -> list[Judgement]:
        """A judgement for each move of `line`."""
        judgements = []
        for turn, piece in enumerate(line):
            before = line[:turn]
            after = before + piece
            if after not in self._played_moves:
                self._played_moves[after] = self.legal_moves(before)[piece]
            judgements.append(self._played_moves[after])
        return judgements

    @abstractmethod
    def _ask_solver(self, position: Game) -> Sequence[tuple[str, float, float, str | None]]:
        """For each legal move, its piece and then the fields of its `Judgement`."""


class ForesightReferee(Referee):
    """Every roll is known from the start, so there is no luck."""

    foresight = True

    def __init__(self, solver: Solver, played: Game) -> None:
        super().__init__(solver, played.dice, solver.best_score(played.dice))
        if played.order:
            self._review(played)

    def _review(self, played: Game) -> None:
        """It searches only where the game left the best line, not every move of every turn."""
        outlook = self.best
        for verdict in self.solver.review(played):
            outlook -= verdict.loss
            after = played.order[: verdict.turn]
            self._played_moves[after] = Judgement(outlook, verdict.loss, verdict.better)

    def _ask_solver(self, position: Game) -> Sequence[tuple[str, float, float, str | None]]:
        return self.solver._judge_with_foresight(position)


class BlindReferee(Referee):
    """Each roll is seen only on its turn."""

    foresight = False

    def __init__(
        self, solver: Solver, dice: tuple[int, ...], best: float, weights: list[float]
    ) -> None:
        super().__init__(solver, dice, best)
        self._weights = weights

    def position(self, order: str) -> Game:
        """The rolls that were played, and the one to play now, if the game goes on."""
        with_all_rolls = self.solver.play(self.dice, order)
        rolls_seen = len(order)
        if not with_all_rolls.is_over:
            rolls_seen += 1
        return self.solver.play(self.dice[:rolls_seen], order)

    def _ask_solver(self, position: Game) -> Sequence[tuple[str, float, float, str | None]]:
        if position.is_over:
            return []
        return self.solver._judge_blind(position, len(self.dice), self._weights)
