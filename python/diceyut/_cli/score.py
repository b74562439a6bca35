"""`diceyut score`: one score a line, in constant memory."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, tee
from typing import TextIO

from .._native import DiceError, Solver
from .._show.progress import ProgressBar
from .columns import RowForm
from .games import cut_at_stray_quote, read_games
from .layout import SAMPLE_SIZE, FileOptions, Layout, decide_layout
from .rows import Page, read_lines, read_pages
from .scoring import Scored, score_games
from .streams import print_note

# Enough rows to hide the cost of a call, and few enough to stay in the processor's cache.
_PAGE_SIZE = 2048


def score_file(
    solver: Solver, text: TextIO, options: FileOptions, is_strict: bool, progress: bool | None
) -> None:
    with ProgressBar(None, progress) as bar, _garbage_collector_paused():
        layout, pages = _open_pages(text, options, solver.faces)
        for note in layout.notes:
            print_note(note)

        rows_done = 0

        def report(done_in_page: int, building: str | None) -> None:
            bar(rows_done + done_in_page, building)

        for whole_page in pages:
            page = cut_at_stray_quote(whole_page, layout, solver.faces)
            scored = _score_page(solver, page, layout, is_strict, report)
            is_first_page = rows_done == 0
            if is_first_page and options.skip_lines is None:
                scored = _with_layout_hint(scored, layout)
            _print_scores(scored)
            if scored.stop:
                raise DiceError(scored.stop)
            if page.error:
                raise page.error
            rows_done += len(page.rows)


@contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """Rows hold no cycles, and searching them for some takes a fifth of the time or more."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _open_pages(text: TextIO, options: FileOptions, faces: int) -> tuple[Layout, Iterator[Page]]:
    """The file's layout, and the rows that hold its games."""
    lines = read_lines(text)
    skip_lines = options.skip_lines or 0
    skipped_lines = deque(islice(lines, skip_lines), maxlen=SAMPLE_SIZE)
    # `tee` keeps lines for the preview only until that is dropped, on return.
    lines, preview = tee(lines)
    layout = decide_layout(skipped_lines, preview, options, faces)
    heading_lines = layout.first_line - 1 - skip_lines
    lines = islice(lines, heading_lines, None)
    return layout, read_pages(lines, layout.delimiter, layout.first_line, _PAGE_SIZE)


def _score_page(
    solver: Solver,
    page: Page,
    layout: Layout,
    is_strict: bool,
    report: Callable[[int, str | None], None],
) -> Scored:
    """A row that does not fit the layout is treated as a bad game is."""
    games = read_games(page, layout.columns)
    names = layout.columns.dice_names()
    # One column holds whole games, so its name would not tell their rolls apart.
    roll_names = names if len(names) > 1 else []

    dice = games.dice
    stop = None
    if is_strict and games.misfits:
        first_misfit = min(games.misfits)
        dice = dice[:first_misfit]
        stop = games.misfits[first_misfit]

    scored = score_games(solver, dice, page.line_numbers, roll_names, is_strict, report)
    if scored.stop:
        # That game stands above any misfit that would have stopped the run.
        stop = scored.stop

    faults = dict(scored.faults)
    for index, fault in games.misfits.items():
        is_above_stop = index < len(scored.scores)
        if is_above_stop:
            faults[index] = fault
    return Scored(scored.scores, faults, stop)


def _with_layout_hint(first_page: Scored, layout: Layout) -> Scored:
    """With no header above it, a bad first game may be a sign of the wrong layout."""
    if layout.columns.header:
        return first_page
    hint = f"; if the line is a heading, use --skip-lines {layout.first_line}"
    if layout.columns.form is RowForm.ALL_CELLS:
        hint += "; if only some columns hold dice, use --columns"
    if 0 in first_page.faults:
        hinted = {0: first_page.faults[0] + hint}
        return first_page._replace(faults=first_page.faults | hinted)
    if first_page.stop and not first_page.scores:
        return first_page._replace(stop=first_page.stop + hint)
    return first_page


def _print_scores(scored: Scored) -> None:
    for index in sorted(scored.faults):
        print_note(scored.faults[index])
    # Scores repeat, and looking one up is quicker than formatting it.
    line_of = {score: f"{score}\n" for score in set(scored.scores)}
    line_of[None] = "\n"
    lines = [line_of[score] for score in scored.scores]
    sys.stdout.write("".join(lines))
    sys.stdout.flush()
