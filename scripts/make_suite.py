"""Choose the checker's games by mutation: python tests/make_suite.py

The suite must tell every explanation and every small mutation from the real rules and from each
explanation, unless the two agree on all 9,765,625 games; test_catalogue.py confirms that it does.
It must also expose each bug of loop_mutations.py that changes any answer.
It takes a few minutes, a C compiler and about 3 GB.
"""

import functools
import tempfile
from itertools import chain, combinations, count, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from diceyut._check.differences import all_answers
from diceyut._check.games import GAME_COUNT, ROLLS, TURNS, dice_at, suite
from diceyut._check.variants import REAL
from loop_mutations import exposing
from mutations import (
    REAL_RULES,
    SHAPE,
    VARIANTS,
    catalogued,
    landing_mutations,
    lone_mistakes,
    lookalikes,
    mutations,
    one_route_merges,
    slip_mutations,
)
from programs import Rolls, compiled
from support import SAMPLES, rolls

FOLDER = Path(__file__).parents[1] / "python/diceyut/_check"
SIZE = 128
SHORT_SIZE = 16
# Before this many games, too many slips look like a mistake for all to be weighed.
RIVALS_FROM = 9
# A mistake that changes fewer games than this, one in fifty, gets stored confirmations.
RARE = GAME_COUNT // 50
CONFIRMATIONS = 32
# They are picked from this many of its games.
CONFIRMATIONS_DRAWN = 25_000

# In the short suite, what it is worth to expose a mistake, and to tell it from a slip or another.
EXPOSES_A_MISTAKE = 1 << 16
TELLS_FROM_A_SLIP = 1 << 15
TELLS_FROM_A_MISTAKE = 1 << 13
# Two mistakes that differ on this many games, one in twenty, are told apart by luck.
PLAINLY_DIFFERENT = GAME_COUNT // 20

# In the rest, what it is worth to tell a pair apart.
NEEDED = 1_000_000
WELCOME = 1

# The local search. These affect only how good a suite it finds, and how soon.
LEAST_ROUNDS = 6
EXCHANGES = 3000
CANDIDATES_PER_WISH = 200
MOST_SHORTLIST_WEIGHT = 20
FIRST_NEEDED_WEIGHT = 5
NOISE = 4

# A game is known by its index among all games. This holds the sum of the rolls of each.
SUMS = functools.reduce(np.add.outer, [np.array(ROLLS, np.int8)] * TURNS).ravel()
GENERATOR = np.random.default_rng(17825)


class Wish(NamedTuple):
    """The games, in order, that tell two sets of rules apart, and what one of them is worth."""

    games: np.ndarray
    weight: int

    def is_met_by(self, index):
        position = self.games.searchsorted(np.int32(index))
        return position < self.games.size and self.games[position] == index

    def times_met(self, indices):
        return sum(1 for index in indices if self.is_met_by(index))


def index_of(dice):
    return np.ravel_multi_index(np.array(dice) - 1, SHAPE)


def simplest(indices):
    """Lowest sum first, then lowest digits."""
    return indices[SUMS[indices].argmin()]


@functools.lru_cache(48)
def cached_answers(rules):
    return all_answers(rules).astype(np.int16)


def differing(rules, reference):
    games = np.flatnonzero(cached_answers(rules) != cached_answers(reference))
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
    weights = np.zeros(GAME_COUNT, np.int32)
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

    Each game that meets a wish only halves its weight, so that no mistake rests on one game.
    """
    wishes = [Wish(differing(mistake.rules, REAL), EXPOSES_A_MISTAKE) for mistake in lone]
    for mistake, other in combinations(lone, 2):
        games = differing(mistake.rules, other.rules)
        if games.size < PLAINLY_DIFFERENT:
            wishes.append(Wish(games, TELLS_FROM_A_MISTAKE))
    chosen = [index_of(rolls(sample)) for sample in SAMPLES]
    while len(chosen) < SHORT_SIZE:
        halved = [Wish(wish.games, wish.weight // 2 ** wish.times_met(chosen)) for wish in wishes]
        weights = total_weights(halved)
        if len(chosen) >= RIVALS_FROM:
            for slip, mistake in lookalikes(slips, lone, [dice_at(index) for index in chosen]):
                weights[differing(slip.rules, mistake.rules)] += TELLS_FROM_A_SLIP
        weights[chosen] = 0
        chosen.append(heaviest(weights))
    return [dice_at(index) for index in chosen]


def shortlist(wishes, games):
    """These games, and for each wish, its games that best meet those that hang on one or none."""
    pressing = [wish for wish in wishes if wish.times_met(games) <= 1]
    capped = [Wish(wish.games, min(wish.weight, MOST_SHORTLIST_WEIGHT)) for wish in pressing]
    weights = total_weights(capped)
    lists = [games]
    for wish in wishes:
        size = min(CANDIDATES_PER_WISH, wish.games.size)
        best = np.argpartition(weights[wish.games], -size)[-size:]
        lists.append(wish.games[best])
    return np.unique(np.concatenate(lists))


class SetCover:
    """Local search: again and again, the game missed least gives way to a better one.

    A needed wish starts light, and grows heavier while it is unmet. That leads out of dead ends.
    Here a game is known by its number among the candidates, and a wish by its number in the list.
    """

    def __init__(self, wishes, games):
        self.generator = np.random.default_rng(0)
        self.candidates = shortlist(wishes, games)
        self.chosen = list(self.candidates.searchsorted(games))
        # For each wish, the candidates that meet it; and the same as a table.
        self.options = []
        self.meets = np.zeros((self.candidates.size, len(wishes)), bool)
        for number, wish in enumerate(wishes):
            options = np.flatnonzero(np.isin(self.candidates, wish.games, kind="table"))
            self.options.append(options)
            self.meets[options, number] = True
        # Worths judge the result, and weights steer the search.
        self.worths = np.array([wish.weight for wish in wishes])
        self.weights = np.where(self.worths == NEEDED, FIRST_NEEDED_WEIGHT, self.worths)

    def best_games(self, size):
        best_loss = np.inf
        for _ in range(EXCHANGES):
            while len(self.chosen) >= size:
                self.drop_a_game()
            self.add_a_game()
            unmet = self.unmet()
            needed = unmet[self.worths[unmet] == NEEDED]
            self.weights[needed] += 1
            loss = self.worths[unmet].sum()
            if loss < best_loss:
                best_loss = loss
                best = list(self.candidates[self.chosen])
        print(f"{self.worths.size} wishes; the unmet ones are worth {best_loss}", flush=True)
        return best

    def unmet(self):
        return np.flatnonzero(~self.meets[self.chosen].any(axis=0))

    def drop_a_game(self):
        met_once = np.flatnonzero(self.meets[self.chosen].sum(axis=0) == 1)
        # The newest game stays, or the search would only undo its last step.
        older = self.chosen[:-1]
        losses = self.meets[older][:, met_once] @ self.weights[met_once]
        noise = self.generator.uniform(0, NOISE, losses.size)
        del self.chosen[np.argmin(losses + noise)]

    def add_a_game(self):
        """Of the fair games that meet a random unmet wish, the one that gains most."""
        unmet = self.unmet()
        gains = np.zeros(self.candidates.size, int)
        for wish in unmet:
            gains[self.options[wish]] += self.weights[wish]
        chances = self.worths[unmet] / self.worths[unmet].sum()
        options = self.options[self.generator.choice(unmet, p=chances)]
        ranked = options[np.argsort(-gains[options], kind="stable")]
        self.chosen.append(next(game for game in ranked if is_fair(self.candidates[game])))


def distinct(explanations):
    """Explanations that agree on every game count once, under their simplest name."""
    by_answers = {}
    for explanation in explanations:
        digest = hash(cached_answers(explanation.rules).tobytes())
        by_answers.setdefault(digest, explanation)
    return list(by_answers.values())


def loop_wishes():
    """One for each bug in the loop over the pieces."""
    all_games = np.indices(SHAPE, np.uint8).reshape(TURNS, -1).T + 1
    with tempfile.TemporaryDirectory() as folder:
        masks = exposing(all_games, folder)
    wishes = {}
    for bug, mask in masks.items():
        wishes[bug] = Wish(np.flatnonzero(mask).astype(np.int32), NEEDED)
    harmful = [wish for wish in wishes.values() if wish.games.size]
    print(f"{len(harmful)} of {len(wishes)} loop bugs change some answer", flush=True)
    return wishes


def other_games(first_games, lone):
    """What completes the suite. The search starts from the suite as it is."""
    references = distinct([REAL_RULES, *catalogued()])
    variants = references + mutations()
    landings = landing_mutations()
    optional = one_route_merges() | {landing.name for landing in landings}
    first_indices = [index_of(dice) for dice in first_games]
    wishes = {bug: wish for bug, wish in loop_wishes().items() if not wish.times_met(first_indices)}

    def worth_of(variant, reference):
        if variant.name not in optional or reference != REAL_RULES:
            return NEEDED
        return WELCOME

    def add_wishes(games):
        """For the pairs that these games do not tell apart."""
        games = first_games + games
        pairs = chain(
            lookalikes(variants, references, games),
            lookalikes(landings, [REAL_RULES, *lone], games),
        )
        for variant, reference in pairs:
            key = (variant.rules, reference.rules)
            if key not in wishes:
                separating = differing(variant.rules, reference.rules)
                wishes[key] = Wish(separating, worth_of(variant, reference))

    games = [dice for dice in suite() if dice not in first_games]
    games = [dice for dice in games if is_fair(index_of(dice))]
    # Only a pair that few games tell apart can be lost in an exchange.
    add_wishes(games[::2])
    add_wishes(games[1::2])
    for finished_rounds in count(1):
        possible = [wish for wish in wishes.values() if wish.games.size]
        cover = SetCover(possible, [index_of(dice) for dice in games])
        indices = cover.best_games(SIZE - len(first_games))
        games = [dice_at(index) for index in indices]
        # A round may lose a pair that had no wish yet.
        add_wishes(games)
        needed = [wish for wish in wishes.values() if wish.games.size and wish.weight == NEEDED]
        if finished_rounds >= LEAST_ROUNDS and all(wish.times_met(indices) for wish in needed):
            break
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
    if wrong.size >= RARE:
        return []
    drawn = np.random.default_rng(0).permutation(wrong)[:CONFIRMATIONS_DRAWN]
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
    lines = []
    for mistake in lone:
        lines += [f"{digits(dice)} {mistake.name}" for dice in confirmations(mistake.rules)]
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
    games += [dice_at(simplest(differing(mistake.rules, REAL))) for mistake in lone]
    games = list(dict.fromkeys(games))
    games += other_games(games, lone)
    write("suite.txt", [digits(dice) for dice in games])
    write_confirmations(lone)


if __name__ == "__main__":
    main()
