"""`diceyut score`: one score a line, in constant memory."""

import sys
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple, TextIO

from .._batch.frames import Request
from .._batch.intake import Source
from .._native import DiceError, Solver, run_batch, shown
from .._show.progress import Progress
from .._show.text import printable
from .rows import SAMPLE_LINES, Page
from .sheet import Sheet


class _Lines(Source):
    """Its labels are the numbers of lines."""

    def place(self, row: int) -> str:
        return f"line {self.labels[row]}"


class _Games(NamedTuple):
    games: list[Any]
    numbers: list[int]
    # By row, what is wrong with the shape of its line.
    troubles: dict[int, str]


def score_file(
    solver: Solver, text: TextIO, columns: list[str] | None, is_strict: bool, progress: bool | None
) -> None:
    with Progress(None, progress) as report:
        page = Page(text, is_picking=bool(columns))
        sample = list(islice(page.rows(), SAMPLE_LINES))
        sheet = Sheet(sample, page.delimiter, solver.faces, columns)
        for note in sheet.notes:
            _note(note)
        # The games among the sample are read again.
        page.at = min([page.at, *(number - 1 for number, _ in sample[sheet.skipped :])])
        names, done = list(map(shown, sheet.names)) if sheet.names[1:] else [], 0
        while page.turn():
            found = _Games([], [], {})
            try:
                _read_page(page, sheet, is_strict, found)
            except ValueError:
                # The lines before it still get their scores.
                _print_scores(solver, found, names, is_strict, lambda _: None)
                raise
            _print_scores(
                solver, found, names, is_strict, lambda games, earlier=done: report(earlier + games)
            )
            done += len(found.games)


def _note(message: str) -> None:
    print(f"diceyut: {printable(message)}", file=sys.stderr)


def _read_page(page: Page, sheet: Sheet, is_strict: bool, found: _Games) -> None:
    plain, rows = [*sheet.plain_games(page.lines), None], page.rows()
    while page.at < len(plain) - 1:
        start, page.at = page.at, plain.index(None, page.at)
        found.games.extend(plain[start : page.at])
        found.numbers.extend(range(page.number + start, page.number + page.at))
        if page.at < len(plain) - 1:
            number, cells = next(rows)
            # This is never coerced: one blank for several lines would shift every later score.
            sheet.refuse_stray_quote(number, cells)
            try:
                found.games.append(sheet.game(number, cells))
            except DiceError as error:
                if is_strict:
                    raise
                found.troubles[len(found.games)] = str(error)
                found.games.append(None)
            found.numbers.append(number)


def _print_scores(
    solver: Solver, found: _Games, names: list[str], is_strict: bool, report: Callable[..., None]
) -> None:
    try:
        source = _Lines([iter(found.games)], len(found.games), found.numbers, names)
        answers, _ = run_batch(solver, source, Request(is_strict, explains=not is_strict), report)
    except ValueError as error:
        if good := getattr(error, "_row", 0):
            _print_scores(
                solver, found._replace(games=found.games[:good]), names, is_strict, report
            )
        raise
    scores = answers["score"].tolist()
    for row in answers["absent"].nonzero()[0].tolist():
        scores[row] = ""
        if not is_strict:
            offsets, text = answers["error"]
            message = text[offsets[row] : offsets[row + 1]].tobytes().decode()
            if trouble := found.troubles.get(
                row, message and f"line {found.numbers[row]}: {message}"
            ):
                _note(trouble)
    sys.stdout.write("%s\n" * len(scores) % tuple(scores))
    sys.stdout.flush()
