"""Finding games on which two sets of rules give different answers."""

import functools
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from .._native import Altered
from .games import GAME_COUNT, ROLLS, TURNS, Dice, dice_at, random_game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Trying this many random games costs about a tenth of comparing all games.
PROBES = 1000


def differ(rules: Altered, other: Altered, dice: Dice) -> bool:
    return other.compare(dice, rules.answer(dice)) != 0


def differences(rules: Altered, other: Altered, likely: Iterable[Dice]) -> Iterator[Dice]:
    """Every game on which the two differ, in a mixed order. Some may come twice.

    All games are compared only once the `likely` ones and the probes are used up.
    """
    yield from _differences_among(rules, other, chain(likely, _probes()))

    import numpy as np

    indices = np.flatnonzero(_gaps(rules, other))
    yield from map(dice_at, np.random.default_rng(0).permutation(indices))


def separating_game(rules: Altered, other: Altered, tried: Collection[Dice]) -> Dice | None:
    """A game on which the two differ, unless every such game has been tried."""
    games = chain(_differences_among(rules, other, _probes()), _widest_differences(rules, other))
    return next(untried(games, tried), None)


def simplified(dice: Dice, rules: Altered, other: Altered) -> Dice:
    """Lower one roll after another, while the two rules still differ."""
    for turn in range(TURNS):
        for roll in range(1, dice[turn]):
            lower = _with_roll(dice, turn, roll)
            if differ(rules, other, lower):
                return simplified(lower, rules, other)
    return dice


def untried(games: Iterable[Dice], tried: Collection[Dice]) -> Iterator[Dice]:
    """Each of those that have not been tried, once."""
    seen = set()
    for dice in games:
        if dice not in tried and dice not in seen:
            seen.add(dice)
            yield dice


def neighbour_of(dice: Dice, generator: Random) -> Dice:
    """The game with one roll drawn anew."""
    return _with_roll(dice, generator.randrange(TURNS), generator.choice(ROLLS))


def _with_roll(dice: Dice, turn: int, roll: int) -> Dice:
    rolls = list(dice)
    rolls[turn] = roll
    return tuple(rolls)


@functools.cache
def _probes() -> list[Dice]:
    generator = Random(0)
    return [random_game(generator) for _ in range(PROBES)]


def _differences_among(rules: Altered, other: Altered, games: Iterable[Dice]) -> Iterator[Dice]:
    return (dice for dice in games if differ(rules, other, dice))


def _widest_differences(rules: Altered, other: Altered) -> Iterator[Dice]:
    """The widest gap comes first, as its answer narrows a square's points the most."""
    import numpy as np

    gaps = _gaps(rules, other)
    indices = np.flatnonzero(gaps)
    widths = abs(gaps[indices])
    widest_first = np.argsort(-widths, kind="stable")
    yield from map(dice_at, indices[widest_first])


def _gaps(rules: Altered, other: Altered) -> "NDArray[np.int32]":
    """By how much the two differ on each of all games."""
    return all_answers(rules) - all_answers(other)


def all_answers(rules: Altered) -> "NDArray[np.int32]":
    """In the order of `dice_at`."""
    import numpy as np

    answers = np.empty(GAME_COUNT, np.int32)
    rules.all_answers(answers)
    return answers
