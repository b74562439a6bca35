"""Choose the checker's games by mutation: python tests/make_suite.py

The suite must tell every explanation and every small mutation from the real rules and from each
explanation, unless the two agree on all 9,765,625 games; test_catalogue.py confirms that it does.
It takes a few minutes, a C compiler and about 2 GB.
"""

import functools
import tempfile
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from diceyut._check.variants import REAL
from mutations import (
    SHAPE,
    VARIANTS,
    all_answers,
    far_fetched,
    landing_mutations,
    lone_mistakes,
    lookalikes,
    mutations,
    named,
    slip_mutations,
)
from programs import Rolls, compiled
from support import SAMPLES, rolls

FOLDER = Path(__file__).parents[1] / "python/diceyut/_check"
SIZE = 128
SHORT_SIZE = 16
# Before this many games, too many slips look like a mistake for all to be weighed.
RIVALS_FROM = 9
# A mistake that changes under one game in fifty gets this many stored confirmations.
CONFIRMATIONS = 32

SUMS = functools.reduce(np.add.outer, [np.arange(1, 6, dtype=np.int8)] * len(SHAPE)).ravel()
GENERATOR = np.random.default_rng(17825)


class Wish(NamedTuple):
    """The games, in order, that tell two sets of rules apart, and what one of them is worth."""

    games: np.ndarray
    weight: int

    def is_met_by(self, index):
        return index in self.games[self.games.searchsorted(np.int32(index)) :][:1]


def dice_at(index):
    return tuple(int(digit) + 1 for digit in np.unravel_index(index, SHAPE))


def simplest(indices):
    """Lowest sum first, then lowest digits."""
    return indices[SUMS[indices].argmin()]


@functools.lru_cache(48)
def remembered_answers(rules):
    return all_answers(rules).astype(np.int16)


def differing(rules, reference):
    games = np.flatnonzero(remembered_answers(rules) != remembered_answers(reference))
    return games.astype(np.int32)


@functools.cache
def unrecording_program():
    with tempfile.TemporaryDirectory() as folder:
        return compiled("finish_not_recorded", folder)


def is_fair(index):
    """With finish-not-recorded, a few answers depend on the order of a program's search.

    Such a game would refute a true cause.
    """
    dice = dice_at(index)
    modelled = VARIANTS["finish-not-recorded"].rules().answer(dice)
    return unrecording_program()(Rolls(*dice)) == modelled


def total_weights(wishes):
    weights = np.zeros(SUMS.size, np.int32)
    for wish in wishes:
        weights[wish.games] += wish.weight
    return weights


def heaviest(weights, pick):
    """The fair game of most weight. `pick` breaks a tie."""
    while True:
        index = pick(np.flatnonzero(weights == weights.max()))
        if is_fair(index):
            return index
        weights[index] = -1


def short_suite(lone, slips):
    """The samples, then games that each expose many mistakes, and tell them from their rivals.

    A wish that is met keeps part of its weight, so that no mistake rests on one game.
    """
    wishes = [Wish(differing(rules, REAL), 1 << 16) for _, rules in lone]
    for (_, rules), (_, other) in combinations(lone, 2):
        games = differing(rules, other)
        if games.size < SUMS.size // 20:
            wishes.append(Wish(games, 1 << 13))
    samples = [np.array(rolls(sample)) - 1 for sample in SAMPLES]
    chosen = [np.ravel_multi_index(sample, SHAPE) for sample in samples]
    while len(chosen) < SHORT_SIZE:
        weights = total_weights(
            Wish(wish.games, wish.weight >> sum(map(wish.is_met_by, chosen))) for wish in wishes
        )
        if len(chosen) >= RIVALS_FROM:
            for _, rules, _, mistake in lookalikes(slips, lone, [*map(dice_at, chosen)]):
                weights[differing(rules, mistake)] += 1 << 15
        weights[chosen] = 0
        chosen.append(heaviest(weights, GENERATOR.choice))
    return [dice_at(index) for index in chosen]


def cover(unresolved, optional=()):
    """Greedy set cover: again and again, the simplest game that tells the most pairs apart.

    A pair weighs more the fewer games can tell it apart. To expose an `optional` mutation weighs
    little.
    """
    wishes = []
    for name, rules, _, reference in unresolved:
        games = differing(rules, reference)
        if name in optional and reference is REAL:
            wishes.append(Wish(games, 200))
        elif games.size:
            wishes.append(Wish(games, int(1e6 / games.size**0.5)))
    weights = total_weights(wishes)
    while weights.max() > 0:
        index = heaviest(weights, simplest)
        yield dice_at(index)
        for wish in wishes:
            if wish.is_met_by(index):
                weights[wish.games] -= wish.weight
        wishes = [wish for wish in wishes if not wish.is_met_by(index)]


def confirmations(lone, suite):
    """Random games of each mistake that games drawn blindly would seldom show."""
    games = []
    for _, rules in lone:
        wrong = differing(rules, REAL)
        if wrong.size < SUMS.size // 50:
            fair = map(dice_at, filter(is_fair, GENERATOR.permutation(wrong)))
            games += islice((dice for dice in fair if dice not in suite), CONFIRMATIONS)
    return list(dict.fromkeys(games))


def write(name, games):
    (FOLDER / name).write_text("".join("".join(map(str, game)) + "\n" for game in games), "utf-8")
    print(f"{name}: {len(games)} games", flush=True)


def main():
    lone = lone_mistakes()
    landings = landing_mutations()
    games = short_suite(lone, slip_mutations() + landings)
    # Each catalogued mistake gets its very simplest failing game, for the report to show.
    games += [dice_at(simplest(differing(rules, REAL))) for _, rules in lone]
    games = list(dict.fromkeys(games))
    # Explanations that agree on every game count once, under their simplest name.
    distinct = {}
    for name, rules in named():
        distinct.setdefault(hash(remembered_answers(rules).tobytes()), (name, rules))
    references = list(distinct.values())
    optional = far_fetched() | dict(landings).keys()
    # At first every tenth wrong landing stands for the others. The last games see them all.
    for size, some_landings in (SIZE - 10, landings[::10]), (SIZE, landings):
        unresolved = [
            *lookalikes(references + mutations(), references, games),
            *lookalikes(some_landings, references[:1], games),
        ]
        print(f"{len(unresolved)} pairs to tell apart after {len(games)} games", flush=True)
        games += islice(cover(unresolved, optional), size - len(games))
    write("suite.txt", games)
    write("confirmations.txt", confirmations(lone, games))


if __name__ == "__main__":
    main()
