"""The output formats of `diceyut score`: scores alone, rows with scores appended, and JSON."""

import codecs
import json
import re
import sys
from typing import TYPE_CHECKING

from .layout import Layout
from .rows import Page, trimmed
from .streams import without_python_hint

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
            game["error"] = without_python_hint(scored["faults"][index])
        lines.append(json.dumps(game) + "\n")
    sys.stdout.write("".join(lines))


class Appender:
    """Prints the file's rows unchanged and in its encoding, with `columns` appended.

    `is_bare` means that the rows hold only dice, as --columns was not given.
    """

    def __init__(self, layout: Layout, columns: list[str], encoding: str, *, is_bare: bool) -> None:
        self._layout = layout
        self._columns = columns
        self._encoding = encoding
        self._encoder = codecs.getincrementalencoder(encoding)("surrogateescape")
        delimiter = layout.format.delimiter
        # After a space, the score of a bare game would look like one more roll.
        self._uses_tab = is_bare and delimiter == " "
        self._delimiter = "\t" if self._uses_tab else delimiter
        # In a space-separated file, an empty cell must be quoted.
        self._empty = '""' if self._delimiter == " " else ""
        # The most recent line end, which is reused if the file's last row has none.
        self._line_end = "\n"

    def print_header(self, bom: bytes) -> None:
        """Print the byte-order mark `bom`, and the header if there is one."""
        sys.stdout.buffer.write(bom)
        header = self._layout.header
        if header:
            self._print([header.text], [header.cells], [self._delimiter.join(self._columns)])

    def print_rows(self, page: Page, scored: "_ScoredPage") -> None:
        missing = self._delimiter.join([self._empty] * len(self._columns))
        answers = _answers(scored, self._delimiter, missing)
        self._print(page.texts, page.cells, answers)

    def _print(self, texts: list[str], rows: list[list[str]], answers: list[str]) -> None:
        lines = []
        for text, cells, added in zip(texts, rows, answers, strict=False):
            content = text.rstrip("\r\n")
            self._line_end = text[len(content) :] or self._line_end
            lines.append(self._extended(content, cells, added) + self._line_end)
        sys.stdout.buffer.write(self._encoded("".join(lines)))

    def _encoded(self, text: str) -> bytes:
        try:
            return self._encoder.encode(text)
        except UnicodeEncodeError as error:
            raise ValueError(
                f"--append cannot write {error.object[error.start]!r} in {self._encoding}; save"
                " the file again as UTF-8"
            ) from None

    def _extended(self, text: str, cells: list[str], added: str) -> str:
        """The row's `text`, padded to the table's width and followed by `added`."""
        if self._uses_tab:
            return text + self._delimiter + added
        if self._delimiter == " ":
            # Trailing spaces do not add a cell.
            cells = cells[:-1] if text.endswith(" ") else cells
            text = text.rstrip(" ") or self._empty
        missing_cells = self._layout.width - (len(cells) or 1)
        if missing_cells < 0:
            return self._extended_wide(text, cells, added)
        return text + (self._delimiter + self._empty) * missing_cells + self._delimiter + added

    def _extended_wide(self, text: str, cells: list[str], added: str) -> str:
        """`_extended` for a row that is wider than the table.

        The extra cells go after `added`, so that none of them lands in the score column.
        """
        width = self._layout.width
        filled = max(width, len(trimmed(cells)))
        if not self._layout.format.picks and self._layout.format.most_cells is None:
            # The extra cells are rolls, so they stay with the rest of the game.
            width = filled
        cut = self._end_of(cells[:width], text)
        return text[:cut] + self._delimiter + added + text[cut : self._end_of(cells[:filled], text)]

    def _end_of(self, first_cells: list[str], text: str) -> int:
        """The index in a row's `text` at which its `first_cells` end."""
        delimiter = re.compile(
            "(?<=[^ ]) +" if self._delimiter == " " else re.escape(self._delimiter)
        )
        quoted_delimiters = sum(len(delimiter.findall(f'"{cell}')) for cell in first_cells)
        ends = [match.start() for match in delimiter.finditer(text)] + [len(text)]
        return ends[len(first_cells) + quoted_delimiters - 1]


def _answers(scored: "_ScoredPage", delimiter: str, missing: str) -> list[str]:
    """Each game's score as text, with its order if there is one."""
    scores = scored["scores"]
    if scored["orders"]:
        pairs = zip(scores, scored["orders"], strict=True)
        return [
            missing if score is None else f"{score}{delimiter}{order}" for score, order in pairs
        ]
    # Scores repeat, and looking one up is quicker than formatting it.
    text_of = {score: str(score) for score in set(scores)}
    text_of[None] = missing
    return [text_of[score] for score in scores]
