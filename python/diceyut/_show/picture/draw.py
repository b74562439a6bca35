"""The pictures of a board and of a game."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from ..._native import Board, Game
from ..text import counted
from .arrows import route_arrows
from .badges import ABOVE, Badge, place_badges
from .geometry import Box, enclosing
from .heat import Heat
from .layout import ENDS, GAP, RADIUS, Node, lay_out
from .names import drawable, wrapped
from .panel import draw_panel
from .shapes import (
    LINE_HEIGHT,
    PIECE_COLOURS,
    draw_arrow,
    draw_badge,
    draw_square,
    extent,
    with_key,
)
from .svg import (
    INK,
    PAGE_WIDTH,
    PAPER,
    Drawing,
    Picture,
    columns_in,
    document,
    joined,
    label,
    polyline,
)

_HALO_COLOUR = "#ffd33d"
_HALO_WIDTH = 11.0
_CAPTION_SIZE = 14.0

# Squares move apart to make room for badges, but the classic board must still fit the page.
_GAP_WITH_HEAT_LABELS = GAP + 10
_BADGES_IN_USUAL_GAP = 2
_GAP_PER_EXTRA_BADGE = 4
_MAX_GAP = 50.0


class _PieceStop(NamedTuple):
    """A square that a piece has visited, with the badge that marks the visit."""

    piece: str
    badge: Badge


def draw_board(board: Board, heat: Any = None) -> Picture:
    """A picture of `board`. `heat` maps square names to numbers, shown as shades and labels."""
    scale = Heat(board, {} if heat is None else heat)
    badges = [Badge(name, scale.format(value)) for name, value in scale.values.items()]
    nodes = lay_out(board, _GAP_WITH_HEAT_LABELS if badges else GAP)
    arrows = route_arrows(board, nodes)

    parts = [draw_arrow(arrow) for arrow in arrows]
    for square in board.squares:
        if square.name in scale.values:
            fill = scale.shade(scale.values[square.name])
        elif heat is not None:
            # A square's usual colour could be mistaken for a shade.
            fill = PAPER
        else:
            fill = None
        parts.append(draw_square(square, nodes[square.name], fill=fill))
    boxes = place_badges(badges, nodes, arrows, bearing=ABOVE)
    for badge, box in zip(badges, boxes, strict=True):
        parts.append(draw_badge(badge.text, box, INK, is_filled=False))

    drawing = Drawing(parts, enclosing([extent(nodes, arrows), *boxes]))
    if badges:
        legend = scale.legend(drawing.box.left, drawing.box.bottom + LINE_HEIGHT / 2)
        drawing = joined(drawing, legend)
    return document(f"Dice Yut board of {len(nodes)} squares", with_key(drawing, board))


def draw_game(game: Game, *, marked: Collection[str] = (), caption: str = "") -> Picture:
    """A picture of `game`, with a yellow halo on the `marked` squares and `caption` on top."""
    stops = _stops(game)
    nodes = lay_out(game.board, _gap_for(stops))
    board = _played_board(game, nodes, stops, marked)
    panel = draw_panel(game, nodes, board.box)
    drawing = with_key(joined(board, panel), game.board)

    name = f"Dice Yut game: score {game.score} after {counted(len(game.order), 'move')}"
    if caption:
        caption = drawable(caption)
        name += f". {caption}"
        drawing = joined(drawing, _heading(caption, drawing.box))
    return document(name, drawing)


def _stops(game: Game) -> list[_PieceStop]:
    """A stop for each move's target, and one on start for each piece that has not moved."""
    stops = []
    for move in game.moves:
        stops.append(_PieceStop(move.piece, Badge(move.target, f"{move.piece}{move.turn}")))
    for piece, square in game.positions.items():
        if square == "start":
            stops.append(_PieceStop(piece, Badge(square, piece)))
    return stops


def _gap_for(stops: list[_PieceStop]) -> float:
    """The gap between squares that leaves room for the badges of the busiest one."""
    badges_at = Counter(stop.badge.square for stop in stops if stop.badge.square not in ENDS)
    most_badges = max(badges_at.values(), default=0)
    extra_badges = max(0, most_badges - _BADGES_IN_USUAL_GAP)
    return min(_MAX_GAP, GAP + _GAP_PER_EXTRA_BADGE * extra_badges)


def _played_board(
    game: Game, nodes: dict[str, Node], stops: list[_PieceStop], marked: Collection[str]
) -> Drawing:
    """The board with a badge per stop. A filled badge and a ring mark a piece's current square."""
    positions = game.positions
    ring_colours = {
        square: PIECE_COLOURS[piece] for piece, square in positions.items() if square not in ENDS
    }
    arrows = route_arrows(game.board, nodes)

    parts = [_halo(node) for name, node in nodes.items() if name in marked]
    parts += [draw_arrow(arrow) for arrow in arrows]
    for square in game.board.squares:
        ring_colour = ring_colours.get(square.name)
        parts.append(draw_square(square, nodes[square.name], ring_colour=ring_colour))
    boxes = place_badges([stop.badge for stop in stops], nodes, arrows)
    for (piece, badge), box in zip(stops, boxes, strict=True):
        is_there_now = positions[piece] == badge.square
        parts.append(draw_badge(badge.text, box, PIECE_COLOURS[piece], is_filled=is_there_now))
    return Drawing(parts, enclosing([extent(nodes, arrows), *boxes]))


def _halo(node: Node) -> str:
    """A halo behind `node`: a line with round ends, slightly thicker than the square."""
    return polyline(
        [node.centre - node.stretch, node.centre + node.stretch],
        stroke=_HALO_COLOUR,
        stroke_width=2 * (RADIUS + _HALO_WIDTH),
        stroke_linecap="round",
    )


def _heading(caption: str, below: Box) -> Drawing:
    room = min(PAGE_WIDTH, below.width)
    lines = wrapped(caption, columns_in(room, _CAPTION_SIZE))
    # A halo may extend above the box.
    bottom = below.top - _HALO_WIDTH
    top = bottom - len(lines) * LINE_HEIGHT
    parts = []
    for row, line in enumerate(lines):
        middle = top + _CAPTION_SIZE / 2 + row * LINE_HEIGHT
        parts.append(label(line, below.left, middle, _CAPTION_SIZE, anchor="start", bold=True))
    return Drawing(parts, Box(below.left, top, below.left + room, bottom))
