"""The pictures of a board and of a game."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from ..._native import Board, Game
from ..text import counted
from .arrows import route_arrows
from .badges import place_badges
from .heat import Heat
from .layout import GAP, RADIUS, Node, lay_out
from .names import tamed, wrapped
from .panel import draw_panel
from .shapes import COLOURS, LINE, draw_arrow, draw_badge, draw_square, extent, with_key
from .svg import (
    INK,
    PAGE_WIDTH,
    PAPER,
    Box,
    Drawing,
    Picture,
    around,
    document,
    joined,
    label,
    polyline,
    text_width,
)

_HALO = "#ffd33d"
_HALO_WIDTH = 11.0
_CAPTION_SIZE = 14.0
# Squares move apart to make room for badges, but the classic board must still fit the page.
_WIDEST_GAP = 50.0


def draw_board(board: Board, heat: Any = None) -> Picture:
    scale = Heat(board, {} if heat is None else heat)
    figures = {name: scale.figures(value) for name, value in scale.values.items()}
    nodes = lay_out(board, GAP + 10 * bool(figures))
    arrows = route_arrows(board, nodes)
    parts = [draw_arrow(arrow) for arrow in arrows]
    shades = {name: scale.shade(value) for name, value in scale.values.items()}
    unshaded = None if heat is None else PAPER
    parts += [
        draw_square(square, nodes[square.name], shades.get(square.name, unshaded))
        for square in board.squares
    ]
    boxes = place_badges(figures.items(), nodes, arrows, bearing=-90)
    parts += [
        draw_badge(words, box, INK, is_filled=False)
        for words, box in zip(figures.values(), boxes, strict=True)
    ]
    drawing = Drawing(parts, around([extent(nodes, arrows), *boxes]))
    if figures:
        drawing = joined(drawing, scale.legend(drawing.box[0], drawing.box[3] + LINE / 2))
    return document(f"Dice Yut board of {len(nodes)} squares", with_key(drawing, board))


def draw_game(game: Game, *, marked: Collection[str] = (), caption: str = "") -> Picture:
    """Each stop has a badge with its piece and turn.

    A filled badge and a ring mark where a piece stands now.

    The `marked` squares get a yellow halo, and `caption` heads the picture.
    """
    positions = game.positions
    stops = [(move.target, move.piece, str(move.turn)) for move in game.moves]
    stops += [(square, piece, "") for piece, square in positions.items() if square == "start"]
    crowd = max(
        Counter(square for square, _, _ in stops if square not in ("start", "finish")).values(),
        default=0,
    )
    nodes = lay_out(game.board, min(_WIDEST_GAP, GAP + 4 * max(0, crowd - 2)))
    arrows = route_arrows(game.board, nodes)
    holders = {
        square: COLOURS[piece]
        for piece, square in positions.items()
        if square not in ("start", "finish")
    }
    parts = [_halo(node) for name, node in nodes.items() if name in marked]
    parts += [draw_arrow(arrow) for arrow in arrows]
    parts += [
        draw_square(square, nodes[square.name], ring=holders.get(square.name))
        for square in game.board.squares
    ]
    boxes = place_badges([(square, piece + turn) for square, piece, turn in stops], nodes, arrows)
    for (square, piece, turn), box in zip(stops, boxes, strict=True):
        parts.append(
            draw_badge(piece + turn, box, COLOURS[piece], is_filled=positions[piece] == square)
        )
    board = Drawing(parts, around([extent(nodes, arrows), *boxes]))
    drawing = with_key(joined(board, draw_panel(game, nodes, board.box)), game.board)
    name = f"Dice Yut game: score {game.score} after {counted(len(game.order), 'move')}"
    caption = tamed(caption)
    if caption:
        name += f". {caption}"
    return document(name, joined(drawing, _heading(caption, drawing.box)))


def _halo(node: Node) -> str:
    spine = [node.centre - node.reach, node.centre + node.reach]
    return polyline(
        spine, stroke=_HALO, stroke_width=2 * (RADIUS + _HALO_WIDTH), stroke_linecap="round"
    )


def _heading(caption: str, below: Box) -> Drawing:
    left = below[0]
    bottom = below[1] - _HALO_WIDTH
    room = min(PAGE_WIDTH, below[2] - left)
    lines = wrapped(caption, int(room / text_width("0", _CAPTION_SIZE)))
    top = bottom - len(lines) * LINE
    parts = [
        label(line, left, top + 7 + row * LINE, _CAPTION_SIZE, "start", bold=True)
        for row, line in enumerate(lines)
    ]
    return Drawing(parts, (left, top, left + room, bottom))
