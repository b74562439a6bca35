"""Choose the checker's games by mutation: python tests/make_suite.py

The suite must tell every explanation and every small mutation from the real rules and from each
explanation, unless the two agree on all 9,765,625 games; test_catalogue.py confirms that it does.
It takes a few minutes, a C compiler and about 3 GB.
"""

import functools
import tempfile
from itertools import chain, combinations, islice, zip_longest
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
    released_suite,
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
ROUNDS = 6
EXCHANGES = 3000
# What it is worth to tell a pair apart.
NEEDED = 1_000_000
EXPOSED_BEFORE = 6
WELCOME = 1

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


def index_of(dice):
    return np.ravel_multi_index(np.array(dice) - 1, SHAPE)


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


@functools.cache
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


def heaviest(weights):
    """A fair game of most weight."""
    while True:
        index = GENERATOR.choice(np.flatnonzero(weights == weights.max()))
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
    chosen = [index_of(rolls(sample)) for sample in SAMPLES]
    while len(chosen) < SHORT_SIZE:
        weights = total_weights(
            Wish(wish.games, wish.weight >> sum(map(wish.is_met_by, chosen))) for wish in wishes
        )
        if len(chosen) >= RIVALS_FROM:
            for _, rules, _, mistake in lookalikes(slips, lone, [*map(dice_at, chosen)]):
                weights[differing(rules, mistake)] += 1 << 15
        weights[chosen] = 0
        chosen.append(heaviest(weights))
    return [dice_at(index) for index in chosen]


def shortlist(wishes, games):
    """These games, and for each wish, its games that best meet those that hang on one or none."""
    pressing = [wish for wish in wishes if sum(map(wish.is_met_by, games)) <= 1]
    weights = total_weights(Wish(wish.games, min(wish.weight, 20)) for wish in pressing)
    lists = [games]
    for wish in wishes:
        count = min(200, wish.games.size)
        lists.append(wish.games[np.argpartition(weights[wish.games], -count)[-count:]])
    return np.unique(np.concatenate(lists))


def exchanged(wishes, games, size):
    """Set cover by local search: again and again, the game missed least gives way to a better one.

    A needed wish starts light, and grows heavier while it is unmet. That leads out of dead ends.
    """
    generator = np.random.default_rng(0)
    candidates = shortlist(wishes, games)
    # For each wish, the numbers of the candidates that meet it; and the same as a table.
    options = [np.flatnonzero(np.isin(candidates, wish.games, kind="table")) for wish in wishes]
    meets = np.zeros((candidates.size, len(wishes)), bool)
    for number, column in enumerate(options):
        meets[column, number] = True
    worths = np.array([wish.weight for wish in wishes])
    weights = np.where(worths == NEEDED, 5, worths)
    chosen = list(candidates.searchsorted(games))
    best_loss = np.inf
    for _ in range(EXCHANGES):
        while len(chosen) >= size:
            hanging = np.flatnonzero(meets[chosen].sum(axis=0) == 1)
            # The newest game stays, or the search would only undo its last step.
            losses = meets[chosen[:-1]][:, hanging] @ weights[hanging]
            del chosen[np.argmin(losses + generator.uniform(0, 4, losses.size))]
        unmet = np.flatnonzero(~meets[chosen].any(axis=0))
        gains = np.zeros(candidates.size, int)
        for number in unmet:
            gains[options[number]] += weights[number]
        wanted = options[generator.choice(unmet, p=worths[unmet] / worths[unmet].sum())]
        ranked = wanted[np.argsort(-gains[wanted], kind="stable")]
        chosen.append(next(number for number in ranked if is_fair(candidates[number])))
        unmet = unmet[~meets[chosen[-1], unmet]]
        weights[unmet[worths[unmet] == NEEDED]] += 1
        if worths[unmet].sum() < best_loss:
            best_loss = worths[unmet].sum()
            best = list(candidates[chosen])
    print(f"{len(wishes)} wishes; the unmet ones are worth {best_loss}", flush=True)
    return best


def other_games(first_games, lone):
    """What completes the suite. It begins as the released games, and keeps what it can of them."""
    # Explanations that agree on every game count once, under their simplest name.
    distinct = {}
    for name, rules in named():
        distinct.setdefault(hash(remembered_answers(rules).tobytes()), (name, rules))
    references = list(distinct.values())
    real = references[:1]
    variants = references + mutations()
    landings = landing_mutations()
    optional = far_fetched() | dict(landings).keys()
    passed_before = {pair[0] for pair in lookalikes(variants + landings, real, released_suite())}
    wishes = {}

    def add_wishes(games):
        """For the pairs that these games do not tell apart."""
        games = first_games + games
        pairs = chain(
            lookalikes(variants, references, games), lookalikes(landings, real + lone, games)
        )
        for name, rules, _, reference in pairs:
            worth = NEEDED
            if name in optional and reference is REAL:
                worth = WELCOME if name in passed_before else EXPOSED_BEFORE
            if (rules, reference) not in wishes:
                wishes[rules, reference] = Wish(differing(rules, reference), worth)

    games = [dice for dice in released_suite() if dice not in first_games]
    games = [dice for dice in games if is_fair(index_of(dice))]
    # Only a pair that few games tell apart can be lost in an exchange.
    add_wishes(games[::2])
    add_wishes(games[1::2])
    for _ in range(ROUNDS):
        possible = [wish for wish in wishes.values() if wish.games.size]
        indices = exchanged(possible, [*map(index_of, games)], SIZE - len(first_games))
        games = [dice_at(index) for index in indices]
        add_wishes(games)
    return games


def occasions(rules, dice):
    """The turn and the roll on which the higher best line parts from the other rules."""
    better = max(REAL, rules, key=lambda either: either.answer(dice))
    order = better.order(dice)
    moves = zip_longest(REAL.play(dice, order), rules.play(dice, order))
    turn = next(turn for turn, (real, theirs) in enumerate(moves) if real != theirs)
    return {("turn", turn), ("roll", dice[turn])}


def confirmations(rules):
    """Random games of a mistake that games drawn blindly would seldom show.

    First comes one for each turn and each roll on which it can show. Those expose a narrower bug.
    """
    wrong = differing(rules, REAL)
    if wrong.size >= SUMS.size // 50:
        return []
    drawn = np.random.default_rng(0).permutation(wrong)[:25_000]
    games = [dice_at(index) for index in drawn]
    varied = []
    seen = set()
    for dice in games:
        shown = occasions(rules, dice)
        if not shown <= seen and is_fair(index_of(dice)):
            seen |= shown
            varied.append(dice)
    others = (dice for dice in games if dice not in varied and is_fair(index_of(dice)))
    return varied + list(islice(others, CONFIRMATIONS - len(varied)))


def write_confirmations(lone):
    lines = [f"{digits(dice)} {name}" for name, rules in lone for dice in confirmations(rules)]
    write("confirmations.txt", lines)


def digits(dice):
    return "".join(map(str, dice))


def write(name, lines):
    (FOLDER / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    print(f"{name}: {len(lines)} games", flush=True)


def main():
    lone = lone_mistakes()
    games = short_suite(lone, slip_mutations() + landing_mutations())
    # Each catalogued mistake gets its very simplest failing game, for the report to show.
    games += [dice_at(simplest(differing(rules, REAL))) for _, rules in lone]
    games = list(dict.fromkeys(games))
    games += other_games(games, lone)
    write("suite.txt", [digits(dice) for dice in games])
    write_confirmations(lone)


if __name__ == "__main__":
    main()
