"""The text of a game's picture: the score, the table of moves, where each piece is, and the rolls
left.
"""

import math

from ..._native import Game
from ..text import rolls_left, whereabouts
from .layout import Node
from .shapes import COLOURS, LINE, TEXT_SIZE, draw_badge, draw_notes
from .svg import INK, MUTED, PAGE_WIDTH, RULE, Box, Drawing, element, joined, label, text_width

_HEADER = ("turn", "roll", "", "move", "points", "total")
_GUTTER = 28.0
_MOST_ROWS_BESIDE = 44


def draw_panel(game: Game, nodes: dict[str, Node], board: Box) -> Drawing:
    """Beside the board if the page has room for both, else below it, with the table in blocks side
    by side.
    """
    rows = [
        (
            str(move.turn),
            str(move.roll),
            move.piece,
            f"{nodes[move.source].name} → {nodes[move.target].name}",
            f"{move.points:+}",
            str(move.total),
        )
        for move in game.moves
    ]
    widths = [
        max(15, *(text_width(cell, TEXT_SIZE) for cell in cells))
        for cells in zip(_HEADER, *rows, strict=True)
    ]
    pitch = sum(widths) + 10 * (len(widths) - 1) + _GUTTER
    if board[2] - board[0] + pitch <= PAGE_WIDTH and len(rows) <= _MOST_ROWS_BESIDE:
        left, top, blocks = board[2] + _GUTTER, board[1], 1
    else:
        left, top = board[0], board[3] + LINE
        blocks = max(1, min(int((PAGE_WIDTH + _GUTTER) / pitch), math.ceil(len(rows) / 5)))
    room, height = blocks * pitch - _GUTTER, math.ceil(len(rows) / blocks)

    parts = [
        label(
            f"Score {game.score}" + ("" if game.is_over else " so far"),
            left,
            top + 10,
            18,
            "start",
            bold=True,
        )
    ]
    for block in range(blocks):
        parts += _table(
            rows[block * height : (block + 1) * height],
            widths,
            left + block * pitch,
            top + 2 * LINE,
        )
    table = Drawing(parts, (left, top, left + room, top + (height + 3) * LINE))
    pieces = _pieces(game, nodes, left, table.box[3], room)
    notes = [rolls_left(game)]
    notes += [
        f"On the board, {piece}1 marks where piece {piece} ended turn 1."
        for piece in game.order[:1]
    ]
    return joined(table, pieces, draw_notes(notes, left, pieces.box[3] + 8, room, MUTED))


def _table(
    rows: list[tuple[str, str, str, str, str, str]], widths: list[float], left: float, top: float
) -> list[str]:
    right = left + sum(widths) + 10 * (len(widths) - 1)
    parts = [element("line", x1=left, y1=top + LINE / 2, x2=right, y2=top + LINE / 2, stroke=RULE)]
    for line, row in enumerate([_HEADER, *rows]):
        x, y, ink = left, top + line * LINE, INK if line else MUTED
        for heading, cell, room in zip(_HEADER, row, widths, strict=True):
            if heading == "move":
                parts.append(label(cell, x, y, TEXT_SIZE, "start", ink))
            elif heading:
                parts.append(label(cell, x + room, y, TEXT_SIZE, "end", ink))
            elif cell:
                parts.append(_dot(cell, x, y))
            x += room + 10
    return parts


def _pieces(game: Game, nodes: dict[str, Node], left: float, top: float, room: float) -> Drawing:
    places = {piece: whereabouts(nodes[square].name) for piece, square in game.positions.items()}
    pitch = max(text_width(words, TEXT_SIZE) for words in places.values()) + 22 + _GUTTER
    columns = max(1, int((room + _GUTTER) / pitch))
    parts = []
    for index, (piece, words) in enumerate(places.items()):
        x, y = left + index % columns * pitch, top + (index // columns + 0.5) * LINE
        parts.append(_dot(piece, x, y) + label(words, x + 22, y, TEXT_SIZE, "start"))
    return Drawing(
        parts,
        (
            left,
            top,
            left + columns * pitch - _GUTTER,
            top + math.ceil(len(places) / columns) * LINE,
        ),
    )


def _dot(piece: str, left: float, y: float) -> str:
    return draw_badge(piece, (left, y - 7.5, left + 15, y + 7.5), COLOURS[piece])
