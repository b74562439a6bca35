"""Choose the checker's games by mutation: python tests/make_suite.py

The games must tell every explanation and every small mutation from the real rules and from each
explanation, unless the two agree on all 9,765,625 games. It takes a few minutes and about 3 GB.
"""

import functools
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from diceyut._check.mistakes import CATALOGUE
from mutations import SHAPE, all_answers, compiled, lookalikes, mutations, named
from support import SAMPLES

TARGET = Path(__file__).parents[1] / "python/diceyut/_check/suite.txt"
SIZE = 128

# Lowest sum first; argmin and argmax then break ties by the lowest digits.
SUMS = functools.reduce(np.add.outer, [np.arange(1, 6, dtype=np.int8)] * len(SHAPE)).ravel()


def simplest(wanted):
    index = np.where(wanted, SUMS, np.int8(127)).argmin()
    return index, digits(index)


def digits(index):
    return "".join(str(digit + 1) for digit in np.unravel_index(index, SHAPE))


@functools.cache
def remembered_answers(rules):
    return all_answers(rules).astype(np.int16)


def cover(unresolved):
    """Greedy set cover: again and again, the simplest game that tells the most pairs apart."""
    counts, differences = np.zeros(SUMS.size, np.int16), []
    for _, rules, _, reference in unresolved:
        differs = all_answers(rules) != remembered_answers(reference)
        if differs.any():
            counts += differs
            differences.append(np.packbits(differs, bitorder="little"))
    while differences:
        index, game = simplest(counts == counts.max())
        yield game
        is_told = [packed[index // 8] >> index % 8 & 1 for packed in differences]
        for packed, told in zip(differences, is_told, strict=True):
            if told:
                counts -= np.unpackbits(packed, count=counts.size, bitorder="little")
        differences = [packed for packed, told in zip(differences, is_told, strict=True) if not told]


def witnesses(real):
    """More failing games for the rarer mistakes, so that a diagnosis rests on more than a game or two."""
    failing = [np.flatnonzero(all_answers(mistake.variant.rules()) != real) for mistake in CATALOGUE]
    random = np.random.default_rng(0)
    for indices in cycle(indices for indices in failing if len(indices) < SUMS.size // 20):
        yield digits(random.choice(indices))


def main():
    references = compiled(named())
    variants = references + compiled(mutations())
    real = remembered_answers(references[0][1])
    # Each catalogued mistake gets its very simplest failing game, for the report to show.
    examples = [simplest(all_answers(mistake.variant.rules()) != real)[1] for mistake in CATALOGUE]
    games = list(dict.fromkeys([*SAMPLES, *examples]))
    for against in references[:1], references:
        games += cover(list(lookalikes(variants, against, games)))
    games += islice((game for game in witnesses(real) if game not in games), SIZE - len(games))
    TARGET.write_text("".join(f"{game}\n" for game in games))
    print(f"{len(games)} games for {len(references) - 1} explanations and {len(variants) - len(references)} mutations")


if __name__ == "__main__":
    main()
