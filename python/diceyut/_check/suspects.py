"""The explanations that predict every answer of a program."""

import functools
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from .._native import Altered
from .._solver import CLASSIC
from .mistakes import READINGS, Mistake, explanations, rules_with
from .slips import SITES, Site, Slip, landing_slips, other_slips, points_slip, points_variant
from .variants import ROLLS, Dice, Variant

Answers = Mapping[Dice, int]

# A line that lands on a square worth this little scores under 0, so every lower value acts alike.
LEAST_POINTS = -1000
_MOST_POINTS = 10_000_000


class Suspect(NamedTuple):
    """Catalogued mistakes, a slip, or one of each."""

    mistakes: tuple[Mistake, ...]
    slip: Slip | None
    rules: Altered

    def without_slip(self) -> Altered:
        return rules_with(*self.mistakes)

    def without(self, mistake: Mistake) -> Altered:
        others = rules_with(*(other for other in self.mistakes if other is not mistake))
        return self.slip.variant.rules(others) if self.slip else others

    @property
    def key(self) -> object:
        """It stays the same when the same points are found again."""
        return self.mistakes, self.slip and self.slip.behaviour

    @property
    def is_floor(self) -> bool:
        """The fewest points that fit only stand for the end of a range."""
        return self.slip is not None and self.slip.edit.yours == LEAST_POINTS

    def __str__(self) -> str:
        """Completes "These answers would be given ..."."""
        parts = [f"with {mistake.id}" for mistake in self.mistakes]
        if self.slip:
            parts.append(f"if {self.slip.behaviour}")
        return " and ".join(parts)

    def label(self) -> str:
        """For a row of a table."""
        parts = [mistake.id for mistake in self.mistakes]
        if self.slip:
            parts.append(f"as if {self.slip.behaviour}")
        return " + ".join(parts)


def misses(rules: Altered, answers: Answers) -> Iterator[Dice]:
    """The games on which `rules` do not predict the answer."""
    return (dice for dice, answer in answers.items() if rules.compare(dice, answer))


def wrong_answers(answers: Answers) -> Answers:
    return {dice: answer for dice, answer in answers.items() if answer != CLASSIC.best_score(dice)}


def count_misses(rules: Altered, answers: Answers, enough: int) -> int:
    return len(list(islice(misses(rules, answers), enough)))


@functools.cache
def all_catalogued() -> Sequence[Suspect]:
    return [Suspect(mistakes, None, rules_with(*mistakes)) for mistakes in explanations()]


def catalogued(answers: Answers) -> Iterator[Suspect]:
    """The mistakes that fit, then the pairs of which neither fits alone."""
    found: list[set[str]] = []
    for suspect in all_catalogued():
        ids = {mistake.id for mistake in suspect.mistakes}
        if not any(map(ids.issuperset, found)) and not any(misses(suspect.rules, answers)):
            found.append(ids)
            yield suspect


def slipped(answers: Answers) -> list[Suspect]:
    """The slips that fit alone."""
    return _Search((), answers).all_slips()


def slipped_and_mistaken(answers: Answers) -> list[Suspect]:
    """The slips that fit together with one catalogued mistake."""
    suspects = []
    for mistake in READINGS:
        suspects += _Search((mistake,), answers).all_slips()
    return suspects


def still_fitting(suspects: Iterable[Suspect], answers: Answers, latest: Answers) -> list[Suspect]:
    """Those that fit now that the `latest` answers have joined the others.

    A square's points are solved anew, as they may have been only bounded.
    """
    kept: list[Suspect] = []
    solved = set()
    for suspect in suspects:
        if suspect.slip and suspect.slip.edit.field == "points":
            site = Site(str(suspect.slip.edit.square), suspect.slip.edit.route)
            if (suspect.mistakes, site) not in solved:
                solved.add((suspect.mistakes, site))
                kept += _Search(suspect.mistakes, answers).points_of(site)
        elif not any(misses(suspect.rules, latest)):
            kept.append(suspect)
    return kept


class _Search:
    """Finds the slips that, on top of some mistakes, predict every answer."""

    def __init__(self, mistakes: tuple[Mistake, ...], answers: Answers) -> None:
        self._mistakes = mistakes
        self._answers = answers
        self._base = rules_with(*mistakes)
        # Most slips leave a given game as it was, so an answer that the mistakes alone miss refutes
        # them at once.
        self._telling = [(dice, answers[dice]) for dice in islice(misses(self._base, answers), 8)]
        # A line that beats an answer is found sooner than the proof that none reaches it.
        self._telling.sort(key=lambda game: -self._base.compare(*game))
        self._points = range(LEAST_POINTS, min(max(answers.values()), _MOST_POINTS) + 1)

    def all_slips(self) -> list[Suspect]:
        if not self._telling:
            return []
        suspects = []
        for site in SITES:
            suspects += self.points_of(site)
        suspects += self._fitting(other_slips())
        for roll in self._rolls_of_every_miss():
            suspects += self._fitting(landing_slips(roll))
        return suspects

    def points_of(self, site: Site) -> list[Suspect]:
        """The most and the fewest points that fit.

        Answers never fall as points rise, so bisection finds both.
        """

        def sign(points: int) -> int:
            return self._first_miss(points_variant(site, points))

        values = self._points
        low = bisect_left(values, 0, key=sign)
        if low == len(values) or sign(values[low]):
            return []
        high = bisect_right(values, 0, low, key=sign) - 1
        ends = dict.fromkeys([values[high], values[low]])
        return self._fitting([points_slip(site, points) for points in ends])

    def _rolls_of_every_miss(self) -> list[int]:
        """A wrong landing changes no game that lacks its roll."""
        rolls = set(ROLLS)
        for dice in misses(self._base, self._answers):
            rolls.intersection_update(dice)
            if not rolls:
                break
        return sorted(rolls)

    def _fitting(self, slips: Sequence[Slip]) -> list[Suspect]:
        return [
            Suspect(self._mistakes, slip, slip.variant.rules(self._base))
            for slip in slips
            if not self._first_miss(slip.variant)
            and not any(slip.variant.clashes_with(mistake.variant) for mistake in self._mistakes)
        ]

    def _first_miss(self, variant: Variant) -> int:
        """-1 or 1 as the first wrong prediction is too low or too high, or 0 if there is none."""
        rules = variant.rules(self._base)
        for dice, answer in chain(self._telling, self._answers.items()):
            if sign := rules.compare(dice, answer):
                return sign
        return 0
