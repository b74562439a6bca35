"""The explanations that predict every answer of a program."""

import functools
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from .._native import Altered
from .._solver import CLASSIC
from .games import ROLLS, Dice
from .mistakes import MISTAKE_FORMS, Mistake, explanations, rules_with
from .slips import SITES, Slip, SlipSite, landing_slips, other_slips, points_slip, points_variant
from .variants import Variant

ProgramAnswers = Mapping[Dice, int]

# A line that lands on a square worth this little scores under 0, so every lower value acts alike.
LEAST_POINTS = -1000
# The most that altered rules take.
MOST_POINTS = 10_000_000
# How many answers a slip is tried on before all the others.
_FIRST_TESTS = 8
_MOST_SAMPLED = 300


class Suspect(NamedTuple):
    """What may explain a program's answers: catalogued mistakes, a slip, or one of each."""

    mistakes: tuple[Mistake, ...]
    slip: Slip | None
    rules: Altered

    def without_slip(self) -> Altered:
        return rules_with(*self.mistakes)

    def without(self, mistake: Mistake) -> Altered:
        others = [other for other in self.mistakes if other is not mistake]
        rules = rules_with(*others)
        if self.slip is None:
            return rules
        return self.slip.variant.rules(rules)

    @property
    def key(self) -> Hashable:
        """Equal for a suspect that is found twice, whose slip and rules are then new objects."""
        if self.slip is None:
            return self.mistakes
        return self.mistakes, self.slip.behaviour

    @property
    def has_least_points(self) -> bool:
        """If so, it is no cause of its own, and only shows that the points have no lower bound."""
        return self.slip is not None and self.slip.edit.yours == LEAST_POINTS

    def __str__(self) -> str:
        """Completes "A program would give the same answers ..."."""
        parts = [f"if {mistake.behaviour} ({mistake.id})" for mistake in self.mistakes]
        if self.slip:
            parts.append(f"if {self.slip.behaviour}")
        return ", and ".join(parts)

    def label(self) -> str:
        """For a row of a table."""
        parts = [mistake.id for mistake in self.mistakes]
        if self.slip:
            parts.append(f"as if {self.slip.behaviour}")
        return " + ".join(parts)


def misses(rules: Altered, answers: ProgramAnswers) -> Iterator[Dice]:
    """The games on which `rules` do not predict the answer."""
    return (dice for dice, answer in answers.items() if rules.compare(dice, answer) != 0)


def fits(rules: Altered, answers: ProgramAnswers) -> bool:
    """Whether `rules` predict every answer."""
    return next(misses(rules, answers), None) is None


def count_misses(rules: Altered, answers: ProgramAnswers, up_to: int) -> int:
    return len(list(islice(misses(rules, answers), up_to)))


def wrong_answers(answers: ProgramAnswers) -> ProgramAnswers:
    return {dice: answer for dice, answer in answers.items() if answer != CLASSIC.best_score(dice)}


def sampled(answers: ProgramAnswers) -> ProgramAnswers:
    """Evenly spaced ones in their order, where there are too many to try on every guess."""
    step = len(answers) // _MOST_SAMPLED + 1
    return dict(islice(answers.items(), 0, None, step))


@functools.cache
def _all_catalogued() -> Sequence[Suspect]:
    return [Suspect(mistakes, None, rules_with(*mistakes)) for mistakes in explanations()]


def fitting_mistakes(answers: ProgramAnswers) -> Iterator[Suspect]:
    """The mistakes that fit, then the pairs of which neither fits alone."""
    found: list[set[str]] = []
    for suspect in _all_catalogued():
        ids = {mistake.id for mistake in suspect.mistakes}
        adds_to_an_earlier = any(earlier <= ids for earlier in found)
        if not adds_to_an_earlier and fits(suspect.rules, answers):
            found.append(ids)
            yield suspect


def fitting_slips(answers: ProgramAnswers) -> list[Suspect]:
    """The slips that fit alone."""
    return _SlipSearch((), answers).all_slips()


def fitting_slips_with_mistakes(answers: ProgramAnswers) -> list[Suspect]:
    """The slips that fit together with one catalogued mistake."""
    suspects = []
    for mistake in MISTAKE_FORMS:
        suspects += _SlipSearch((mistake,), answers).all_slips()
    return suspects


def still_fitting(
    suspects: Iterable[Suspect], answers: ProgramAnswers, latest: ProgramAnswers
) -> list[Suspect]:
    """Those that fit now that the `latest` answers have joined the others.

    A square's points are solved anew, as the earlier answers may have only bounded them.
    """
    kept: list[Suspect] = []
    solved = set()
    for suspect in suspects:
        slip = suspect.slip
        if slip and slip.is_of_points:
            if _points_site(suspect) not in solved:
                solved.add(_points_site(suspect))
                kept += _SlipSearch(suspect.mistakes, answers).points_of(slip.site)
        elif fits(suspect.rules, latest):
            kept.append(suspect)
    return kept


def as_reported(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Where a square's points have no lower bound, report only the highest, with "or less"."""
    unbounded = set()
    for suspect in suspects:
        if suspect.has_least_points:
            unbounded.add(_points_site(suspect))
    reported = []
    for suspect in suspects:
        slip = suspect.slip
        if slip is None or _points_site(suspect) not in unbounded:
            reported.append(suspect)
        elif not suspect.has_least_points:
            reworded = slip._replace(behaviour=f"{slip.behaviour} or less")
            reported.append(suspect._replace(slip=reworded))
    return reported


def _points_site(suspect: Suspect) -> Hashable:
    """Equal for two suspects that differ only in how many points they give a square."""
    if suspect.slip is None or not suspect.slip.is_of_points:
        return None
    return suspect.mistakes, suspect.slip.site


class _SlipSearch:
    """Finds the slips that, on top of some mistakes, predict every answer."""

    def __init__(self, mistakes: tuple[Mistake, ...], answers: ProgramAnswers) -> None:
        self._mistakes = mistakes
        self._answers = answers
        self._base = rules_with(*mistakes)
        self._first_tests = _quickest_refutations(self._base, answers)
        # Beyond the highest answer, a square's points could show in none.
        most_points = min(max(answers.values()), MOST_POINTS)
        self._possible_points = range(LEAST_POINTS, most_points + 1)

    def all_slips(self) -> list[Suspect]:
        if not self._first_tests:
            # The mistakes fit with no slip.
            return []
        suspects = []
        for site in SITES:
            suspects += self.points_of(site)
        suspects += self._fitting(other_slips())
        for roll in self._rolls_of_every_miss():
            suspects += self._fitting(landing_slips(roll))
        return suspects

    def points_of(self, site: SlipSite) -> list[Suspect]:
        """The most and the fewest points that fit.

        Answers never fall as points rise. So if some points fit, every miss is too low with fewer
        and too high with more, and bisection finds both ends. If none fit, it ends on a miss.
        """

        def sign(points: int) -> int:
            return self._sign_of_first_miss(points_variant(site, points))

        possible = self._possible_points
        first = bisect_left(possible, 0, key=sign)
        if first == len(possible) or sign(possible[first]) != 0:
            return []
        last = bisect_right(possible, 0, lo=first, key=sign) - 1
        slips = [points_slip(site, possible[last])]
        if first != last:
            slips.append(points_slip(site, possible[first]))
        return self._fitting(slips)

    def _rolls_of_every_miss(self) -> list[int]:
        """A wrong landing changes no game that lacks its roll."""
        rolls = set(ROLLS)
        for dice in misses(self._base, self._answers):
            rolls.intersection_update(dice)
            if not rolls:
                break
        return sorted(rolls)

    def _fitting(self, slips: Sequence[Slip]) -> list[Suspect]:
        suspects = []
        for slip in slips:
            if self._sign_of_first_miss(slip.variant) == 0 and not self._clashes(slip):
                suspects.append(Suspect(self._mistakes, slip, slip.variant.rules(self._base)))
        return suspects

    def _clashes(self, slip: Slip) -> bool:
        return any(slip.variant.clashes_with(mistake.variant) for mistake in self._mistakes)

    def _sign_of_first_miss(self, variant: Variant) -> int:
        """-1 or 1 as the first wrong prediction is too low or too high, or 0 if there is none."""
        rules = variant.rules(self._base)
        for dice, answer in chain(self._first_tests.items(), self._answers.items()):
            sign = rules.compare(dice, answer)
            if sign != 0:
                return sign
        return 0


def _quickest_refutations(base: Altered, answers: ProgramAnswers) -> ProgramAnswers:
    """A few answers that `base` misses. Most slips leave a given game as it was, so miss it too."""
    games = list(islice(misses(base, answers), _FIRST_TESTS))
    # Predictions that are too high come first: a line that beats an answer is found sooner than the
    # proof that none reaches it.
    games.sort(key=lambda dice: base.compare(dice, answers[dice]), reverse=True)
    return {dice: answers[dice] for dice in games}
