"""Choose the checker's games by mutation: python tests/make_suite.py

The games must tell every explanation and every small mutation from the real rules and from each
explanation, unless the two agree on all 9,765,625 games; test_catalogue.py confirms that they do.
It takes a few minutes and about 3 GB.
"""

import functools
from itertools import compress, islice
from pathlib import Path

import numpy as np

from diceyut._check.variants import REAL
from mutations import SHAPE, all_answers, far_fetched, lone_mistakes, lookalikes, mutations, named
from support import SAMPLES, rolls

TARGET = Path(__file__).parents[1] / "python/diceyut/_check/suite.txt"
SIZE = 128

# Lowest sum first; argmin and argmax then break ties by the lowest digits.
SUMS = functools.reduce(np.add.outer, [np.arange(1, 6, dtype=np.int8)] * len(SHAPE)).ravel()


def simplest(wanted):
    return np.where(wanted, SUMS, np.int8(127)).argmin()


def dice_at(index):
    return tuple(int(digit) + 1 for digit in np.unravel_index(index, SHAPE))


@functools.cache
def remembered_answers(rules):
    return all_answers(rules).astype(np.int16)


def cover(unresolved, optional=()):
    """Greedy set cover: again and again, the simplest game that tells the most pairs apart.

    A pair weighs more the fewer games can tell it apart. To expose an `optional` mutation weighs
    little.
    """
    weights, pairs = np.zeros(SUMS.size, np.int32), []
    for name, rules, _, reference in unresolved:
        games = np.flatnonzero(all_answers(rules) != remembered_answers(reference)).astype(np.int32)
        if games.size:
            weight = 500 if name in optional and reference is REAL else int(1e6 / games.size**0.5)
            weights[games] += weight
            pairs.append((games, weight))
    while pairs:
        index = simplest(weights == weights.max())
        yield dice_at(index)
        is_told = [index in games for games, _ in pairs]
        for games, weight in compress(pairs, is_told):
            weights[games] -= weight
        pairs = [pair for pair, told in zip(pairs, is_told, strict=True) if not told]


def main():
    # Explanations that agree on every game count once, under their simplest name.
    distinct = {
        hash(remembered_answers(rules).tobytes()): (name, rules)
        for name, rules in reversed(named())
    }
    references, lone = list(distinct.values()), lone_mistakes()
    variants = references + mutations()
    games = [tuple(rolls(sample)) for sample in SAMPLES]
    games += cover(lookalikes(lone, [("the real rules", REAL), *lone], games))
    games += cover(lookalikes(variants, lone, games))
    print(f"{len(games)} games single out each lone mistake", flush=True)
    # Each catalogued mistake gets its very simplest failing game, for the report to show.
    examples = [
        dice_at(simplest(remembered_answers(rules) != remembered_answers(REAL)))
        for _, rules in lone
    ]
    games = list(dict.fromkeys(games + examples))
    games += islice(
        cover(lookalikes(variants, references, games), far_fetched()), SIZE - len(games)
    )
    TARGET.write_text("".join("".join(map(str, game)) + "\n" for game in games), "utf-8")
    print(
        f"{len(games)} games for {len(references) - 1} explanations and"
        f" {len(variants) - len(references)} mutations"
    )


if __name__ == "__main__":
    main()
