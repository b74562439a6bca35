"""The explanations that predict every answer of a program, and the games that would tell them
apart.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from .._native import Altered
from .mistakes import READINGS, Mistake, explanations
from .slips import SITES, Site, Slip, other_slips, points_slip
from .variants import REAL, Dice, Variant

Answers = Mapping[Dice, int]

# A line that lands on a square worth this little scores under 0, so every lower value acts alike.
LEAST_POINTS = -1000
_MOST_POINTS = 10_000_000
# Trying this many random games costs about a tenth of comparing all games.
_PROBES = 300


class Suspect(NamedTuple):
    """Catalogued mistakes, a slip, or one of each."""

    mistakes: tuple[Mistake, ...]
    slip: Slip | None
    rules: Altered

    def without_slip(self) -> Altered:
        return self.mistakes[0].variant.rules() if self.mistakes else REAL

    def simpler(self) -> list[Altered]:
        """If it has a slip, the rules that lack one of its parts."""
        if self.slip is None:
            return []
        return [self.without_slip(), self.slip.variant.rules()] if self.mistakes else [REAL]


def misses(rules: Altered, answers: Answers) -> Iterator[Dice]:
    """The games on which `rules` do not predict the answer."""
    return (dice for dice, answer in answers.items() if rules.compare(dice, answer))


def catalogued(answers: Answers) -> Iterator[Suspect]:
    """The mistakes that fit, then the pairs of which neither fits alone."""
    found: list[set[str]] = []
    for mistakes, variant in explanations():
        ids = {mistake.id for mistake in mistakes}
        if not any(map(ids.issuperset, found)) and not any(
            misses(rules := variant.rules(), answers)
        ):
            found.append(ids)
            yield Suspect(mistakes, None, rules)


def slipped(answers: Answers) -> list[Suspect]:
    """The slips that fit alone."""
    return list(_fitting((), SITES, other_slips(), answers))


def slipped_and_mistaken(answers: Answers) -> list[Suspect]:
    """The slips that fit together with one catalogued mistake."""
    return [
        suspect
        for mistake in READINGS
        for suspect in _fitting((mistake,), SITES, other_slips(), answers)
    ]


def still_fitting(suspects: Iterable[Suspect], answers: Answers) -> list[Suspect]:
    """Those that fit after more answers.

    A square's points are solved anew, as they may have been only bounded.
    """
    kept: list[Suspect] = []
    solved = set()
    for suspect in suspects:
        if suspect.slip and suspect.slip.edit.field == "points":
            site = Site(str(suspect.slip.edit.square), suspect.slip.edit.route)
            if (suspect.mistakes, site) not in solved:
                solved.add((suspect.mistakes, site))
                kept += _fitting(suspect.mistakes, [site], [], answers)
        elif not any(misses(suspect.rules, answers)):
            kept.append(suspect)
    return kept


def _fitting(
    mistakes: tuple[Mistake, ...], sites: Sequence[Site], slips: Sequence[Slip], answers: Answers
) -> Iterator[Suspect]:
    """The points of `sites` and the `slips` that, on top of `mistakes`, predict every answer."""
    given = mistakes[0].variant if mistakes else Variant()
    base = given.rules()
    # Most slips leave a given game as it was, so an answer that `base` misses refutes them at once.
    telling = [(dice, answers[dice]) for dice in islice(misses(base, answers), 8)]
    if not telling:
        return
    # A line that beats an answer is found sooner than the proof that none reaches it.
    telling.sort(key=lambda game: -base.compare(*game))

    def first_miss(slip: Slip) -> int:
        rules = slip.variant.rules(base)
        for dice, answer in chain(telling, answers.items()):
            if sign := rules.compare(dice, answer):
                return sign
        return 0

    def fitting_points(site: Site) -> list[Slip]:
        """The most and the fewest points that fit.

        Answers never fall as points rise, so bisection finds both.
        """
        values = range(LEAST_POINTS, min(max(answers.values()), _MOST_POINTS) + 1)

        def sign(points: int) -> int:
            return first_miss(points_slip(site, points))

        low = bisect_left(values, 0, key=sign)
        if low == len(values) or sign(values[low]):
            return []
        high = bisect_right(values, 0, low, key=sign) - 1
        return [points_slip(site, values[index]) for index in dict.fromkeys([high, low])]

    for slip in chain(*map(fitting_points, sites), slips):
        if not first_miss(slip) and not slip.variant.clashes_with(given):
            yield Suspect(mistakes, slip, slip.variant.rules(base))


def differences(rules: Altered, other: Altered) -> Iterator[Dice]:
    """Every game on which the two differ, in a mixed order. Some may come twice."""
    random = Random(0)
    for _ in range(_PROBES):
        dice = tuple(random.choices(range(1, 6), k=10))
        if other.compare(dice, rules.answer(dice)):
            yield dice

    import numpy as np

    ours, theirs = np.empty((2, 5**10), np.int32)
    rules.all_answers(ours)
    other.all_answers(theirs)
    games = np.random.default_rng(0).permutation(np.flatnonzero(ours != theirs))
    # The widest gap comes first, as its answer narrows a square's points the most.
    for index in games[np.argsort(-abs(ours[games] - theirs[games]), kind="stable")]:
        yield tuple(int(digit) + 1 for digit in np.unravel_index(index, (5,) * 10))
