"""Reports as HTML, for a notebook."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..._native import Game
from ..._show.text import html_table, html_text
from ..._solver import CLASSIC
from .data import Example, Facts, is_too_high
from .text import OVERVIEW_FIELDS, overview_rows, report_text, totals


def report_html(facts: Facts) -> str:
    markup = _preformatted(report_text(facts))
    if facts.wrong_answers:
        markup += _pictures(facts)
    return f"<div>{markup}</div>"


def overview_html(files: Mapping[Path, Facts], left_out: Sequence[Path]) -> str:
    table = html_table(OVERVIEW_FIELDS, overview_rows(files))
    return f"<div>{table}{_preformatted(totals(files, left_out))}</div>"


def _preformatted(text: str) -> str:
    # JupyterLab's own style would break a line anywhere.
    return f'<pre style="white-space:pre-wrap;word-break:normal">{html_text(text)}</pre>'


def _pictures(facts: Facts) -> str:
    """HTML of the best line, and of the program's line unless that only repeats it."""
    example = facts.example
    failure = facts.failure_on(example.dice)
    best = CLASSIC.solve(failure.dice)
    markup = _picture(best, f"The best line, for the right answer of {failure.expected}.", facts)
    yours = _legal_start(example)
    if not best.order.startswith(yours.order):
        markup += _picture(yours, _caption_of_yours(yours, facts), facts)
    return markup


def _picture(game: Game, caption: str, facts: Facts) -> str:
    from ..._show.picture import draw_game

    marked = facts.example.marked
    if marked:
        caption += f" Yellow marks {' and '.join(marked)}, where {_meaning_of_marks(facts)}."
    picture = draw_game(game, marked=marked, caption=caption)
    return f"<p>{picture.as_image()}</p>"


def _meaning_of_marks(facts: Facts) -> str:
    if facts.diagnosis.leads:
        return "the lead points"
    if facts.diagnosis.edits:
        return "your program's board differs from the real one"
    if is_too_high(facts.failure_on(facts.example.dice)):
        return "your program's line breaks the rules"
    return "your program loses the best line"


def _legal_start(example: Example) -> Game:
    """The game after those first moves of the program's line that follow the rules."""
    game = CLASSIC.play(example.dice)
    for move in example.line:
        if move not in game.legal_moves:
            break
        game = game.move(move.piece)
    return game


def _caption_of_yours(game: Game, facts: Facts) -> str:
    name = "The lead's line" if facts.diagnosis.leads else "Your program's line"
    if len(game.order) == len(facts.example.line):
        return f"{name}, for its answer of {game.score}."
    return f"{name} until turn {len(game.order) + 1}, when it parts from the rules."
