"""The three forms in which `score` prints a page: scores alone, rows with scores, and JSON."""

import codecs
import csv
import io
import json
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

    def print_header(self, mark: bytes) -> None:
        sys.stdout.buffer.write(mark)
        header = self._layout.header
        if header:
            self._print([self._extended(header.text, header.cells, self._gap.join(self._columns))])

    def print_rows(self, page: Page, scored: "_ScoredPage") -> None:
        missing = self._gap.join([self._empty] * len(self._columns))
        answers = _answers(scored, self._gap, missing)
        self._print(list(map(self._extended, page.texts, page.cells, answers)))

    def _print(self, lines: list[str]) -> None:
        text = self._layout.line_end.join([*lines, ""])
        sys.stdout.buffer.write(self._encoder.encode(text))

    def _extended(self, text: str, cells: list[str], added: str) -> str:
        """The row with `added` in the columns after the table's last."""
        text = text.rstrip("\r\n")
        if self._uses_tab:
            return text + self._gap + added
        if self._gap == " ":
            # Spaces at the end of a line make no cell.
            cells = cells[:-1] if text.endswith(" ") else cells
            text = text.rstrip(" ") or self._empty
        shortage = self._layout.width - (len(cells) or 1)
        if shortage < 0 and not any(cells[shortage:]) and text.endswith(self._gap * -shortage):
            return text[:shortage] + self._gap + added
        if shortage < 0:
            return self._extended_wide(cells, added)
        return text + (self._gap + self._empty) * shortage + self._gap + added

    def _extended_wide(self, cells: list[str], added: str) -> str:
        """Cells past the header go last, so that none stands in the column of scores."""
        width = self._layout.width
        if self._layout.format.most_cells is None:
            width = max(width, len(trimmed(cells)))
        parts = [self._joined(cells[:width]), added]
        if surplus := trimmed(cells[width:]):
            parts.append(self._joined(surplus))
        return self._gap.join(parts)

    def _joined(self, cells: list[str]) -> str:
        line = io.StringIO(newline="")
        needs_quotes = self._gap == " " and not all(cells)
        writer = csv.writer(
            line, delimiter=self._gap, quoting=csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL
        )
        writer.writerow(cells)
        return line.getvalue().removesuffix("\r\n")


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
