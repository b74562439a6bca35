"""What `check` returns.

Pickles name these classes, so they stay here, and a new field needs a default.
"""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from .._native import Game, Move
from .._show.text import MOVE_FIELDS, counted, html_text, spaced, table
from .._solver import CLASSIC

READ_STANDARD_INPUT = "Read the rolls from standard input instead: the judge gives no file."


class Kind(StrEnum):
    """The ways to give no answer."""

    NO_START = "no-start"
    CRASH = "crash"
    TIME_OUT = "time-out"
    FLOOD = "flood"
    SILENCE = "silence"
    GARBLE = "garble"
    NO_FILE = "no-file"
    # The answer was right.
    BAD_STATUS = "bad-status"


_SUMMARIES = {
    Kind.NO_START: "could not be started",
    Kind.CRASH: "crashed",
    Kind.TIME_OUT: "timed out",
    Kind.FLOOD: "endless output",
    Kind.SILENCE: "no output",
    Kind.GARBLE: "output that is not a number",
    Kind.NO_FILE: "opens an input file",
    Kind.BAD_STATUS: "right answer, but an exit status other than 0",
}


class Trouble(str):
    """A sentence that completes "it ...", on what a solution did instead of answering."""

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


def simplicity(dice: tuple[int, ...]) -> tuple[int, ...]:
    return sum(dice), *dice


class Edit(NamedTuple):
    """One entry in which a program's board differs from the real one.

    `route` is None if it does on all routes.
    """

    square: str | None
    field: str
    yours: int | str | None
    right: int | str | None
    route: str | None = None


class Finding(NamedTuple):
    id: str
    behaviour: str
    advice: str


class Example(NamedTuple):
    """A game that shows the diagnosis at work."""

    dice: tuple[int, ...]
    marked: tuple[str, ...]
    # A line behind the program's answer.
    line: tuple[Move, ...]


class Diagnosis(NamedTuple):
    findings: tuple[Finding, ...] = ()
    # The move on which the program parts from the rules.
    breach: str | None = None
    edits: tuple[Edit, ...] = ()
    # The edits in words or, where nothing is named, what else the answers show.
    remarks: tuple[str, ...] = ()
    example: Example | None = None
    # The cause or the hint, for a row of a table.
    summary: str = ""


class _Facts(NamedTuple):
    games_run: int
    failures: tuple[Failure, ...]
    diagnosis: Diagnosis
    stopped_early: bool
    # Every game in the order of the run, passed or failed.
    outcomes: tuple[Failure, ...] = ()
    is_interrupted: bool = False
    # Why there was no program to run, such as the compiler's message.
    error: str | None = None


class Report:
    """The outcome of `check`.

    Print it, or leave it at the end of a notebook's cell. It is true if `ok` is.
    """

    __module__ = "diceyut"
    __slots__ = ("_facts",)

    def __init__(self, *facts: Any) -> None:
        self._facts = _Facts(*facts)

    @classmethod
    def _unbuilt(cls, error: str, summary: str) -> Self:
        return cls(*_Facts(0, (), Diagnosis(summary=summary), stopped_early=False, error=error))

    @classmethod
    def _interrupted(cls) -> Self:
        """Before the first game."""
        return cls(*_Facts(0, (), Diagnosis(), stopped_early=False, is_interrupted=True))

    @property
    def ok(self) -> bool:
        """Whether the check ran to its end, and every answer was right."""
        return not (self.failures or self._facts.is_interrupted or self._facts.error)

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

    @property
    def edits(self) -> tuple[Edit, ...]:
        """How the program's board differs from the real one, if that (with `mistakes`) predicts
        every answer.
        """
        return self._facts.diagnosis.edits

    def __bool__(self) -> bool:
        return self.ok

    def __eq__(self, other: object) -> bool:
        return self._facts == other._facts if isinstance(other, Report) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Report, tuple(self._facts)

    def __repr__(self) -> str:
        if self._facts.error:
            return f"<Report: {self._summary()}>"
        edits = f", edits={self.edits}" if self.edits else ""
        return (
            f"<Report: {len(self.failures)} of {self.games_run} games failed,"
            f" mistakes={self.mistakes}{edits}>"
        )

    def __str__(self) -> str:
        return "\n\n".join(self._paragraphs())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        text = str(self)
        # JupyterLab's own style would break a line anywhere.
        markup = f'<pre style="white-space:pre-wrap;word-break:normal">{html_text(text)}</pre>'
        return {"text/plain": text, "text/html": f"<div>{markup}{''.join(self._pictures())}</div>"}

    def _as_json(self) -> dict[str, object]:
        fields: dict[str, object] = {
            "ok": self.ok,
            "games_run": self.games_run,
            "mistakes": self.mistakes,
            "failures": [failure._asdict() for failure in self.failures],
            "edits": [edit._asdict() for edit in self.edits],
            "answers": [outcome._asdict() for outcome in self._facts.outcomes],
        }
        if self._facts.error:
            fields["error"] = self._facts.error
        return fields

    def _summary(self) -> str:
        """The cause and the troubles in a few words."""
        if self.ok:
            return "passed"
        if self._facts.is_interrupted:
            return "interrupted"
        causes = []
        if self._facts.diagnosis.summary:
            causes.append(self._facts.diagnosis.summary)
        elif self._wrong_answers():
            causes.append("wrong answers, no cause found")
        causes += [_SUMMARIES[got.kind] for _, _, got in self.failures if isinstance(got, Trouble)]
        return "; ".join(dict.fromkeys(causes))

    def _wrong_answers(self) -> list[Failure]:
        return [failure for failure in self.failures if isinstance(failure.got, int)]

    def _shown(self) -> tuple[Failure, Example]:
        """The wrong answer that the report goes through."""
        wrong = self._wrong_answers()
        example = self._facts.diagnosis.example or Example(wrong[0].dice, (), ())
        return next(failure for failure in wrong if failure.dice == example.dice), example

    def _pictures(self) -> list[str]:
        from .._show.picture import draw_game

        if not self._wrong_answers():
            return []
        failure, example = self._shown()
        best = CLASSIC.solve(failure.dice)
        captions = {best: f"The best line, for the right answer of {failure.expected}."}
        yours = _legal_start(example)
        if yours != best.at(min(len(yours.order), len(best.order))):
            captions[yours] = _caption_of_yours(yours, example)
        key = self._meaning_of_marks()
        pictures = [
            draw_game(game, marked=example.marked, caption=f"{caption} {key}".rstrip())
            for game, caption in captions.items()
        ]
        return [f"<p>{picture.as_image()}</p>" for picture in pictures]

    def _meaning_of_marks(self) -> str:
        failure, example = self._shown()
        if not example.marked:
            return ""
        if self.edits:
            meaning = "your program's board differs from the real one"
        elif int(failure.got) > failure.expected:
            meaning = "your program's line breaks the rules"
        else:
            meaning = "your program loses the best line"
        return f"Yellow marks {' and '.join(example.marked)}, where {meaning}."

    def _paragraphs(self) -> list[str]:
        if self._facts.error:
            return [self._facts.error]
        if self.ok:
            passed = f"all {self.games_run:,} games" if self.games_run > 1 else "the one game"
            return [f"Passed {passed}. That is evidence, not proof: there are 9,765,625 games."]
        paragraphs = [f"Failed {len(self.failures):,} of {counted(self.games_run, 'game')}."]
        if self._facts.is_interrupted:
            paragraphs[0] = f"Interrupted. {paragraphs[0]}"
        if self._facts.stopped_early:
            paragraphs[0] += " The run stopped early, as every game failed in the same way."
        by_kind: dict[str, list[Failure]] = {}
        for failure in self.failures:
            if isinstance(failure.got, str):
                # A report stored by 0.1 has bare sentences.
                by_kind.setdefault(getattr(failure.got, "kind", failure.got), []).append(failure)
        for first, *others in by_kind.values():
            more = f" (and {counted(len(others), 'other game')})" if others else ""
            paragraphs.append(f"On {spaced(first.dice)}{more} it {first.got}")
        if not (wrong := self._wrong_answers()):
            return [*paragraphs, *self._facts.diagnosis.remarks]
        failure, example = self._shown()
        title = (
            "The simplest game with a wrong answer"
            if failure == wrong[0]
            else "A game with a wrong answer"
        )
        paragraphs += [
            f"{title}:\n\n    {spaced(failure.dice)}",
            f"The right answer is {failure.expected}; yours is {failure.got}. The best line:",
            str(CLASSIC.solve(failure.dice)),
            _direction(wrong),
            *self._explanation(),
        ]
        if example.line:
            rows = [[getattr(move, field) for field in MOVE_FIELDS] for move in example.line]
            paragraphs += [
                f"Your program's line, which it counts as {failure.got}:",
                table(MOVE_FIELDS, rows),
            ]
        return paragraphs

    def _explanation(self) -> list[str]:
        findings, breach, edits, remarks, *_ = self._facts.diagnosis
        if not findings and not edits:
            return list(remarks) or [
                "No catalogued mistake, pair of them or slip in the board can be singled out as the"
                " cause. Common\ncauses that fit no rule are a move not undone, a square not freed,"
                " and pruning that is not exact."
            ]
        lead = {
            (1, 0): "One known mistake predicts",
            (2, 0): "Two known mistakes together predict",
            (0, 1): "One slip in the board predicts",
            (1, 1): "One known mistake and one slip in the board together predict",
        }[len(findings), len(edits)]
        described = [
            f"{id}: your program behaves as if {behaviour}.\n{advice}"
            for id, behaviour, advice in findings
        ]
        return [
            f"{lead} every answer that you gave.",
            *described,
            *remarks,
            *filter(None, [breach]),
        ]


def _legal_start(example: Example) -> Game:
    """The program's line for as long as it moves and scores by the rules."""
    game = CLASSIC.play(example.dice)
    for move in example.line:
        if move not in game.legal_moves:
            break
        game = game.move(move.piece)
    return game


def _caption_of_yours(game: Game, example: Example) -> str:
    if len(game.order) == len(example.line):
        return f"Your program's line, for its answer of {game.score}."
    return f"Your program's line until turn {len(game.order) + 1}, when it parts from the rules."


def _direction(wrong: list[Failure]) -> str:
    high = sum(1 for _, expected, got in wrong if int(got) > expected)
    if high in (0, len(wrong)):
        return f"Your wrong answers are all too {'high' if high else 'low'}."
    return (
        f"Your answers are too high on {counted(high, 'game')} and too low on"
        f" {len(wrong) - high:,}."
    )
