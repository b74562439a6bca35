"""The catalogue of mistakes, and the suite that must expose them."""

import numpy as np
import pytest

from diceyut import Solver, best_score
from diceyut._check.checker import suite
from diceyut._check.mistakes import CATALOGUE
from diceyut._check.variants import Variant
from mutations import all_answers, compiled, lookalikes, mutations, named
from support import SAMPLES

# Games answered wrongly, and an example with its right and its wrong answer.
FIGURES = {
    "finished-piece-moves": (127, "5555555543", 142, 155),
    "blocked-piece-passes": (80_895, "5555511111", 167, 173),
    "two-thirties-merged": (124_373, "3145125434", 206, 203),
    "equal-points-merged": (267_169, "4514244235", 219, 213),
    "centre-not-shared": (178_304, "1111213455", 133, 136),
    "inner-thirty-not-shared": (68_495, "4321343412", 202, 206),
    "stuck-on-forty": (145_354, "5555554352", 195, 181),
    "tail-not-shared": (1_866_733, "5123455324", 214, 218),
    "forty-not-shared": (1_207_119, "5123455324", 214, 218),
    "no-blocking": (3_208_649, "5555555555", 130, 160),
    "inner-thirty-is-blue": (6_335_145, "5555555555", 130, 280),
    "finish-holds-one": (251, "5555555555", 130, 0),
    "last-roll-unscored": (None, "1234123412", 190, 172),
}
VARIANTS = {mistake.id: mistake.variant for mistake in CATALOGUE}
REAL = Solver().all_scores().ravel()


def test_no_change_is_the_real_game():
    assert list(VARIANTS) == list(FIGURES)
    assert np.array_equal(all_answers(Variant().rules()), REAL)


@pytest.mark.parametrize("mistake", FIGURES)
def test_each_mistake_is_wrong_on_its_count_of_games(mistake):
    count, dice, right, wrong = FIGURES[mistake]
    rules = VARIANTS[mistake].rules()
    answers = all_answers(rules)
    assert (best_score(dice), rules.answer(dice)) == (right, wrong)
    if count is None:
        assert np.array_equal(answers, Solver().all_scores(9).ravel().repeat(5))
    else:
        assert np.count_nonzero(answers != REAL) == count
    passes_the_samples = all(rules.answer(sample) == score for sample, score in SAMPLES.items())
    assert passes_the_samples == (mistake in list(FIGURES)[:7])


def test_the_second_mistake_hides_the_first():
    first, second = VARIANTS["finished-piece-moves"], VARIANTS["blocked-piece-passes"]
    assert np.array_equal(all_answers((first | second).rules()), all_answers(second.rules()))


def test_the_suite_tells_apart_all_that_differ():
    games, references = suite(), compiled(named())
    assert len(set(games)) == len(games) <= 128
    alike = list(lookalikes(references + compiled(mutations()), references, games))
    assert alike, "some changes do alter no answer"
    digests = {}
    for name, rules, other_name, other_rules in alike:
        for key, value in (name, rules), (other_name, other_rules):
            if key not in digests:
                digests[key] = hash(all_answers(value).astype(np.int16).tobytes())
        assert digests[name] == digests[other_name], f"no game tells {name} from {other_name}"
