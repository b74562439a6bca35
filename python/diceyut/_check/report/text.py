"""Reports as plain text."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..._native import Move
from ..._show.text import MOVE_FIELDS, counted, spaced, table
from ..._solver import CLASSIC
from ..games import GAME_COUNT
from ..quoting import one_line, quoted
from .data import Diagnosis, Example, Facts, Failure, Kind, Lead, is_too_high, trouble_kind

OVERVIEW_FIELDS = ("file", "failed", "games", "cause")
_MAX_NAMED = 5

_SUMMARIES = {
    Kind.NO_START: "could not be started",
    Kind.CRASH: "crashed",
    Kind.TIME_OUT: "timed out",
    Kind.FLOOD: "endless output",
    Kind.SILENCE: "no output",
    Kind.GARBLE: "output that is not a number",
    Kind.NO_FILE: "opens an input file",
    Kind.NO_INPUT: "does not read standard input",
    Kind.BAD_STATUS: "right answer, but an exit status other than 0",
}


def report_text(facts: Facts) -> str:
    if facts.error:
        return facts.error
    if facts.is_ok:
        return _passed(facts.games_run)
    paragraphs = [_headline(facts), *_troubles(facts.failures)]
    if facts.wrong_answers:
        paragraphs += _wrong_answer_paragraphs(facts)
    else:
        paragraphs += facts.diagnosis.remarks
    return "\n\n".join(paragraphs)


def summary(facts: Facts) -> str:
    """The cause, and the reasons for any missing answers, in a few words."""
    if facts.is_ok:
        return "passed"
    if facts.pending_game:
        return f"interrupted on {spaced(facts.pending_game)}"
    if facts.is_interrupted:
        return "interrupted"
    causes = []
    if facts.diagnosis.summary:
        causes.append(facts.diagnosis.summary)
    elif facts.wrong_answers:
        causes.append("wrong answers, no cause found")
    for failure in facts.failures:
        kind = trouble_kind(failure)
        if kind is not None and _SUMMARIES[kind] not in causes:
            causes.append(_SUMMARIES[kind])
    return "; ".join(causes)


def overview(files: Mapping[Path, Facts], left_out: Sequence[Path]) -> str:
    """A row for each file, and then the totals."""
    return f"{table(OVERVIEW_FIELDS, overview_rows(files))}\n\n{totals(files, left_out)}"


def overview_rows(files: Mapping[Path, Facts]) -> list[list[object]]:
    rows: list[list[object]] = []
    for file, facts in files.items():
        counts = (len(facts.failures), facts.games_run) if facts.games_run else (None, None)
        rows.append([one_line(str(file)), *counts, summary(facts)])
    return rows


def totals(files: Mapping[Path, Facts], left_out: Sequence[Path]) -> str:
    passed = sum(1 for facts in files.values() if facts.is_ok)
    total = f"Passed {passed:,} of {counted(len(files), 'file')}."
    if any(facts.is_interrupted for facts in files.values()):
        total = f"Interrupted. {total} Any later ones were not checked."
    elif passed < len(files):
        total += " Check a file alone to see its full report."
    if left_out:
        total += f"\n{left_out_note(left_out)}"
    return total


def left_out_note(paths: Sequence[Path]) -> str:
    names = ", ".join(quoted(str(path)) for path in paths[:_MAX_NAMED])
    if len(paths) > _MAX_NAMED:
        names += f" and {len(paths) - _MAX_NAMED:,} more"
    return f"Left out, as not programs: {names}."


def _passed(games_run: int) -> str:
    games = f"all {games_run:,} games" if games_run > 1 else "the one game"
    return f"Passed {games}. That is evidence, not proof: there are {GAME_COUNT:,} games."


def _headline(facts: Facts) -> str:
    sentences = []
    if facts.is_interrupted:
        sentences.append("Interrupted.")
    sentences.append(f"Failed {len(facts.failures):,} of {counted(facts.games_run, 'game')}.")
    if facts.stopped_early:
        sentences.append("The run stopped early, as none of its games got an answer that counts.")
    if facts.pending_game:
        sentences.append(f"It had not yet answered {spaced(facts.pending_game)}.")
    return " ".join(sentences)


def _troubles(failures: tuple[Failure, ...]) -> list[str]:
    """A paragraph for each way in which games got no answer."""
    groups: dict[Kind, list[Failure]] = {}
    for failure in failures:
        kind = trouble_kind(failure)
        if kind is not None:
            groups.setdefault(kind, []).append(failure)
    paragraphs = []
    for first, *others in groups.values():
        games = spaced(first.dice)
        if others:
            games += f" (and {counted(len(others), 'other game')})"
        paragraphs.append(f"On {games} it {first.got}")
    return paragraphs


def _wrong_answer_paragraphs(facts: Facts) -> list[str]:
    example = facts.example
    failure = facts.failure_on(example.dice)
    which = "The simplest game" if failure == facts.wrong_answers[0] else "A game"
    paragraphs = [
        f"{which} with a wrong answer:\n\n    {spaced(failure.dice)}",
        f"The right answer is {failure.expected}; yours is {failure.got}. The best line:",
        str(CLASSIC.solve(failure.dice)),
        _direction(facts.wrong_answers),
    ]
    if not facts.diagnosis.names_a_cause:
        return paragraphs + _clues(facts)
    paragraphs += _explanation(facts.diagnosis)
    if example.line:
        paragraphs.append(f"Your program's line, which it counts as {failure.got}:")
        paragraphs.append(_line_table(example))
    return paragraphs


def _line_table(example: Example) -> str:
    moves = {move.turn: move for move in example.line}
    rows: list[list[object]] = []
    for turn, roll in enumerate(example.dice[: max(moves)], 1):
        if turn in moves:
            rows.append(_move_row(moves[turn]))
        else:
            rows.append([turn, roll, None, None, None, None, None])
    return table(MOVE_FIELDS, rows)


def _move_row(move: Move) -> list[object]:
    return [getattr(move, field) for field in MOVE_FIELDS]


def _direction(wrong: list[Failure]) -> str:
    high = sum(1 for failure in wrong if is_too_high(failure))
    low = len(wrong) - high
    if high > 0 and low > 0:
        return f"Your answers are too high on {counted(high, 'game')} and too low on {low:,}."
    direction = "too high" if high > 0 else "too low"
    if len(wrong) == 1:
        return f"Your one wrong answer is {direction}."
    return f"Your wrong answers are all {direction}."


def _clues(facts: Facts) -> list[str]:
    """The paragraphs of leads and hints, for a report that names no cause."""
    diagnosis = facts.diagnosis
    paragraphs = []
    if diagnosis.leads:
        paragraphs.append(
            "No cause is confirmed. A lead is true of your answers, but the bug may lie elsewhere."
        )
    for lead in diagnosis.leads:
        paragraphs += _lead_paragraphs(lead, facts.example)
    paragraphs += diagnosis.remarks
    return paragraphs or ["No cause was found, so debug with the game above."]


def _lead_paragraphs(lead: Lead, shown: Example) -> list[str]:
    example = lead.example
    game = "In the game above" if example.dice == shown.dice else f"On {spaced(example.dice)}"
    paragraphs = [f"Lead: {lead.claim}.\n{lead.advice}\n{game}, {lead.evidence}."]
    if example.line:
        paragraphs.append(_line_table(example))
    return paragraphs


def _explanation(diagnosis: Diagnosis) -> list[str]:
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
    """The subject and verb for a cause, which is one or two mistakes, an edit, or one of each."""
    if diagnosis.findings and diagnosis.edits:
        return "One known mistake and one edit to the board together predict"
    if diagnosis.edits:
        return "One edit to the board predicts"
    if len(diagnosis.findings) == 1:
        return "One known mistake predicts"
    return "Two known mistakes together predict"
