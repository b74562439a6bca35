"""The catalogue of mistakes, and the suite that must expose them."""

import functools
import random
import shutil

import numpy as np
import pytest

from diceyut import Solver, best_score
from diceyut._check.differences import all_answers
from diceyut._check.games import suite
from diceyut._check.variants import Variant
from mutations.loops import LoopBug, exposing
from mutations.rules import (
    REAL_RULES,
    SHAPE,
    VARIANTS,
    catalogued,
    indistinguishable,
    landing_mutations,
    mutations,
    one_route_merges,
    passing,
    single_mistakes,
)
from support import SAMPLES, rolls

# For each mistake: how many games it gets wrong, and one of them with the right and the wrong
# answer.
FIGURES = {
    "finished-piece-moves": (127, "5555555543", 142, 155),
    "blocked-piece-passes": (80_895, "5555511111", 167, 173),
    "two-thirties-merged": (124_373, "3145125434", 206, 203),
    "equal-points-merged": (267_169, "4514244235", 219, 213),
    "mover-blocks-itself": (0, "1234123412", 190, 190),
    "centre-not-shared": (178_304, "1111213455", 133, 136),
    "inner-thirty-not-shared": (68_495, "4321343412", 202, 206),
    "stuck-on-forty": (145_354, "5555554352", 195, 181),
    "only-junctions-block": (497_449, "3145435255", 216, 218),
    "exact-finish-refused": (22_095, "1113421145", 158, 156),
    "finish-not-recorded": (14_702, "5511111443", 191, 192),
    "tail-not-shared": (1_866_733, "5123455324", 214, 218),
    "forty-not-shared": (1_207_119, "5123455324", 214, 218),
    "no-blocking": (3_208_649, "5555555555", 130, 160),
    "pieces-in-order": (8_714_716, "3351543212", 231, 182),
    "inner-thirty-is-blue": (6_335_145, "5555555555", 130, 280),
    "finish-holds-one": (251, "5555555555", 130, 0),
    "last-roll-unscored": (None, "1234123412", 190, 172),
}
RIGHT_ANSWERS = Solver().all_scores().ravel()


def test_no_change_is_the_real_game():
    assert list(VARIANTS) == list(FIGURES)
    assert np.array_equal(all_answers(Variant().rules()), RIGHT_ANSWERS)


@pytest.mark.parametrize("mistake", FIGURES)
def test_each_mistake_is_wrong_on_its_count_of_games(mistake):
    count, dice, right, wrong = FIGURES[mistake]
    rules = VARIANTS[mistake].rules()
    answers = all_answers(rules)
    assert (best_score(dice), rules.answer(rolls(dice))) == (right, wrong)
    if count is None:
        assert np.array_equal(answers, Solver().all_scores(9).ravel().repeat(5))
    else:
        assert np.count_nonzero(answers != RIGHT_ANSWERS) == count
    passes_the_samples = all(
        rules.answer(rolls(sample)) == score for sample, score in SAMPLES.items()
    )
    assert passes_the_samples == (mistake in list(FIGURES)[:11])


def test_blocked_piece_passes_hides_finished_piece_moves():
    first = VARIANTS["finished-piece-moves"]
    second = VARIANTS["blocked-piece-passes"]
    assert np.array_equal(all_answers((first | second).rules()), all_answers(second.rules()))


@pytest.mark.parametrize(
    ("merger", "count"), [("two-thirties-merged", 375_643), ("equal-points-merged", 513_060)]
)
def test_a_mover_blocks_itself_where_squares_are_merged(merger, count):
    rules = (VARIANTS[merger] | VARIANTS["mover-blocks-itself"]).rules()
    assert np.count_nonzero(all_answers(rules) != RIGHT_ANSWERS) == count


def test_the_bounded_search_agrees_with_the_table():
    generator = random.Random(0)
    for mutation in generator.sample(mutations(), 8):
        mistake = generator.choice(list(VARIANTS.values()))
        rules = mistake.rules(mutation.rules)
        answers = all_answers(rules).reshape(SHAPE)
        for _ in range(500):
            dice = generator.choices([1, 2, 3, 4, 5, 5, 5], k=10)
            answer = int(answers[tuple(roll - 1 for roll in dice)])
            assert rules.answer(dice) == answer
            assert [rules.compare(dice, answer + step) for step in (-1, 0, 1)] == [1, 0, -1]


@pytest.mark.parametrize("claim", [-(2**63), -1, 2**31 - 1, 2**31, 2**63 - 1])
def test_compare_accepts_a_score_that_no_game_can_reach(claim):
    expected = 1 if claim < 0 else -1
    assert REAL_RULES.rules.compare([5] * 10, claim) == expected


def test_the_first_16_games_expose_each_mistake():
    games = suite()[:16]
    singles = single_mistakes()
    assert not list(indistinguishable(singles, [REAL_RULES, *singles], games))
    for name, rules in singles:
        failed = [dice for dice in games if rules.answer(dice) != best_score(dice)]
        assert len(failed) >= 3, name


def test_the_suite_exposes_nearly_every_wrong_landing_and_tells_all_from_mistakes():
    landings = landing_mutations()
    assert len(passing(landings, suite())) < 0.05 * len(landings)
    assert not list(indistinguishable(landings, single_mistakes(), suite()))


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_suite_exposes_each_loop_bug_that_other_games_do(tmp_path):
    games = np.random.default_rng(0).integers(1, 6, (200_000, 10))
    harmful = {bug for bug, mask in exposing(games, tmp_path).items() if mask.any()}
    exposed = {bug for bug, mask in exposing(suite(), tmp_path).items() if mask.any()}
    assert LoopBug("is blocked on", ("o40",)) in harmful
    assert LoopBug("is blocked on", ("o4",), is_pruned=True) in harmful
    assert harmful <= exposed
    # scripts/make_suite.py, which tries all games, finds that 56 bugs change some answer.
    assert len(exposed) == 56


def test_the_suite_tells_apart_all_rules_that_differ():
    games = suite()
    assert len(set(games)) == len(games) <= 128
    # mover-blocks-itself alone is the real game, and changes only some of the mistakes beside it.
    single_names = {mistake.name for mistake in single_mistakes()}
    references = [REAL_RULES]
    for explanation in catalogued():
        if "mover" not in explanation.name or explanation.name in single_names:
            references.append(explanation)
    optional = one_route_merges()

    def may_pass(pair):
        return pair.variant.name in optional and pair.reference == REAL_RULES

    alike = indistinguishable(references + mutations(), references, games)
    alike = [pair for pair in alike if not may_pass(pair)]
    assert alike, "some mutations change no answer"

    @functools.cache
    def digest(rules):
        return hash(all_answers(rules).astype(np.int16).tobytes())

    for variant, reference in alike:
        message = f"no game tells {variant.name} from {reference.name}"
        assert digest(variant.rules) == digest(reference.rules), message
