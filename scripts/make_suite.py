"""Choose the checker's games by mutation testing, and write suite.txt and confirmations.txt.

Run it from the repository's root, after `sh tests/setup test`:

    PYTHONPATH=tests .venv/bin/python scripts/make_suite.py

It needs a C compiler, about 3 GB and a few minutes. The search starts from the installed suite.

The suite must tell every catalogued explanation and each of `mutations()` from the real rules and
from each explanation, unless the two agree on all 9,765,625 games. Exposing wrong landings and
`one_route_merges()` is optional. It must also expose each bug of tests/mutations/loops.py that
changes any answer. tests/check/test_catalogue.py verifies the result.

Most functions identify a game by its index among all games, as `dice_at` numbers them.
"""

import functools
import tempfile
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, combinations, count, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from diceyut._check.differences import all_answers
from diceyut._check.games import GAME_COUNT, ROLLS, TURNS, Dice, dice_at, suite
from diceyut._check.variants import REAL
from diceyut._native import Altered
from mutations.loops import exposing
from mutations.rules import (
    REAL_RULES,
    SHAPE,
    VARIANTS,
    NamedRules,
    catalogued,
    edit_mutations,
    indistinguishable,
    landing_mutations,
    mutations,
    one_route_merges,
    single_mistakes,
)
from programs import Rolls, compiled
from support import SAMPLES, rolls

FOLDER = Path(__file__).parents[1] / "python/diceyut/_check"
SIZE = 128
SHORT_SIZE = 16
# With fewer games than this, too many board edits look like a mistake to compare them all.
MIN_GAMES_FOR_EDITS = 9
# A mistake that changes fewer games than this, one in fifty, gets stored confirmations.
RARE = GAME_COUNT // 50
CONFIRMATIONS = 32
# The confirmations are picked from this many of the mistake's games.
CONFIRMATIONS_DRAWN = 25_000

# The weights of the goals of the short suite.
EXPOSES_A_MISTAKE = 1 << 16
TELLS_FROM_AN_EDIT = 1 << 15
TELLS_FROM_A_MISTAKE = 1 << 13
# Two mistakes that differ on this many games, one in twenty, need no goal: chance separates them.
PLAINLY_DIFFERENT = GAME_COUNT // 20

# The weights of the goals of the other games.
REQUIRED = 1_000_000
OPTIONAL = 1

# The local search. These affect only how good a suite it finds, and how soon.
MIN_ROUNDS = 6
EXCHANGES = 3000
CANDIDATES_PER_GOAL = 200
MAX_SHORTLIST_WEIGHT = 20
FIRST_REQUIRED_WEIGHT = 5
NOISE = 4

# The sum of the rolls of each game.
SUMS = functools.reduce(np.add.outer, [np.array(ROLLS, np.int8)] * TURNS).ravel()
GENERATOR = np.random.default_rng(17825)


class Goal(NamedTuple):
    """To tell two sets of rules apart. Any one of `games`, which are sorted, meets the goal."""

    games: np.ndarray
    weight: int

    def is_met_by(self, index: int) -> bool:
        position = self.games.searchsorted(np.int32(index))
        return position < self.games.size and self.games[position] == index

    def times_met(self, indices: Iterable[int]) -> int:
        return sum(1 for index in indices if self.is_met_by(index))


def index_of(dice: Sequence[int]) -> int:
    return np.ravel_multi_index(np.array(dice) - 1, SHAPE)


def simplest(indices: np.ndarray) -> int:
    """The first of the games with the lowest sum of rolls."""
    return indices[SUMS[indices].argmin()]


@functools.lru_cache(48)
def cached_answers(rules: Altered) -> np.ndarray:
    return all_answers(rules).astype(np.int16)


def differing(rules: Altered, reference: Altered) -> np.ndarray:
    """The sorted indices of the games on which the two differ."""
    games = np.flatnonzero(cached_answers(rules) != cached_answers(reference))
    return games.astype(np.int32)


@functools.cache
def finish_not_recorded_program() -> Callable[[Rolls], int]:
    with tempfile.TemporaryDirectory() as folder:
        return compiled("finish_not_recorded", folder)


@functools.cache
def is_usable(index: int) -> bool:
    """Whether a real program with finish-not-recorded gives the answer that the checker predicts.

    With that mistake, a few answers depend on the order of the program's search. Such a game would
    refute the true cause.
    """
    dice = dice_at(index)
    predicted = VARIANTS["finish-not-recorded"].rules().answer(dice)
    return finish_not_recorded_program()(Rolls(*dice)) == predicted


def total_weights(goals: Iterable[Goal]) -> np.ndarray:
    """For each game, the total weight of the goals that it meets."""
    weights = np.zeros(GAME_COUNT, np.int32)
    for goal in goals:
        weights[goal.games] += goal.weight
    return weights


def best_game(weights: np.ndarray) -> int:
    """A random usable game of the highest weight. Unusable ones get a weight of -1 on the way."""
    while True:
        index = GENERATOR.choice(np.flatnonzero(weights == weights.max()))
        if is_usable(index):
            return index
        weights[index] = -1


def short_suite(mistakes: list[NamedRules], edits: list[NamedRules]) -> list[Dice]:
    """The samples, then games that expose many mistakes and tell them from each other and `edits`.

    Each game that meets a goal only halves its weight, so that no mistake depends on one game.
    """
    goals = [Goal(differing(mistake.rules, REAL), EXPOSES_A_MISTAKE) for mistake in mistakes]
    for mistake, other in combinations(mistakes, 2):
        games = differing(mistake.rules, other.rules)
        if games.size < PLAINLY_DIFFERENT:
            goals.append(Goal(games, TELLS_FROM_A_MISTAKE))
    chosen = [index_of(rolls(sample)) for sample in SAMPLES]
    while len(chosen) < SHORT_SIZE:
        halved = [Goal(goal.games, goal.weight // 2 ** goal.times_met(chosen)) for goal in goals]
        weights = total_weights(halved)
        if len(chosen) >= MIN_GAMES_FOR_EDITS:
            so_far = [dice_at(index) for index in chosen]
            for edit, mistake in indistinguishable(edits, mistakes, so_far):
                weights[differing(edit.rules, mistake.rules)] += TELLS_FROM_AN_EDIT
        weights[chosen] = 0
        chosen.append(best_game(weights))
    return [dice_at(index) for index in chosen]


def shortlist(goals: list[Goal], games: list[int]) -> np.ndarray:
    """The sorted candidates for the local search: `games`, and the best games of each goal.

    A game is better the more goals it meets that `games` meet at most once.
    """
    fragile = [goal for goal in goals if goal.times_met(games) <= 1]
    capped = [Goal(goal.games, min(goal.weight, MAX_SHORTLIST_WEIGHT)) for goal in fragile]
    weights = total_weights(capped)
    lists = [games]
    for goal in goals:
        size = min(CANDIDATES_PER_GOAL, goal.games.size)
        best = np.argpartition(weights[goal.games], -size)[-size:]
        lists.append(goal.games[best])
    return np.unique(np.concatenate(lists))


class SetCover:
    """A weighted local search, which repeatedly replaces the least useful game by a better one.

    A required goal starts with a low weight, which grows while the goal is unmet. That leads the
    search out of local optima. Here a game is its position in `candidates`, and a goal is its
    position in `goals`.
    """

    def __init__(self, goals: list[Goal], games: list[int]) -> None:
        self.generator = np.random.default_rng(0)
        self.candidates = shortlist(goals, games)
        self.chosen = list(self.candidates.searchsorted(games))
        # For each goal, the candidates that meet it; and the same as a table.
        self.options = []
        self.meets = np.zeros((self.candidates.size, len(goals)), bool)
        for number, goal in enumerate(goals):
            options = np.flatnonzero(np.isin(self.candidates, goal.games, kind="table"))
            self.options.append(options)
            self.meets[options, number] = True
        # The fixed penalties score a result, and the changing weights steer the search.
        self.penalties = np.array([goal.weight for goal in goals])
        self.weights = np.where(self.penalties == REQUIRED, FIRST_REQUIRED_WEIGHT, self.penalties)

    def best_games(self, size: int) -> list[int]:
        """The indices of the best set of at most `size` games that the search finds."""
        best_loss = np.inf
        for _ in range(EXCHANGES):
            while len(self.chosen) >= size:
                self.drop_a_game()
            self.add_a_game()
            unmet = self.unmet()
            required = unmet[self.penalties[unmet] == REQUIRED]
            self.weights[required] += 1
            loss = self.penalties[unmet].sum()
            if loss < best_loss:
                best_loss = loss
                best = list(self.candidates[self.chosen])
        print(f"{self.penalties.size} goals; the unmet ones weigh {best_loss}", flush=True)
        return best

    def unmet(self) -> np.ndarray:
        return np.flatnonzero(~self.meets[self.chosen].any(axis=0))

    def drop_a_game(self) -> None:
        met_once = np.flatnonzero(self.meets[self.chosen].sum(axis=0) == 1)
        # The newest game stays, or the search would only undo its last step.
        older = self.chosen[:-1]
        losses = self.meets[older][:, met_once] @ self.weights[met_once]
        noise = self.generator.uniform(0, NOISE, losses.size)
        del self.chosen[np.argmin(losses + noise)]

    def add_a_game(self) -> None:
        """Pick a random unmet goal, and add its usable game that gains the most weight."""
        unmet = self.unmet()
        gains = np.zeros(self.candidates.size, int)
        for goal in unmet:
            gains[self.options[goal]] += self.weights[goal]
        chances = self.penalties[unmet] / self.penalties[unmet].sum()
        options = self.options[self.generator.choice(unmet, p=chances)]
        ranked = options[np.argsort(-gains[options], kind="stable")]
        self.chosen.append(next(game for game in ranked if is_usable(self.candidates[game])))


def distinct(explanations: Iterable[NamedRules]) -> list[NamedRules]:
    """`explanations` without those that agree with an earlier one on every game."""
    by_answers = {}
    for explanation in explanations:
        digest = hash(cached_answers(explanation.rules).tobytes())
        by_answers.setdefault(digest, explanation)
    return list(by_answers.values())


def loop_goals() -> dict[Hashable, Goal]:
    """The goal of exposing each bug in the loop over the pieces."""
    all_games = np.indices(SHAPE, np.uint8).reshape(TURNS, -1).T + 1
    with tempfile.TemporaryDirectory() as folder:
        masks = exposing(all_games, folder)
    goals = {}
    for bug, mask in masks.items():
        goals[bug] = Goal(np.flatnonzero(mask).astype(np.int32), REQUIRED)
    harmful = [goal for goal in goals.values() if goal.games.size]
    print(f"{len(harmful)} of {len(goals)} loop bugs change some answer", flush=True)
    return goals


class Goals:
    """The goals for the games that follow `first_games`.

    There are too many pairs of rules to list, so a pair gets a goal only once some games fail to
    tell it apart.
    """

    def __init__(self, first_games: list[Dice], mistakes: list[NamedRules]) -> None:
        self.first_games = first_games
        self.mistakes = mistakes
        self.references = distinct([REAL_RULES, *catalogued()])
        self.variants = self.references + mutations()
        self.landings = landing_mutations()
        self.optional = one_route_merges() | {landing.name for landing in self.landings}
        indices = [index_of(dice) for dice in first_games]
        self.goals = {
            key: goal for key, goal in loop_goals().items() if not goal.times_met(indices)
        }

    def add_unmet(self, games: list[Dice]) -> None:
        """Add a goal for each pair that neither the first games nor `games` tell apart."""
        games = self.first_games + games
        pairs = chain(
            indistinguishable(self.variants, self.references, games),
            indistinguishable(self.landings, [REAL_RULES, *self.mistakes], games),
        )
        for variant, reference in pairs:
            key = (variant.rules, reference.rules)
            if key not in self.goals:
                is_optional = variant.name in self.optional and reference == REAL_RULES
                weight = OPTIONAL if is_optional else REQUIRED
                self.goals[key] = Goal(differing(variant.rules, reference.rules), weight)

    def possible(self) -> list[Goal]:
        """The goals that some game meets."""
        return [goal for goal in self.goals.values() if goal.games.size]


def other_games(first_games: list[Dice], mistakes: list[NamedRules]) -> list[Dice]:
    """The games that complete the suite. The search starts from the current suite."""
    goals = Goals(first_games, mistakes)
    games = [dice for dice in suite() if dice not in first_games and is_usable(index_of(dice))]
    # An exchange can lose only a pair that few games tell apart, and half the suite finds those.
    goals.add_unmet(games[::2])
    goals.add_unmet(games[1::2])
    for finished_rounds in count(1):
        cover = SetCover(goals.possible(), [index_of(dice) for dice in games])
        indices = cover.best_games(SIZE - len(first_games))
        games = [dice_at(index) for index in indices]
        # A round may lose a pair that had no goal yet.
        goals.add_unmet(games)
        required = [goal for goal in goals.possible() if goal.weight == REQUIRED]
        if finished_rounds >= MIN_ROUNDS and all(goal.times_met(indices) for goal in required):
            break
    return games


def first_difference(rules: Altered, dice: Dice) -> set[tuple[str, int]]:
    """The turn and the roll on which `rules` and the real ones first differ on the better line."""
    better = max(REAL, rules, key=lambda either: either.answer(dice))
    order = better.order(dice)
    moves = zip_longest(REAL.play(dice, order), rules.play(dice, order))
    turn = next(turn for turn, (real, theirs) in enumerate(moves) if real != theirs)
    return {("turn", turn), ("roll", dice[turn])}


def confirmations(rules: Altered) -> list[Dice]:
    """Random games that expose a rare mistake, or none if the mistake is common.

    The first ones cover each turn and each roll on which it can show, to expose a narrower bug.
    """
    wrong = differing(rules, REAL)
    if wrong.size >= RARE:
        return []
    drawn = np.random.default_rng(0).permutation(wrong)[:CONFIRMATIONS_DRAWN]
    games = [dice_at(index) for index in drawn]
    varied = []
    seen = set()
    for dice in games:
        shown = first_difference(rules, dice)
        if not shown <= seen and is_usable(index_of(dice)):
            seen |= shown
            varied.append(dice)
    others = (dice for dice in games if dice not in varied and is_usable(index_of(dice)))
    return varied + list(islice(others, CONFIRMATIONS - len(varied)))


def write_confirmations(mistakes: list[NamedRules]) -> None:
    lines = []
    for mistake in mistakes:
        lines += [f"{digits(dice)} {mistake.name}" for dice in confirmations(mistake.rules)]
    write("confirmations.txt", lines)


def digits(dice: Dice) -> str:
    return "".join(map(str, dice))


def write(name: str, lines: list[str]) -> None:
    (FOLDER / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    print(f"{name}: {len(lines)} games", flush=True)


def main() -> None:
    mistakes = single_mistakes()
    games = short_suite(mistakes, edit_mutations() + landing_mutations())
    # Each catalogued mistake gets its very simplest failing game, for the report to show.
    games += [dice_at(simplest(differing(mistake.rules, REAL))) for mistake in mistakes]
    games = list(dict.fromkeys(games))
    games += other_games(games, mistakes)
    write("suite.txt", [digits(dice) for dice in games])
    write_confirmations(mistakes)


if __name__ == "__main__":
    main()
