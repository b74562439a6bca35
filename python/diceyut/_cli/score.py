"""`diceyut score`: read, score and print a file one page of rows at a time."""

import argparse
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from .._native import DiceError, Solver, classify, score_page
from .._show.progress import ProgressBar
from .cells import rolls_of
from .layout import FileOptions, Layout, read_layout
from .output import Appender, print_json, print_scores
from .picks import picked
from .rows import Page, read_lines, read_pages, split_line
from .streams import open_text, print_note

if TYPE_CHECKING:
    from .._native import _ScoredPage

# Enough rows to amortise the cost of a native call, and few enough to stay in the CPU cache.
_PAGE_SIZE = 2048


class Scoring(NamedTuple):
    """The options that apply to every game. src/python/page.rs reads the fields."""

    solver: Solver
    errors: str
    turns: int | None
    wants_orders: bool
    wants_dice: bool


def run_score(options: argparse.Namespace, solver: Solver) -> None:
    is_coerced = options.errors == "coerce"
    file_options = FileOptions(
        options.columns, options.delimiter, options.skip_lines, options.turns, is_coerced
    )
    wants_orders = options.order or options.json
    scoring = Scoring(solver, options.errors, options.turns, wants_orders, options.json)

    text, bom = open_text(options.file, options.encoding)
    with text, _garbage_collector_paused():
        layout, lines = read_layout(read_lines(text), file_options, solver.faces)
        for line, note in layout.notes.items():
            is_printed = options.append and layout.header and layout.header.line == line
            if not is_printed:
                print_note(note)

        print_page = print_json if options.json else print_scores
        if options.append:
            columns = ["score", "order"] if options.order else ["score"]
            appender = Appender(layout, columns, text.encoding, is_bare=not options.columns)
            appender.print_header(bom)
            print_page = appender.print_rows

        pages = read_pages(lines, layout.format.delimiter, layout.first_line, _PAGE_SIZE)
        hint = _layout_hint(layout) if options.skip_lines is None else ""
        _score_pages(pages, layout, scoring, print_page, hint)


def _score_pages(
    pages: Iterator[Page],
    layout: Layout,
    scoring: Scoring,
    print_page: Callable[[Page, "_ScoredPage"], None],
    hint: str,
) -> None:
    """Score and print each page. `hint` is appended to an error in the very first row."""
    can_show_bar = sys.stderr.isatty() and not sys.stdout.isatty()
    # None shows a bar if the run turns out to be slow.
    with ProgressBar(None, None if can_show_bar else False) as bar:
        rows_done = 0

        def report(done_in_page: int, building: str | None) -> None:
            bar(rows_done + done_in_page, building)

        for whole_page in pages:
            page = _cut_at_stray_quote(whole_page, layout, scoring.solver.faces)
            scored = score_page(page.cells, page.lines, layout.format, scoring, report)
            for index, message in scored["faults"].items():
                print_note(message if rows_done + index else message + hint)
            print_page(page, scored)
            sys.stdout.flush()
            rows_done += len(scored["scores"])
            bar(rows_done)
            if scored["stop"]:
                raise DiceError(scored["stop"] if rows_done else scored["stop"] + hint)
            if page.error:
                raise page.error


@contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """Disable the cycle collector, which would take a fifth of the time. Rows have no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _layout_hint(layout: Layout) -> str:
    """The advice to append if the first game is bad, which may mean that the layout is wrong."""
    if layout.header and layout.format.most_cells:
        return ""
    hint = f"; if the line is a heading, use --skip-lines {layout.first_line}"
    if not layout.format.picks and not layout.format.is_one_column:
        hint += "; if only some columns hold dice, use --columns"
    return hint


def _cut_at_stray_quote(page: Page, layout: Layout, faces: int) -> Page:
    """`page`, ended with an error before any row whose quoted cell appears to contain other rows.

    Two stray quotes, such as ditto marks, turn all the lines between them into one cell. That stops
    the run even under --errors coerce, since one blank for several lines would shift every later
    score.
    """
    if page.lines[-1] - page.lines[0] == len(page.cells):
        return page
    for index, text in enumerate(page.texts):
        lines = text.replace('"', "").splitlines()
        if len(lines) > 1 and sum(_could_be_row(line, layout, faces) for line in lines) > 1:
            error = DiceError(
                f'line {page.lines[index]}: a quote (") opens a cell that swallows the game on the'
                ' next line; remove it, or write a quote as """"'
            )
            return Page(page.lines[: index + 1], page.cells[:index], page.texts[:index], error)
    return page


def _could_be_row(line: str, layout: Layout, faces: int) -> bool:
    """Whether a line within a quoted cell looks like a row of the table.

    It does if it has a valid game, or is as wide as the table with no word in the dice columns.
    """
    cells = split_line(line, layout.format.delimiter)
    if rolls_of(cells, layout.format.picks, faces):
        return True
    dice = picked(cells, layout.format.picks)
    return len(cells) >= layout.width and all(classify(cell) != "word" for cell in dice)
