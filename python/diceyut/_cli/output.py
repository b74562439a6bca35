"""The three forms in which `score` prints a page: scores alone, rows with scores, and JSON."""

import codecs
import json
import re
import sys
from typing import TYPE_CHECKING

from .layout import Layout
from .rows import Page, trimmed
from .streams import in_shell_terms

if TYPE_CHECKING:
    from .._native import _ScoredPage


def print_scores(_: Page, scored: "_ScoredPage") -> None:
    lines = _answers(scored, "\t", missing="")
    lines.append("")
    sys.stdout.write("\n".join(lines))


def print_json(page: Page, scored: "_ScoredPage") -> None:
    lines = []
    for index, score in enumerate(scored["scores"]):
        game: dict[str, object] = {"line": page.lines[index]}
        if score is None:
            game.update(dice=None, score=None, order=None)
        else:
            dice = list(scored["dice"][index])
            game.update(dice=dice, score=score, order=scored["orders"][index])
        if index in scored["faults"]:
            game["error"] = in_shell_terms(scored["faults"][index])
        lines.append(json.dumps(game) + "\n")
    sys.stdout.write("".join(lines))


class Appender:
    """Prints rows as the file has them, in its encoding, with `columns` added."""

    def __init__(self, layout: Layout, columns: list[str], encoding: str, *, is_bare: bool) -> None:
        self._layout = layout
        self._columns = columns
        self._encoder = codecs.getincrementalencoder(encoding)("surrogateescape")
        delimiter = layout.format.delimiter
        # After a space, the score of a bare game would pass for one more roll.
        self._uses_tab = is_bare and delimiter == " "
        self._gap = "\t" if self._uses_tab else delimiter
        # Between spaces, an empty cell shows only in quotes.
        self._empty = '""' if self._gap == " " else ""
        # That of the latest row, for a last row that has none.
        self._line_end = "\n"

    def print_header(self, mark: bytes) -> None:
        sys.stdout.buffer.write(mark)
        header = self._layout.header
        if header:
            self._print([header.text], [header.cells], [self._gap.join(self._columns)])

    def print_rows(self, page: Page, scored: "_ScoredPage") -> None:
        missing = self._gap.join([self._empty] * len(self._columns))
        answers = _answers(scored, self._gap, missing)
        self._print(page.texts, page.cells, answers)

    def _print(self, texts: list[str], rows: list[list[str]], answers: list[str]) -> None:
        lines = []
        for text, cells, added in zip(texts, rows, answers, strict=False):
            bare = text.rstrip("\r\n")
            self._line_end = text[len(bare) :] or self._line_end
            lines.append(self._extended(bare, cells, added) + self._line_end)
        sys.stdout.buffer.write(self._encoder.encode("".join(lines)))

    def _extended(self, text: str, cells: list[str], added: str) -> str:
        """The row with `added` in the columns after the table's last."""
        if self._uses_tab:
            return text + self._gap + added
        if self._gap == " ":
            # Spaces at the end of a line make no cell.
            cells = cells[:-1] if text.endswith(" ") else cells
            text = text.rstrip(" ") or self._empty
        shortage = self._layout.width - (len(cells) or 1)
        if shortage < 0:
            return self._extended_wide(text, cells, added)
        return text + (self._gap + self._empty) * shortage + self._gap + added

    def _extended_wide(self, text: str, cells: list[str], added: str) -> str:
        """Cells past the table go last, so that none stands in the column of scores."""
        width = self._layout.width
        filled = max(width, len(trimmed(cells)))
        if not self._layout.format.picks and self._layout.format.most_cells is None:
            # They are rolls of the game.
            width = filled
        cut = self._end_of(cells[:width], text)
        return text[:cut] + self._gap + added + text[cut : self._end_of(cells[:filled], text)]

    def _end_of(self, first_cells: list[str], text: str) -> int:
        """Where a row's first cells end in its text."""
        gap = re.compile("(?<=[^ ]) +" if self._gap == " " else re.escape(self._gap))
        quoted_gaps = sum(len(gap.findall(f'"{cell}')) for cell in first_cells)
        ends = [match.start() for match in gap.finditer(text)] + [len(text)]
        return ends[len(first_cells) + quoted_gaps - 1]


def _answers(scored: "_ScoredPage", gap: str, missing: str) -> list[str]:
    """Each game's score as text, with its order if there is one."""
    scores = scored["scores"]
    if scored["orders"]:
        pairs = zip(scores, scored["orders"], strict=True)
        return [missing if score is None else f"{score}{gap}{order}" for score, order in pairs]
    # Scores repeat, and looking one up is quicker than formatting it.
    text_of = {score: str(score) for score in set(scores)}
    text_of[None] = missing
    return [text_of[score] for score in scores]
