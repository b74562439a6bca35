"""What `check` returns. Pickles name these classes, so they stay here."""

from typing import Any, NamedTuple

from .._show.text import counted, html_text, spaced
from .._solver import CLASSIC


class Failure(NamedTuple):
    """A game that the solution failed. `got` is its answer, or a sentence on what it did instead."""

    dice: tuple[int, ...]
    expected: int
    got: int | str


def kind_of(got: int | str) -> str | None:
    """How a solution misbehaved: its sentence up to the first colon. An answer has no kind."""
    return got.partition(":")[0] if isinstance(got, str) else None


class Finding(NamedTuple):
    id: str
    behaviour: str
    advice: str


class Diagnosis(NamedTuple):
    findings: tuple[Finding, ...] = ()
    # An illegal move that the mistakes allow.
    breach: str | None = None


class _Facts(NamedTuple):
    games_run: int
    failures: tuple[Failure, ...]
    diagnosis: Diagnosis
    stopped_early: bool


class Report:
    """The outcome of `check`. Print it, or leave it at the end of a notebook's cell. It is true if `ok` is."""

    __module__ = "diceyut"
    __slots__ = ("_facts",)

    def __init__(self, *facts: Any) -> None:
        self._facts = _Facts(*facts)

    @property
    def ok(self) -> bool:
        """Whether every answer was right."""
        return not self.failures

    @property
    def games_run(self) -> int:
        """How many games the solution was given."""
        return self._facts.games_run

    @property
    def failures(self) -> tuple[Failure, ...]:
        """The games that failed, simplest first: lowest sum of rolls, then lowest digits."""
        return self._facts.failures

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The ids of the catalogued mistakes that predict every answer; empty if none does."""
        return tuple(finding.id for finding in self._facts.diagnosis.findings)

    def __bool__(self) -> bool:
        return self.ok

    def __eq__(self, other: object) -> bool:
        return self._facts == other._facts if isinstance(other, Report) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Report, tuple(self._facts)

    def __repr__(self) -> str:
        return f"<Report: {len(self.failures)} of {self.games_run} games failed, mistakes={self.mistakes}>"

    def __str__(self) -> str:
        return "\n\n".join(self._paragraphs())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from .._show.picture import draw_game

        text, wrong = str(self), self._wrong_answers()
        picture = draw_game(CLASSIC.solve(wrong[0].dice)).as_image() if wrong else ""
        markup = f'<pre style="white-space:pre-wrap">{html_text(text)}</pre>'
        return {"text/plain": text, "text/html": f"<div>{markup}{picture}</div>"}

    def _wrong_answers(self) -> list[Failure]:
        return [failure for failure in self.failures if isinstance(failure.got, int)]

    def _paragraphs(self) -> list[str]:
        if self.ok:
            return [f"Passed all {self.games_run:,} games. That is evidence, not proof: there are 9,765,625 games."]
        paragraphs = [f"Failed {len(self.failures):,} of {counted(self.games_run, 'game')}."]
        if self._facts.stopped_early:
            paragraphs[0] += " The run stopped early, as every game failed in the same way."
        by_kind: dict[str, list[Failure]] = {}
        for failure in self.failures:
            if kind := kind_of(failure.got):
                by_kind.setdefault(kind, []).append(failure)
        for first, *others in by_kind.values():
            more = f" (and {counted(len(others), 'other game')})" if others else ""
            paragraphs.append(f"On {spaced(first.dice)}{more} it {first.got}")
        if wrong := self._wrong_answers():
            dice, expected, got = wrong[0]
            paragraphs += [
                f"The simplest game with a wrong answer:\n\n    {spaced(dice)}",
                f"The right answer is {expected}; yours is {got}. The best line:",
                str(CLASSIC.solve(dice)),
                _direction(wrong),
                *self._explanation(),
            ]
        return paragraphs

    def _explanation(self) -> list[str]:
        findings, breach = self._facts.diagnosis
        if not findings:
            return [
                "No catalogued mistake, alone or in a pair, can be singled out as the cause. Look for a typo in a\n"
                "table of points or arrows, a move not undone, a square not freed, or pruning that is not exact."
            ]
        lead = "One known mistake predicts" if len(findings) == 1 else "Two known mistakes together predict"
        described = [f"{id}: your program behaves as if {behaviour}.\n{advice}" for id, behaviour, advice in findings]
        return [f"{lead} every answer that you gave.", *described, *filter(None, [breach])]


def _direction(wrong: list[Failure]) -> str:
    high = sum(isinstance(got, int) and got > expected for _, expected, got in wrong)
    if high == len(wrong):
        return "Your wrong answers are all too high: the program allows something illegal."
    if high == 0:
        return "Your wrong answers are all too low: the program misses something legal."
    return (
        f"Your answers are too high on {counted(high, 'game')} and too low on {len(wrong) - high:,}: "
        "the program allows something illegal and misses something legal."
    )
