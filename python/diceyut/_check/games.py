"""The games that a solution is given. tests/make_suite.py chooses the stored ones."""

import functools
from collections.abc import Mapping, Sequence
from importlib import resources
from random import Random

from .._native import LimitError, count
from .variants import ROLLS, TURNS, Dice

_MOST_RANDOM_GAMES = 1_000_000


@functools.cache
def _suite() -> tuple[Dice, ...]:
    return tuple(_dice(line) for line in _lines("suite.txt"))


def suite() -> list[Dice]:
    return list(_suite())


@functools.cache
def confirmations() -> Mapping[str, Sequence[Dice]]:
    """By id, more games of the mistakes that random ones seldom show."""
    games: dict[str, list[Dice]] = {}
    for line in _lines("confirmations.txt"):
        digits, mistake = line.split()
        games.setdefault(mistake, []).append(_dice(digits))
    return games


def _lines(name: str) -> list[str]:
    return resources.files(__package__).joinpath(name).read_text("utf-8").splitlines()


def _dice(digits: str) -> Dice:
    return tuple(map(int, digits))


def random_game(generator: Random) -> Dice:
    return tuple(generator.choices(ROLLS, k=TURNS))


def choose_games(random: int, seed: int, most: int | None) -> list[Dice]:
    """The suite, then `random` other games; but only the first `most`."""
    count("random", random, 0)
    count("seed", seed, 0)
    if most is not None:
        count("games", most, 1)
    if random > _MOST_RANDOM_GAMES:
        raise LimitError(
            f"random={random} passes the limit of {_MOST_RANDOM_GAMES:,} games; check again with"
            " other seeds"
        )
    games = dict.fromkeys(suite())
    generator = Random(int(seed))
    wanted = len(games) + random
    while len(games) < wanted:
        games[random_game(generator)] = None
    return list(games)[:most]
