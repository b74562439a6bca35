"""Which character separates a file's cells."""

import re
from collections.abc import Sequence

from .._native import DiceError
from .cells import count_rolls
from .picks import by_position, picked
from .rows import split_line

# In order of precedence. A space comes last, as names and games hold spaces too.
_USUAL_DELIMITERS = "\t;,|"
_DECLARATION = re.compile(r'"?sep=([\t;,| ])"?\n')
_QUOTED_OR_BRACKETED = re.compile(r'"[^"]*"|\[[^]]*]')
_NAMES = {"\t": "tab", " ": "space"}


def declared_delimiter(first_line: str) -> str | None:
    """Excel takes a first line such as `sep=;` to name the delimiter."""
    declaration = _DECLARATION.fullmatch(first_line)
    return declaration[1] if declaration else None


def find_delimiter(lines: list[str], columns: Sequence[str], faces: int) -> str:
    """The one that splits the most lines, outside quotes and brackets."""
    bare_lines = _QUOTED_OR_BRACKETED.sub('"', "".join(lines)).split("\n")
    counts = {
        delimiter: len([line for line in bare_lines if delimiter in line])
        for delimiter in _USUAL_DELIMITERS
    }
    best = max(counts, key=counts.__getitem__)
    spaced_lines = [line for line in bare_lines if " " in line.strip()]
    # Otherwise a spaced line can stay whole, as the reader of games splits at spaces itself.
    needs_cells = bool(columns) or any('" "' in line for line in bare_lines)
    if needs_cells and len(spaced_lines) > 2 * counts[best]:
        return " "

    # Only positions depend on the choice: names are found in the header or they are not, and the
    # rolls of a whole line are the same wherever it is cut.
    picks = by_position(columns, max(map(len, lines), default=0))
    if not picks:
        return best
    for rival in _USUAL_DELIMITERS.replace(best, "") + " ":
        # No name or game holds a tab by chance, so a tab wins a tie.
        is_tied = best != "\t" and counts.get(rival) == counts[best]
        if _fits_too(lines, picks, faces, best, rival, is_tied):
            raise DiceError(
                f"the cells could be separated by {best!r} or by {rival!r}; choose with"
                f" {_option(best)} or {_option(rival)}"
            )
    return best


def _fits_too(
    lines: list[str], picks: list[int], faces: int, best: str, rival: str, is_tied: bool
) -> bool:
    """Whether most lines have a game by `rival` that is as believable as the one by `best`.

    A rival that splits fewer lines is believed only if it finds several rolls where `best` finds
    one at most, as happens when `best` cuts a game apart.
    """
    for_rival = 0
    for_best = 0
    for line in lines:
        best_rolls = _count_picked_rolls(line, best, picks, faces)
        rival_rolls = _count_picked_rolls(line, rival, picks, faces) if rival in line else 0
        if (is_tied and rival_rolls > 0) or best_rolls <= 1 < rival_rolls:
            for_rival += 1
        elif best_rolls > 0:
            for_best += 1
    return for_rival > for_best


def _count_picked_rolls(line: str, delimiter: str, picks: list[int], faces: int) -> int:
    cells = picked(split_line(line, delimiter), picks)
    game = cells[0] if len(cells) == 1 else cells
    return count_rolls(game, faces) or 0


def _option(delimiter: str) -> str:
    value = _NAMES.get(delimiter, f'"{delimiter}"')
    return f"--delimiter {value}"
