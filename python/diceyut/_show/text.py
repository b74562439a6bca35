"""Values as plain-text and HTML tables."""

import unicodedata
from collections.abc import Iterable, Sequence

from .._native import Board, Game

MOVE_FIELDS = ("turn", "roll", "piece", "source", "target", "points", "total")


def width(text: str) -> int:
    """The columns that `text` takes in a fixed-width font."""
    visible = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)


def printable(text: str) -> str:
    """`text` with escapes in place of whatever could steer a terminal."""
    return "".join(letter if _is_harmless(letter) else ascii(letter)[1:-1] for letter in text)


def _is_harmless(letter: str) -> bool:
    return (
        letter.isprintable() or letter in "\n\t\u200c\u200d" or unicodedata.category(letter) == "Zs"
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spaced(rolls: Iterable[int]) -> str:
    return " ".join(map(str, rolls))


def _cell(value: object) -> str:
    return (
        "-"
        if value is None
        else f"{value:.3f}"
        if isinstance(value, float)
        else printable(str(value))
    )


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns, with numbers to the right."""
    columns = []
    for title, *values in zip(header, *rows, strict=True):
        cells = [_cell(value) for value in (title, *values)]
        widest = max(map(width, cells))
        pads = [" " * (widest - width(cell)) for cell in cells]
        is_numeric = any(isinstance(value, int | float) for value in values)
        columns.append(
            [
                pad + cell if is_numeric else cell + pad
                for cell, pad in zip(cells, pads, strict=True)
            ]
        )
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def html_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    def line(tag: str, values: Sequence[object]) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag}>{html_text(_cell(value))}</{tag}>" for value in values)
            + "</tr>"
        )

    body = "".join(line("td", row) for row in rows)
    # The classes keep MathJax from reading a name's dollar signs as mathematics.
    return (
        '<table class="tex2jax_ignore'
        f' mathjax_ignore"><thead>{line("th", header)}</thead><tbody>{body}</tbody></table>'
    )


def html_text(text: str) -> str:
    import html

    return html.escape(text)


def move_rows(game: Game) -> list[tuple[object, ...]]:
    return [tuple(getattr(move, field) for field in MOVE_FIELDS) for move in game.moves]


def rolls_left(game: Game) -> str:
    """The rolls that were not played, if any."""
    left = game.dice[len(game.order) :]
    return f"{'unused rolls' if game.is_over else 'rolls to play'}: {spaced(left)}" if left else ""


def whereabouts(square: str) -> str:
    return {"start": "waiting", "finish": "finished"}.get(square, f"on {printable(square)}")


def game_text(game: Game) -> str:
    """A table of the moves, then the score and what is left."""
    lines = [
        table(MOVE_FIELDS, move_rows(game)),
        f"score {game.score}" + (game.order and f", order {game.order}"),
    ]
    if not game.is_over:
        lines.append(
            ", ".join(f"{piece} {whereabouts(square)}" for piece, square in game.positions.items())
        )
    return "\n".join([*lines, rolls_left(game)]).rstrip()


def board_text(board: Board) -> str:
    """A table of the squares."""
    rows = [(square.name, square.points, square.next, square.shortcut) for square in board.squares]
    return table(("name", "points", "next", "shortcut"), rows)
