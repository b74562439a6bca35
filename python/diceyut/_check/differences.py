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

# How many random games are tried first. They cost about a tenth of comparing all games.
PROBES = 1000


def differ(rules: Altered, other: Altered, dice: Dice) -> bool:
    return other.compare(dice, rules.answer(dice)) != 0


def differences(rules: Altered, other: Altered, likely: Iterable[Dice]) -> Iterator[Dice]:
    """Yield every game on which `rules` and `other` differ. A game may be yielded twice.

    The `likely` games come first, then the random probes. All games are compared only after those
    are used up, and their differences come in a shuffled order.
    """
    yield from _differences_among(rules, other, chain(likely, _probes()))

    import numpy as np

    indices = np.flatnonzero(_gaps(rules, other))
    yield from map(dice_at, np.random.default_rng(0).permutation(indices))


def separating_game(rules: Altered, other: Altered, tried: Collection[Dice]) -> Dice | None:
    """A game outside `tried` on which `rules` and `other` differ, or None if there is none."""
    games = chain(_differences_among(rules, other, _probes()), _largest_differences(rules, other))
    return next(untried(games, tried), None)


def simplified(dice: Dice, rules: Altered, other: Altered) -> Dice:
    """`dice` with one roll after another lowered, for as long as the two sets of rules differ."""
    for turn in range(TURNS):
        for roll in range(1, dice[turn]):
            lower = _with_roll(dice, turn, roll)
            if differ(rules, other, lower):
                return simplified(lower, rules, other)
    return dice


def untried(games: Iterable[Dice], tried: Collection[Dice]) -> Iterator[Dice]:
    """The `games` that are not in `tried`, without duplicates."""
    seen = set()
    for dice in games:
        if dice not in tried and dice not in seen:
            seen.add(dice)
            yield dice


def neighbour_of(dice: Dice, generator: Random) -> Dice:
    """`dice` with one random roll drawn again."""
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


def _largest_differences(rules: Altered, other: Altered) -> Iterator[Dice]:
    """Every game on which the two differ, largest difference first.

    The answer to such a game narrows the range of a square's points the most.
    """
    import numpy as np

    gaps = _gaps(rules, other)
    indices = np.flatnonzero(gaps)
    sizes = abs(gaps[indices])
    largest_first = np.argsort(-sizes, kind="stable")
    yield from map(dice_at, indices[largest_first])


def _gaps(rules: Altered, other: Altered) -> "NDArray[np.int32]":
    """The answer under `rules` minus that under `other`, for every game."""
    return all_answers(rules) - all_answers(other)


def all_answers(rules: Altered) -> "NDArray[np.int32]":
    """The answer to every game, in the order of `dice_at`."""
    import numpy as np

    answers = np.empty(GAME_COUNT, np.int32)
    rules.all_answers(answers)
    return answers
