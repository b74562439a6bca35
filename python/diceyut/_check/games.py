"""The games that a solution is tested on. scripts/make_suite.py chooses the stored ones."""

import functools
from collections.abc import Mapping, Sequence
from importlib import resources
from random import Random

from .._native import CLASSIC_TURNS, LimitError, count

Dice = tuple[int, ...]
ROLLS = range(1, 6)
TURNS = CLASSIC_TURNS
GAME_COUNT: int = len(ROLLS) ** TURNS

_MAX_RANDOM_GAMES = 1_000_000


@functools.cache
def _suite() -> tuple[Dice, ...]:
    return tuple(_dice(digits) for digits in _read("suite.txt").split())


def suite() -> list[Dice]:
    return list(_suite())


@functools.cache
def confirmations() -> Mapping[str, Sequence[Dice]]:
    """Stored games, by mistake id, that expose the mistakes which random games seldom show."""
    games: dict[str, list[Dice]] = {}
    for record in _read("confirmations.txt").splitlines():
        digits, mistake_id = record.split()
        games.setdefault(mistake_id, []).append(_dice(digits))
    return games


def _read(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def _dice(digits: str) -> Dice:
    return tuple(map(int, digits))


def dice_at(index: int) -> Dice:
    """The game at this index, when all games are in ascending order."""
    rest = int(index)
    rolls = []
    for _ in range(TURNS):
        rest, digit = divmod(rest, len(ROLLS))
        rolls.append(ROLLS[digit])
    return tuple(reversed(rolls))


def random_game(generator: Random) -> Dice:
    return tuple(generator.choices(ROLLS, k=TURNS))


def choose_games(random: int, seed: int, max_games: int | None) -> list[Dice]:
    """The suite followed by `random` other games, cut to `max_games` if that is given."""
    count("random", random, least=0)
    count("seed", seed, least=0)
    if max_games is not None:
        count("games", max_games, least=1)
    if random > _MAX_RANDOM_GAMES:
        raise LimitError(
            f"random={random} is more than the limit of {_MAX_RANDOM_GAMES:,} games; for more,"
            " check again with another seed"
        )
    # A dict keeps the order, and drops a game that is drawn twice.
    games = dict.fromkeys(suite())
    generator = Random(int(seed))
    wanted = len(games) + random
    while len(games) < wanted:
        games[random_game(generator)] = None
    return list(games)[:max_games]
