"""`diceyut score`: one score a line, in constant memory."""

import sys
from collections.abc import Callable, Sequence
from itertools import chain
from typing import TextIO

from .._batch.frames import Request
from .._batch.intake import Source
from .._native import DiceError, Solver, run_batch, shown
from .._show.progress import Progress
from .._show.text import printable
from .rows import SAMPLE_LINES, Page, read_pages
from .sheet import Sheet


class _Lines(Source):
    """Its labels are the numbers of lines."""

    def place(self, row: int) -> str:
        return f"line {self.labels[row]}"


def score_file(solver: Solver, text: TextIO, columns: list[str] | None, is_strict: bool, progress: bool | None) -> None:
    with Progress(None, progress) as report:
        delimiter, pages = read_pages(text, is_picking=bool(columns))
        numbers, rows = next(pages)
        sheet = Sheet(list(zip(numbers[:SAMPLE_LINES], rows, strict=False)), delimiter, solver.faces, columns)
        for note in sheet.notes:
            _note(note)
        done = 0
        for page in chain([Page(numbers[sheet.skipped :], rows[sheet.skipped :])], pages):
            _print_scores(solver, sheet, page, is_strict, lambda games, earlier=done: report(earlier + games))
            done += len(page.rows)


def _note(message: str) -> None:
    print(f"diceyut: {printable(message)}", file=sys.stderr)


def _games(sheet: Sheet, page: Page, is_strict: bool) -> tuple[list[object], dict[int, str]]:
    """The games, and by row what is wrong with the shape of a line. Strictly, the games end at the first such."""
    games: list[object] = sheet.plain_games(page.rows) if isinstance(page.numbers, range) else [None] * len(page.rows)
    troubles = {}
    for row in [row for row, game in enumerate(games) if game is None]:
        try:
            games[row] = sheet.game(page.numbers[row], page.rows[row])
        except DiceError as error:
            troubles[row] = str(error)
            if is_strict:
                return games[:row], troubles
    return games, troubles


def _print_scores(solver: Solver, sheet: Sheet, page: Page, is_strict: bool, report: Callable[..., None]) -> None:
    games, troubles = _games(sheet, page, is_strict)
    names: Sequence[str] = list(map(shown, sheet.names)) if len(sheet.names) > 1 else ()
    try:
        source = _Lines([iter(games)], len(games), page.numbers, names)
        answers, _ = run_batch(solver, source, Request(is_strict, explains=not is_strict), report)
    except ValueError as error:
        if good := getattr(error, "_row", 0):
            _print_scores(solver, sheet, Page(page.numbers[:good], page.rows[:good]), is_strict, report)
        raise
    scores = answers["score"].tolist()
    for row in answers["absent"].nonzero()[0].tolist():
        scores[row] = ""
        if not is_strict:
            offsets, text = answers["error"]
            message = text[offsets[row] : offsets[row + 1]].tobytes().decode()
            if trouble := troubles.get(row, message and f"line {page.numbers[row]}: {message}"):
                _note(trouble)
    sys.stdout.write("%s\n" * len(scores) % tuple(scores))
    sys.stdout.flush()
    if is_strict and troubles:
        raise DiceError(*troubles.values())
