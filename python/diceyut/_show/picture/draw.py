"""The pictures of a board and of a game."""

import math
import textwrap
from collections import Counter
from collections.abc import Collection
from typing import Any

from ..._native import Board, Game, Square
from ..text import counted, rolls_left, whereabouts
from .arrows import Arrow, route_arrows
from .badges import BADGE_SIZE, place_badges
from .layout import END_NAME_SIZE, NAME_SIZE, POINTS_SIZE, RADIUS, Node, is_end, lay_out
from .svg import (
    INK,
    MUTED,
    PAPER,
    RULE,
    Box,
    Picture,
    around,
    document,
    element,
    label,
    pill,
    shortened,
    text_width,
    title,
)

RED = "#cf222e"
BLUE = "#0969da"
_HALO = "#ffd33d"
_PIECE_COLOURS = "#8250df #1a7f37 #bc4c00 #00727f #bf3989 #6e5a00 #24292f #3b3bb5 #8c1c13 #4d6b12 #6b3f22 #57606a"
COLOURS = dict(zip("ABCDEFGHIJKL", _PIECE_COLOURS.split(), strict=True))

_GAP = 22.0
_MARGIN = 16.0
_LINE = 20.0
_TABLE_SIZE = 12.0


def draw_board(board: Board, heat: Any = None) -> Picture:
    values = {} if heat is None else _heat_values(board, heat)
    low, high = min([0.0, *values.values()]), max([0.0, *values.values()])
    # Halved first, so that the span of two huge values cannot overflow.
    shades = {name: _shade((value / 2 - low / 2) / (high / 2 - low / 2 or 1)) for name, value in values.items()}
    nodes = lay_out(board, _GAP)
    arrows = route_arrows(board, nodes)
    parts = [_arrow(arrow) for arrow in arrows]
    for square in board.squares:
        fill = PAPER if heat is not None and square.name not in shades else shades.get(square.name)
        note = f"; heat {values[square.name]:g}" if square.name in values else ""
        parts.append(_square(square, nodes[square.name], fill=fill, note=note))
    box = _extent(nodes, arrows)
    if values:
        legend, legend_box = _heat_legend(low, high, box[0], box[3] + _LINE)
        parts, box = parts + legend, around([box, legend_box])
    return document(f"Dice Yut board of {len(nodes)} squares", parts, around([box], _MARGIN))


def draw_game(game: Game, *, marked: Collection[str] = (), caption: str = "") -> Picture:
    """Each stop has a badge with its piece and turn. A filled badge and a ring mark where a piece stands now.

    The `marked` squares get a yellow halo, and `caption` heads the picture.
    """
    positions = game.positions
    stops = [(move.target, move.piece, str(move.turn)) for move in game.moves]
    stops += [(square, piece, "") for piece, square in positions.items() if square == "start"]
    crowd = max(Counter(square for square, _, _ in stops if square not in ("start", "finish")).values(), default=0)
    nodes = lay_out(game.board, _GAP + 7 * max(0, crowd - 2))
    arrows = route_arrows(game.board, nodes)
    holders = {square: COLOURS[piece] for piece, square in positions.items() if square not in ("start", "finish")}
    parts = [_halo(node) for name, node in nodes.items() if name in marked]
    parts += [_arrow(arrow) for arrow in arrows]
    parts += [_square(square, nodes[square.name], ring=holders.get(square.name)) for square in game.board.squares]
    boxes = place_badges([(square, piece + turn) for square, piece, turn in stops], nodes, arrows)
    for (square, piece, turn), box in zip(stops, boxes, strict=True):
        parts.append(_badge(piece, turn, box, is_filled=positions[piece] == square))
    board_box = around([_extent(nodes, arrows), *boxes])
    panel, panel_box = _panel(game, board_box[2] + 28, board_box[1])
    name = f"Dice Yut game: score {game.score} after {counted(len(game.order), 'move')}"
    box = around([board_box, panel_box])
    for line in reversed(textwrap.wrap(caption, int((box[2] - box[0]) / text_width("0", 14)))):
        panel.append(label(line, box[0], box[1] - _LINE, 14, "start", bold=True))
        box = (box[0], box[1] - _LINE - 4, box[2], box[3])
    return document(f"{name}. {caption}" if caption else name, parts + panel, around([box], _MARGIN))


def _extent(nodes: dict[str, Node], arrows: list[Arrow]) -> Box:
    bends = [(point.real, point.imag, point.real, point.imag) for arrow in arrows for point in arrow.path]
    return around([*(node.box() for node in nodes.values()), *bends])


def _points(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _arrow(arrow: Arrow) -> str:
    *shaft, tip = arrow.path
    back = (shaft[-1] - tip) / (abs(shaft[-1] - tip) or 1)
    colour, thickness = (BLUE, 2.6) if arrow.is_blue else (RED, 1.6)
    line = element(
        "polyline",
        points=_points([*shaft, tip + 6 * back]),
        fill="none",
        stroke=colour,
        stroke_width=thickness,
        stroke_linejoin="round",
    )
    return line + element("polygon", points=_points([tip, tip + (8 + 4j) * back, tip + (8 - 4j) * back]), fill=colour)


def _halo(node: Node) -> str:
    spine = _points([node.centre - node.reach, node.centre + node.reach])
    return element("polyline", points=spine, stroke=_HALO, stroke_width=2 * RADIUS + 22, stroke_linecap="round")


def _square(square: Square, node: Node, fill: str | None = None, ring: str | None = None, note: str = "") -> str:
    x, y = node.centre.real, node.centre.imag
    usual_fill, outline = ("#cfe6ff", BLUE) if square.shortcut else ("#eaeef2" if is_end(square) else PAPER, MUTED)
    thickness = 3.5 if ring else 2.2 if square.shortcut else 1.2
    shape = pill(node.box(), fill=fill or usual_fill, stroke=ring or outline, stroke_width=thickness)
    if is_end(square):
        words = label(square.name, x, y, END_NAME_SIZE, bold=True)
    else:
        words = label(str(square.points), x, y - 4, POINTS_SIZE, bold=True) + label(
            shortened(square.name), x, y + 10, NAME_SIZE
        )
    return element("g", title(f"{square.name}: {counted(square.points, 'point')}{note}") + shape + words)


def _badge(piece: str, turn: str, box: Box, is_filled: bool = True) -> str:
    paper, ink = (COLOURS[piece], PAPER) if is_filled else (PAPER, COLOURS[piece])
    words = label(piece + turn, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, BADGE_SIZE, fill=ink, bold=True)
    return pill(box, fill=paper, stroke=COLOURS[piece]) + words


def _panel(game: Game, left: float, top: float) -> tuple[list[str], Box]:
    """The score, the table of moves, where each piece is, and the rolls left."""
    parts = [label(f"Score {game.score}" + ("" if game.is_over else " so far"), left, top + 10, 18, "start", bold=True)]
    table, (_, _, right, y) = _move_table(game, left, top + 2 * _LINE)
    for piece, square in game.positions.items():
        y += _LINE
        words = whereabouts(shortened(square))
        parts.append(
            _badge(piece, "", (left, y - 7.5, left + 15, y + 7.5)) + label(words, left + 22, y, _TABLE_SIZE, "start")
        )
        right = max(right, left + 22 + text_width(words, _TABLE_SIZE))
    y += _LINE / 2
    notes = [rolls_left(game)]
    notes += [f"On the board, {piece}1 marks where piece {piece} ended turn 1." for piece in game.order[:1]]
    for line in (
        line for note in notes for line in textwrap.wrap(note, int((right - left) / text_width("0", _TABLE_SIZE)))
    ):
        y += _LINE - 2
        parts.append(label(line, left, y, _TABLE_SIZE, "start", MUTED))
    return parts + table, (left, top, right, y + 8)


def _move_table(game: Game, left: float, top: float) -> tuple[list[str], Box]:
    header = ("turn", "roll", "", "move", "points", "total")
    rows = [
        (
            str(move.turn),
            str(move.roll),
            move.piece,
            f"{shortened(move.source)} → {shortened(move.target)}",
            f"{move.points:+}",
            str(move.total),
        )
        for move in game.moves
    ]
    widths = [
        max(15, *(text_width(cell, _TABLE_SIZE) for cell in column)) for column in zip(header, *rows, strict=True)
    ]
    block_width = sum(widths) + 10 * (len(widths) - 1)
    # A long game is set in up to three blocks side by side.
    blocks = min(3, max(1, math.ceil(len(rows) / 44)))
    height = math.ceil(len(rows) / blocks)
    parts = []
    for block in range(blocks):
        edge = left + block * (block_width + 30)
        parts.append(
            element("line", x1=edge, y1=top + _LINE / 2, x2=edge + block_width, y2=top + _LINE / 2, stroke=RULE)
        )
        for line, row in enumerate([header, *rows[block * height : (block + 1) * height]]):
            x, y, ink = edge, top + line * _LINE, INK if line else MUTED
            for heading, cell, room in zip(header, row, widths, strict=True):
                if heading == "move":
                    parts.append(label(cell, x, y, _TABLE_SIZE, "start", ink))
                elif heading:
                    parts.append(label(cell, x + room, y, _TABLE_SIZE, "end", ink))
                elif cell:
                    parts.append(_badge(cell, "", (x, y - 7.5, x + 15, y + 7.5)))
                x += room + 10
    return parts, (left, top, left + blocks * (block_width + 30) - 30, top + (height + 0.5) * _LINE)


def _heat_values(board: Board, heat: Any) -> dict[str, float]:
    if not hasattr(heat, "items"):
        raise TypeError(f"heat is a {type(heat).__name__}; give a dict or Series from square names to numbers")
    values, seen = {}, set()
    for name, value in heat.items():
        if name not in board:
            raise ValueError(f"heat: the board has no square {name!r}; use the names in board.squares")
        if name in seen:
            raise ValueError(f"heat: square {name!r} is given twice; add its values up first")
        seen.add(name)
        if value is None or type(value).__name__ == "NAType":
            continue
        if isinstance(value, str) or not hasattr(value, "__float__"):
            raise TypeError(f"heat: square {name!r} has the value {value!r}; use a number")
        if abs(value) > 1e308:
            raise ValueError(f"heat: square {name!r} has the value {value!r}; use a finite number")
        if not math.isnan(value):
            values[name] = float(value)
    return values


def _shade(share: float) -> str:
    """From pale yellow to an orange on which black text still reads."""
    return "#" + "".join(
        f"{round(cool + (hot - cool) * share):02x}" for cool, hot in ((255, 244), (250, 109), (225, 32))
    )


def _heat_legend(low: float, high: float, left: float, y: float) -> tuple[list[str], Box]:
    first, last = (f"{value:,.0f}" if 1e3 <= abs(value) < 1e15 else f"{value:.3g}" for value in (low, high))
    x = left + text_width(first, _TABLE_SIZE) + 6
    steps = [
        element("rect", x=x + 12 * step, y=y - 6, width=12, height=12, fill=_shade(step / 9)) for step in range(10)
    ]
    ends = [label(first, left, y, _TABLE_SIZE, "start"), label(last, x + 126, y, _TABLE_SIZE, "start")]
    return steps + ends, (left, y - 8, x + 126 + text_width(last, _TABLE_SIZE), y + 8)
