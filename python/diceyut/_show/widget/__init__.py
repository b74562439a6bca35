"""`explore`: play a game in a notebook.

Imports run one way: here → explorer → scene → figures → referee and tree.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ..._native import Game
from ..._optional import require
from ..._solver import CLASSIC, Solver
from .referee import Puzzle, RealGame

if TYPE_CHECKING:
    from ..._native import _Dice


def explore(
    dice: _Dice | Game | None = None,
    solver: Solver | None = None,
    *,
    foresight: bool = True,
    turns: int | None = None,
    weights: Iterable[float] | None = None,
    seed: int | None = None,
) -> Any:
    """A notebook widget: play on the board, and see what each move loses.

    Its `game` is the position shown.

    `dice` is the rolls, or a played Game to review. With foresight=False each roll is seen only on
    its turn, and those that `dice` does not give, up to `turns`, are thrown by `weights` and
    `seed`. It needs anywidget, which `pip install "diceyut[notebook]"` brings.
    """
    require("anywidget", "explore")
    from .explorer import Explorer

    if solver is not None and not isinstance(solver, Solver):
        raise TypeError(f"solver={solver!r} is not a Solver; use Solver(board)")
    if foresight not in (True, False):
        raise TypeError(f"foresight={foresight!r} is not allowed; use True or False")
    for name, value in ("turns", turns), ("weights", weights), ("seed", seed):
        if foresight and value is not None:
            raise ValueError(
                f"{name} is for a game whose rolls are still to be thrown; add foresight=False"
            )

    if isinstance(dice, Game):
        solver, game = _solver_of(dice, solver), dice
    else:
        solver = solver or CLASSIC
        game = solver.play([] if dice is None and not foresight else dice)  # type: ignore[arg-type]
    if foresight:
        return Explorer(Puzzle(solver, game), game.order)
    if turns is None:
        turns = 10 if dice is None else len(game.dice)
    return Explorer(_real_game(solver, game.dice, turns, weights, seed), game.order)


def _solver_of(game: Game, given: Solver | None) -> Solver:
    solver = given or CLASSIC
    if (solver.board, solver.pieces, solver.faces) == (game.board, game.pieces, game.faces):
        return solver
    if given:
        raise ValueError("the game is under other rules than this solver; leave the solver out")
    return Solver(game.board, pieces=game.pieces, faces=game.faces)


def _real_game(
    solver: Solver,
    given: tuple[int, ...],
    turns: int,
    weights: Iterable[float] | None,
    seed: int | None,
) -> RealGame:
    """Every roll is thrown now and kept hidden, so that taking a move back cannot change it."""
    if isinstance(weights, Iterator):
        weights = list(islice(weights, solver.faces + 1))
    # This also checks `turns` and `weights`.
    best = solver.expected_score(turns, foresight=False, weights=weights)
    if turns < len(given):
        raise ValueError(
            f"turns={turns} is less than the game's {len(given)} rolls; give the whole game's"
            " length"
        )
    if seed is not None and not isinstance(seed, Integral):
        raise TypeError(f"seed={seed!r} is not allowed; use a whole number")
    chances = [1.0] * solver.faces if weights is None else [float(weight) for weight in weights]
    thrower = random.Random(None if seed is None else int(seed))
    shares = [chance / max(chances) for chance in chances]
    thrown = thrower.choices(range(1, solver.faces + 1), shares, k=turns - len(given))
    return RealGame(solver, (*given, *thrown), best, chances)
