"""The facts of a report.

Pickles name these classes and give their fields by position, so a new field comes last and has a
default.
"""

from enum import StrEnum
from typing import NamedTuple, Self

from ..._native import Move


class Kind(StrEnum):
    """The reasons that a game gets no valid answer."""

    NO_START = "no-start"
    CRASH = "crash"
    TIME_OUT = "time-out"
    FLOOD = "flood"
    SILENCE = "silence"
    GARBLE = "garble"
    NO_FILE = "no-file"
    # It never read the rolls, so whatever it printed is no answer to them.
    NO_INPUT = "no-input"
    # The answer was right, but the exit status was not 0.
    BAD_STATUS = "bad-status"


class Trouble(str):
    """What a solution did instead of answering, as a sentence that completes "it ..."."""

    kind: Kind

    def __new__(cls, words: str, kind: Kind) -> Self:
        trouble = super().__new__(cls, words)
        trouble.kind = kind
        return trouble

    def __reduce__(self) -> tuple[type, tuple[str, Kind]]:
        return Trouble, (str(self), self.kind)


class Failure(NamedTuple):
    """A game that the solution failed.

    `got` is its answer, or a sentence on what it did instead.
    """

    dice: tuple[int, ...]
    expected: int
    got: int | str


def trouble_kind(failure: Failure) -> Kind | None:
    """Why the game got no answer, or None if it got a wrong one."""
    if isinstance(failure.got, Trouble):
        return failure.got.kind
    return None


def is_too_high(failure: Failure) -> bool:
    """Whether the answer is too high. `failure.got` must be a number."""
    return int(failure.got) > failure.expected


def simplicity(dice: tuple[int, ...]) -> tuple[int, ...]:
    """A key that sorts games by the sum of their rolls, then by the rolls."""
    return sum(dice), *dice


class Edit(NamedTuple):
    """One entry in which a program's board differs from the real one.

    `route` is None if the entry differs on all routes.
    """

    square: str | None
    field: str
    yours: int | str | None
    right: int | str | None
    route: str | None = None


class Finding(NamedTuple):
    """A catalogued mistake that the program makes."""

    id: str
    behaviour: str
    advice: str


class Example(NamedTuple):
    """A game that illustrates the diagnosis."""

    dice: tuple[int, ...]
    # The squares that its pictures mark.
    marked: tuple[str, ...]
    # A line that scores the program's answer. A skipped roll has no move.
    line: tuple[Move, ...]


class Lead(NamedTuple):
    """What some wrong answers have in common. It is true of them, but need not be their cause."""

    # Completes "Lead: ...".
    claim: str
    advice: str
    # The claim, for a row of a table.
    summary: str
    squares: tuple[str, ...]
    example: Example
    # Completes "On <the example's game>, ...".
    evidence: str


class Diagnosis(NamedTuple):
    findings: tuple[Finding, ...] = ()
    # Sentences that describe the program's first wrong move.
    breach: str | None = None
    edits: tuple[Edit, ...] = ()
    # Paragraphs that describe the edits or, if no cause is named, give hints.
    remarks: tuple[str, ...] = ()
    example: Example | None = None
    # The cause or the hint, for a row of a table.
    summary: str = ""
    leads: tuple[Lead, ...] = ()

    @property
    def names_a_cause(self) -> bool:
        return bool(self.findings or self.edits)


class Facts(NamedTuple):
    games_run: int = 0
    failures: tuple[Failure, ...] = ()
    diagnosis: Diagnosis = Diagnosis()
    stopped_early: bool = False
    # Every game in the order of the run, passed or failed.
    outcomes: tuple[Failure, ...] = ()
    is_interrupted: bool = False
    # Why there was no program to run, such as the compiler's message.
    error: str | None = None
    # The game that was running at the interrupt.
    pending_game: tuple[int, ...] | None = None

    @property
    def is_ok(self) -> bool:
        return not (self.failures or self.is_interrupted or self.error)

    @property
    def wrong_answers(self) -> list[Failure]:
        """The failures that have a number."""
        return [failure for failure in self.failures if isinstance(failure.got, int)]

    @property
    def example(self) -> Example:
        """The game that a report shows: the diagnosis's, or else the simplest wrong answer."""
        if self.diagnosis.example is not None:
            return self.diagnosis.example
        return Example(self.wrong_answers[0].dice, marked=(), line=())

    def failure_on(self, dice: tuple[int, ...]) -> Failure:
        return next(failure for failure in self.failures if failure.dice == dice)
