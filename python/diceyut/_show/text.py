"""Values as plain-text and HTML tables."""

import unicodedata
from collections.abc import Iterable, Sequence

from .._native import Board, Game

MOVE_FIELDS = ("turn", "roll", "piece", "source", "target", "points", "total")

# Unicode's classes of the characters that take two columns: wide and full-width.
_WIDE_CLASSES = ("W", "F")
# Some scripts and emoji are spelled with these invisible characters.
_JOINERS = "\u200c\u200d"
_SPACE_CATEGORY = "Zs"
# These CSS classes keep MathJax from reading a name's dollar signs as mathematics.
_NO_MATHJAX_CLASSES = "tex2jax_ignore mathjax_ignore"


def width(text: str) -> int:
    """The number of columns that `text` takes in a fixed-width font."""
    columns = 0
    for character in text:
        if unicodedata.combining(character):
            continue
        if unicodedata.east_asian_width(character) in _WIDE_CLASSES:
            columns += 2
        else:
            columns += 1
    return columns


def escape_of(character: str) -> str:
    """How Python spells `character` in ASCII, without the quotes."""
    return ascii(character)[1:-1]


def printable(text: str) -> str:
    """`text` with escapes in place of whatever could steer a terminal."""
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable() or character in "\n\t" or character in _JOINERS:
        return character
    if unicodedata.category(character) == _SPACE_CATEGORY:
        return character
    return escape_of(character)


def counted(count: int, noun: str) -> str:
    """`count` followed by `noun`, pluralised if needed: "1 move" or "1,000 moves"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def spaced(rolls: Iterable[int]) -> str:
    return " ".join(map(str, rolls))


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}"
    return printable(str(value))


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A plain-text table of aligned columns. Numeric columns are right-aligned."""
    columns = [_aligned(column) for column in zip(header, *rows, strict=True)]
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return "\n".join(lines)


def _aligned(column: Sequence[object]) -> list[str]:
    """The cells of a column as text, padded to one width."""
    is_numeric = any(isinstance(value, int | float) for value in column)
    cells = [_cell(value) for value in column]
    widest = max(map(width, cells))
    padded = []
    for cell in cells:
        padding = " " * (widest - width(cell))
        padded.append(padding + cell if is_numeric else cell + padding)
    return padded


def html_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    head = _html_row("th", header)
    body = "".join(_html_row("td", row) for row in rows)
    return (
        f'<table class="{_NO_MATHJAX_CLASSES}"><thead>{head}</thead><tbody>{body}</tbody></table>'
    )


def _html_row(tag: str, values: Sequence[object]) -> str:
    cells = "".join(f"<{tag}>{html_text(_cell(value))}</{tag}>" for value in values)
    return f"<tr>{cells}</tr>"


def html_text(text: str) -> str:
    # `import diceyut` loads this module, and must stay light.
    import html

    return html.escape(text)


def move_rows(game: Game) -> list[tuple[object, ...]]:
    """The `MOVE_FIELDS` of each move."""
    return [tuple(getattr(move, field) for field in MOVE_FIELDS) for move in game.moves]


def describe_unplayed_rolls(game: Game) -> str:
    """The unplayed rolls as a phrase, such as "next rolls: 1 2", or "" if there are none."""
    left = game.dice[len(game.order) :]
    if not left:
        return ""
    # "rolls: 3" would read as a count of rolls.
    noun = "roll" if len(left) == 1 else "rolls"
    if game.is_over:
        return f"unused {noun}: {spaced(left)}"
    return f"next {noun}: {spaced(left)}"


def describe_location(square: str) -> str:
    """A piece's location as a phrase: "waiting", "finished", or "on" and the `square`.

    The caller must escape the square's name.
    """
    if square == "start":
        return "waiting"
    if square == "finish":
        return "finished"
    return f"on {square}"


def game_text(game: Game) -> str:
    """A table of the moves, then the score, the positions if unfinished, and any unplayed rolls."""
    score = f"score {game.score}"
    if game.order:
        score += f", order {game.order}"
    lines = [table(MOVE_FIELDS, move_rows(game)), score]
    if not game.is_over:
        places = [
            f"{piece} {describe_location(square)}" for piece, square in game.positions.items()
        ]
        lines.append(printable(", ".join(places)))
    unplayed = describe_unplayed_rolls(game)
    if unplayed:
        lines.append(unplayed)
    return "\n".join(lines)


def board_text(board: Board) -> str:
    """A table of the squares."""
    rows = [(square.name, square.points, square.next, square.shortcut) for square in board.squares]
    return table(("name", "points", "next", "shortcut"), rows)
