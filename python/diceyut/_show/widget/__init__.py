"""`explore`: play a game in a notebook.

Imports run one way: here → explorer → scene → rounding → evaluator and tree.
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ..._native import CLASSIC_TURNS, DiceError, Game, shown
from ..._optional import require
from ..._solver import CLASSIC, Solver, read_flag
from ..._weights import read_weights
from ..text import counted
from .evaluator import BlindEvaluator, ForesightEvaluator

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
    """Return a notebook widget to play a game on the board, and see what each move loses.

    `dice` is the rolls, or a played Game to review. `solver` sets the rules of a variant. The
    widget's `game` attribute is the position shown.

    With foresight=False, each roll is revealed only on its turn. If `dice` has fewer than `turns`
    rolls, the rest are thrown at random using `weights` and `seed`. `turns` is then required for a
    Game that may have been cut short.

    Requires anywidget: `pip install "diceyut[notebook]"`.
    """
    require("anywidget", "explore")
    from .explorer import Explorer

    if solver is not None and not isinstance(solver, Solver):
        raise TypeError(f"solver={shown(solver)} is not a Solver; use Solver(board)")

    if read_flag("foresight", foresight):
        _reject_blind_options(turns=turns, weights=weights, seed=seed)
        if dice is None:
            raise DiceError(
                "explore needs the rolls; give them, as in explore('1234123412'), or have them"
                " thrown with explore(foresight=False)"
            )
        game = _game_of(dice, solver)
        return Explorer(ForesightEvaluator(_solver_of(game, solver), game), game.order)

    game = _game_of([] if dice is None else dice, solver)
    solver = _solver_of(game, solver)
    if turns is None:
        if isinstance(dice, Game):
            _reject_unknown_length(game)
        turns = CLASSIC_TURNS if dice is None else len(game.dice)
    evaluator = _blind_evaluator(solver, game.dice, turns, weights, seed)
    return Explorer(evaluator, game.order)


def _reject_blind_options(**options: object) -> None:
    """Raise ValueError if any of `options`, which require foresight=False, was given."""
    for name, value in options.items():
        if value is not None:
            raise ValueError(
                f"{name}={shown(value)} is for a game whose rolls are still to be thrown; add"
                " foresight=False"
            )


def _reject_unknown_length(game: Game) -> None:
    """Raise ValueError if `game` may have been meant to have more rolls.

    A game without foresight holds only the rolls seen so far.
    """
    rolls = len(game.dice)
    awaits_a_move = not game.is_over and len(game.order) == rolls - 1
    if awaits_a_move or rolls < CLASSIC_TURNS:
        raise ValueError(
            f"the game has {counted(rolls, 'roll')}, and more may have been meant to follow; give"
            f" its whole length, as in turns={max(rolls, CLASSIC_TURNS)}"
        )


def _game_of(dice: _Dice | Game, solver: Solver | None) -> Game:
    if isinstance(dice, Game):
        return dice
    if isinstance(dice, Solver):
        raise TypeError("dice is a Solver; pass a Solver second, or by name, as solver=")
    if solver is None:
        return CLASSIC.play(dice)
    return solver.play(dice)


def _solver_of(game: Game, given: Solver | None) -> Solver:
    """A solver under the game's rules: the given one, if there is one."""
    if given is not None:
        if not _have_same_rules(given, game):
            raise ValueError("the game is under other rules than this solver; leave the solver out")
        return given
    if _have_same_rules(CLASSIC, game):
        return CLASSIC
    return Solver(game.board, pieces=game.pieces, faces=game.faces)


def _have_same_rules(solver: Solver, game: Game) -> bool:
    return (
        solver.board == game.board and solver.pieces == game.pieces and solver.faces == game.faces
    )


def _blind_evaluator(
    solver: Solver,
    given: tuple[int, ...],
    turns: int,
    weights: Iterable[float] | None,
    seed: int | None,
) -> BlindEvaluator:
    """An evaluator for a game of `turns` rolls that starts with the `given` ones.

    The remaining rolls are thrown now and kept hidden, so that an undo cannot change them.
    """
    face_weights = read_weights(weights, solver.faces)
    if face_weights is None:
        face_weights = [1.0] * solver.faces
    # This also checks `turns` and the weights' values.
    best = solver.expected_score(turns, foresight=False, weights=face_weights)
    if turns < len(given):
        raise ValueError(
            f"turns={turns} is less than the {counted(len(given), 'roll')} given; it is the length"
            f" of the whole game, so use turns={len(given)} or more"
        )
    thrown = _throw(turns - len(given), face_weights, seed)
    return BlindEvaluator(solver, (*given, *thrown), best, face_weights)


def _throw(count: int, weights: list[float], seed: int | None) -> list[int]:
    if seed is not None:
        if not isinstance(seed, Integral):
            raise TypeError(f"seed={shown(seed)} is not allowed; use a whole number")
        # `Random` rejects NumPy's integers.
        seed = int(seed)
    faces = range(1, len(weights) + 1)
    # The sum of huge weights would overflow.
    scaled_weights = [weight / max(weights) for weight in weights]
    return random.Random(seed).choices(faces, scaled_weights, k=count)
