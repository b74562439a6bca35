"""`diceyut score`: one score a line, in constant memory."""

import sys
from collections.abc import Callable, Iterator
from typing import TextIO

from .._batch.run import run
from .._batch.sources import Request, open_source
from .._native import Solver
from .._show.progress import Progress
from .._show.text import printable
from .sheet import Line, Sheet, read_sheet

_MOST_LINES = 8192
_MOST_CELLS = 1 << 18

Lines = list[Line]


def score_file(solver: Solver, text: TextIO, columns: list[str] | None, progress: bool | None) -> None:
    sheet = read_sheet(text, solver.faces, columns)
    for note in sheet.notes:
        print(f"diceyut: {printable(note)}", file=sys.stderr)
    done = 0
    with Progress(None, progress) as report:
        for lines in _batches(sheet):
            _print_scores(solver, lines, sheet.names, report.after(done))
            done += len(lines)


def _batches(sheet: Sheet) -> Iterator[Lines]:
    """Whatever goes wrong, the lines before it are handed over first."""
    lines: Lines = []
    cells = 0
    try:
        for line in sheet.games:
            lines.append(line)
            cells += len(line[1])
            if len(lines) == _MOST_LINES or cells > _MOST_CELLS:
                yield lines
                lines, cells = [], 0
    except ValueError:
        yield lines
        raise
    yield lines


def _print_scores(solver: Solver, lines: Lines, names: list[str], report: Callable[[int], None]) -> None:
    request = Request(strict=True)
    source = open_source([game for _, game in lines], solver.faces, request)
    outcome = run(solver, source, request, report)
    if fault := outcome.fatal:
        _print_scores(solver, lines[: fault.row], names, report)
        place = f"line {lines[fault.row][0]}"
        if fault.position is not None:
            is_named = len(names) > max(1, fault.position)
            place += f", column {names[fault.position]!r}" if is_named else f", roll {fault.position + 1}"
        if "\ufffd" in fault.message:
            fault = fault._replace(message=f"{fault.message}, or name the file's --encoding")
        raise fault.error(place)
    scores = zip(outcome.scores.tolist(), outcome.absent.tolist(), strict=True)
    sys.stdout.write("".join("\n" if is_absent else f"{score}\n" for score, is_absent in scores))
    sys.stdout.flush()
