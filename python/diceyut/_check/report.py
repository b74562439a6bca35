"""What `check` returns.

Pickles name these classes, so they stay here, and a new field needs a default.
"""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from .._native import Game, Move
from .._show.text import MOVE_FIELDS, counted, html_text, spaced, table
from .._solver import CLASSIC
from .games import GAME_COUNT

READ_STANDARD_INPUT = "Read the rolls from standard input instead: the judge gives no file."
_NO_CAUSE = (
    "No cause was found, so debug with the game above.\n"
    "Look for a move that is not undone, a square that is not freed, or pruning that can cut off"
    " the best line."
)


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


def trouble_kind(failure: Failure) -> Kind | None:
    """None for a wrong answer, and for the bare sentences of a report that 0.1 stored."""
    if isinstance(failure.got, Trouble):
        return failure.got.kind
    return None


def simplicity(dice: tuple[int, ...]) -> tuple[int, ...]:
    """A key that sorts games by the sum of their rolls, then by the rolls."""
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
    # The squares that its pictures mark.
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

    @property
    def names_a_cause(self) -> bool:
        return bool(self.findings or self.edits)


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
    def _of(cls, **facts: Any) -> Self:
        """The constructor takes the facts by position, as pickles give them."""
        return cls(*_Facts(**facts))

    @classmethod
    def _unbuilt(cls, error: str, summary: str) -> Self:
        diagnosis = Diagnosis(summary=summary)
        return cls._of(
            games_run=0, failures=(), diagnosis=diagnosis, stopped_early=False, error=error
        )

    @classmethod
    def _interrupted(cls) -> Self:
        """Before the first game."""
        return cls._of(
            games_run=0,
            failures=(),
            diagnosis=Diagnosis(),
            stopped_early=False,
            is_interrupted=True,
        )

    @property
    def _is_interrupted(self) -> bool:
        return self._facts.is_interrupted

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
        if not isinstance(other, Report):
            return NotImplemented
        return self._facts == other._facts

    def __hash__(self) -> int:
        return hash(self._facts)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Report, tuple(self._facts)

    def __repr__(self) -> str:
        if self._facts.error:
            return f"<Report: {self._summary()}>"
        parts = [
            f"{len(self.failures)} of {self.games_run} games failed",
            f"mistakes={self.mistakes}",
        ]
        if self.edits:
            parts.append(f"edits={self.edits}")
        return f"<Report: {', '.join(parts)}>"

    def __str__(self) -> str:
        if self._facts.error:
            return self._facts.error
        if self.ok:
            return _passed(self.games_run)
        paragraphs = [_headline(self._facts), *_troubles(self.failures)]
        if _wrong_answers(self._facts):
            paragraphs += _wrong_answer_paragraphs(self._facts)
        else:
            paragraphs += self._facts.diagnosis.remarks
        return "\n\n".join(paragraphs)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        text = str(self)
        # JupyterLab's own style would break a line anywhere.
        markup = f'<pre style="white-space:pre-wrap;word-break:normal">{html_text(text)}</pre>'
        if _wrong_answers(self._facts):
            markup += _pictures(self._facts)
        return {"text/plain": text, "text/html": f"<div>{markup}</div>"}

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
        elif _wrong_answers(self._facts):
            causes.append("wrong answers, no cause found")
        for failure in self.failures:
            kind = trouble_kind(failure)
            if kind is not None and _SUMMARIES[kind] not in causes:
                causes.append(_SUMMARIES[kind])
        return "; ".join(causes)


def _wrong_answers(facts: _Facts) -> list[Failure]:
    return [failure for failure in facts.failures if isinstance(failure.got, int)]


def _example(facts: _Facts) -> Example:
    """The game that the report goes through: the diagnosis's, or the simplest wrong answer."""
    if facts.diagnosis.example is not None:
        return facts.diagnosis.example
    simplest = _wrong_answers(facts)[0]
    return Example(simplest.dice, marked=(), line=())


def _failure_of(example: Example, facts: _Facts) -> Failure:
    return next(failure for failure in facts.failures if failure.dice == example.dice)


# The text.


def _passed(games_run: int) -> str:
    games = f"all {games_run:,} games" if games_run > 1 else "the one game"
    return f"Passed {games}. That is evidence, not proof: there are {GAME_COUNT:,} games."


def _headline(facts: _Facts) -> str:
    sentences = []
    if facts.is_interrupted:
        sentences.append("Interrupted.")
    sentences.append(f"Failed {len(facts.failures):,} of {counted(facts.games_run, 'game')}.")
    if facts.stopped_early:
        sentences.append("The run stopped early, as every game failed in the same way.")
    return " ".join(sentences)


def _troubles(failures: tuple[Failure, ...]) -> list[str]:
    """A paragraph for each way in which games got no answer."""
    groups: dict[str, list[Failure]] = {}
    for failure in failures:
        if isinstance(failure.got, str):
            # A bare sentence has no kind, and is grouped by its words.
            key = trouble_kind(failure) or failure.got
            groups.setdefault(key, []).append(failure)
    paragraphs = []
    for first, *others in groups.values():
        games = spaced(first.dice)
        if others:
            games += f" (and {counted(len(others), 'other game')})"
        paragraphs.append(f"On {games} it {first.got}")
    return paragraphs


def _wrong_answer_paragraphs(facts: _Facts) -> list[str]:
    wrong = _wrong_answers(facts)
    example = _example(facts)
    failure = _failure_of(example, facts)
    which = "The simplest game" if failure == wrong[0] else "A game"
    paragraphs = [
        f"{which} with a wrong answer:\n\n    {spaced(failure.dice)}",
        f"The right answer is {failure.expected}; yours is {failure.got}. The best line:",
        str(CLASSIC.solve(failure.dice)),
        _direction(wrong),
        *_explanation(facts.diagnosis),
    ]
    if example.line:
        rows = [_move_row(move) for move in example.line]
        paragraphs.append(f"Your program's line, which it counts as {failure.got}:")
        paragraphs.append(table(MOVE_FIELDS, rows))
    return paragraphs


def _move_row(move: Move) -> list[object]:
    return [getattr(move, field) for field in MOVE_FIELDS]


def _is_too_high(failure: Failure) -> bool:
    return int(failure.got) > failure.expected


def _direction(wrong: list[Failure]) -> str:
    high = sum(1 for failure in wrong if _is_too_high(failure))
    low = len(wrong) - high
    if high > 0 and low > 0:
        return f"Your answers are too high on {counted(high, 'game')} and too low on {low:,}."
    direction = "too high" if high > 0 else "too low"
    if len(wrong) == 1:
        return f"Your one wrong answer is {direction}."
    return f"Your wrong answers are all {direction}."


def _explanation(diagnosis: Diagnosis) -> list[str]:
    if not diagnosis.names_a_cause:
        return list(diagnosis.remarks) or [_NO_CAUSE]
    paragraphs = [f"{_what_predicts(diagnosis)} every answer that you gave."]
    for finding in diagnosis.findings:
        paragraphs.append(
            f"{finding.id}: your program behaves as if {finding.behaviour}.\n{finding.advice}"
        )
    paragraphs += diagnosis.remarks
    if diagnosis.breach:
        paragraphs.append(diagnosis.breach)
    return paragraphs


def _what_predicts(diagnosis: Diagnosis) -> str:
    """A cause is one mistake or two, a slip, or one of each."""
    if diagnosis.findings and diagnosis.edits:
        return "One known mistake and one slip in the board together predict"
    if diagnosis.edits:
        return "One slip in the board predicts"
    if len(diagnosis.findings) == 1:
        return "One known mistake predicts"
    return "Two known mistakes together predict"


# The pictures.


def _pictures(facts: _Facts) -> str:
    """HTML of the best line, and of the program's line unless that only repeats it."""
    example = _example(facts)
    failure = _failure_of(example, facts)
    best = CLASSIC.solve(failure.dice)
    markup = _picture(best, f"The best line, for the right answer of {failure.expected}.", facts)
    yours = _legal_start(example)
    if not best.order.startswith(yours.order):
        markup += _picture(yours, _caption_of_yours(yours, example), facts)
    return markup


def _picture(game: Game, caption: str, facts: _Facts) -> str:
    from .._show.picture import draw_game

    marked = _example(facts).marked
    if marked:
        caption += f" Yellow marks {' and '.join(marked)}, where {_meaning_of_marks(facts)}."
    picture = draw_game(game, marked=marked, caption=caption)
    return f"<p>{picture.as_image()}</p>"


def _meaning_of_marks(facts: _Facts) -> str:
    if facts.diagnosis.edits:
        return "your program's board differs from the real one"
    if _is_too_high(_failure_of(_example(facts), facts)):
        return "your program's line breaks the rules"
    return "your program loses the best line"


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
