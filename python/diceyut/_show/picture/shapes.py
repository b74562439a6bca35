"""The parts that all pictures share: arrows, squares, badges and lines of text."""

from collections.abc import Iterable
from typing import NamedTuple

from ..._native import Board, Square
from ..text import counted
from .arrows import Arrow
from .badges import BADGE_SIZE
from .geometry import Box, box_at, enclosing
from .layout import ENDS, NAME_SIZE, POINTS_SIZE, Node
from .names import drawable, name_key, wrapped
from .svg import (
    INK,
    MUTED,
    PAGE_WIDTH,
    PAPER,
    Drawing,
    columns_in,
    element,
    joined,
    label,
    pill,
    polygon,
    polyline,
    text_width,
    title,
)

PIECE_COLOURS = {
    "A": "#8250df",
    "B": "#1a7f37",
    "C": "#bc4c00",
    "D": "#00727f",
    "E": "#bf3989",
    "F": "#6e5a00",
    "G": "#24292f",
    "H": "#3b3bb5",
    "I": "#8c1c13",
    "J": "#4d6b12",
    "K": "#6b3f22",
    "L": "#57606a",
}
_RED = "#cf222e"
_BLUE = "#0969da"
_PALE_BLUE = "#cfe6ff"
_PALE_GREY = "#eaeef2"

TEXT_SIZE = 12.0
LINE_HEIGHT = 20.0
_NOTE_LINE_HEIGHT = 18.0
_MIN_KEY_WIDTH = 400

_HEAD_LENGTH = 8
_HEAD_HALF_WIDTH = 4
# The shaft ends inside the head, where it cannot blunt the tip.
_SHAFT_SETBACK = 6

# From the centre of a square, up to its points and down to its name.
_POINTS_RISE = 5
_NAME_DROP = 9.5
# The width of the outline of a square on which a piece stands.
RING_WIDTH = 3.5


class _Pen(NamedTuple):
    colour: str
    width: float


_RED_ARROW = _Pen(_RED, 1.6)
_BLUE_ARROW = _Pen(_BLUE, 2.6)
_PLAIN_OUTLINE = _Pen(MUTED, 1.2)
_SHORTCUT_OUTLINE = _Pen(_BLUE, 2.2)


def extent(nodes: dict[str, Node], arrows: list[Arrow]) -> Box:
    """The box that the squares and arrows fill."""
    boxes = [node.box() for node in nodes.values()]
    for arrow in arrows:
        boxes += [box_at(point, 0, 0) for point in arrow.path]
    return enclosing(boxes)


def draw_arrow(arrow: Arrow) -> str:
    pen = _BLUE_ARROW if arrow.is_blue else _RED_ARROW
    *corners, tip = arrow.path
    backward = _unit(corners[-1] - tip)
    shaft = polyline(
        [*corners, tip + _SHAFT_SETBACK * backward],
        fill="none",
        stroke=pen.colour,
        stroke_width=pen.width,
        stroke_linejoin="round",
    )
    # Multiplying by `backward` rotates an offset so that its x runs back along the shaft.
    one_barb = tip + complex(_HEAD_LENGTH, _HEAD_HALF_WIDTH) * backward
    other_barb = tip + complex(_HEAD_LENGTH, -_HEAD_HALF_WIDTH) * backward
    return shaft + polygon([tip, one_barb, other_barb], fill=pen.colour)


def _unit(offset: complex) -> complex:
    """The unit vector in the direction of `offset`, or 0 if `offset` is 0."""
    if offset == 0:
        return offset
    return offset / abs(offset)


def draw_square(
    square: Square,
    node: Node,
    *,
    fill: str | None = None,
    ring_colour: str | None = None,
    name_size: float = NAME_SIZE,
) -> str:
    if ring_colour is not None:
        outline = _Pen(ring_colour, RING_WIDTH)
    elif square.shortcut:
        outline = _SHORTCUT_OUTLINE
    else:
        outline = _PLAIN_OUTLINE
    if fill is None:
        fill = _usual_fill(square)
    tooltip = title(f"{drawable(square.name)}: {counted(square.points, 'point')}")
    shape = pill(node.box(), fill=fill, stroke=outline.colour, stroke_width=outline.width)
    return element("g", tooltip + shape + _square_text(square, node, name_size))


def _usual_fill(square: Square) -> str:
    if square.shortcut:
        return _PALE_BLUE
    if square.name in ENDS:
        return _PALE_GREY
    return PAPER


def _square_text(square: Square, node: Node, name_size: float) -> str:
    x = node.centre.real
    y = node.centre.imag
    if square.name in ENDS:
        return label(node.name, x, y, name_size + 1, bold=True)
    points = label(str(square.points), x, y - _POINTS_RISE, POINTS_SIZE, bold=True)
    name = label(node.name, x, y + _NAME_DROP, name_size)
    return points + name


def draw_badge(
    text: str, box: Box, colour: str, *, is_filled: bool = True, size: float = BADGE_SIZE
) -> str:
    paper = colour if is_filled else PAPER
    ink = PAPER if is_filled else colour
    shape = pill(box, fill=paper, stroke=colour)
    return shape + label(text, box.centre.real, box.centre.imag, size, fill=ink, bold=True)


def draw_notes(
    notes: Iterable[str], left: float, top: float, room: float, fill: str = INK
) -> Drawing:
    """Paragraphs, wrapped to a width of `room`."""
    lines = []
    for note in notes:
        lines += wrapped(note, columns_in(room, TEXT_SIZE))
    parts = []
    for row, line in enumerate(lines):
        middle = top + (row + 0.5) * _NOTE_LINE_HEIGHT
        parts.append(label(line, left, middle, TEXT_SIZE, anchor="start", fill=fill))
    widest = max((text_width(line, TEXT_SIZE) for line in lines), default=0)
    return Drawing(parts, Box(left, top, left + widest, top + len(lines) * _NOTE_LINE_HEIGHT))


def with_key(drawing: Drawing, board: Board) -> Drawing:
    """`drawing`, with a key below it that gives each shortened name in full."""
    top = drawing.box.bottom + LINE_HEIGHT / 2
    room = min(PAGE_WIDTH, max(_MIN_KEY_WIDTH, drawing.box.width))
    key = draw_notes(name_key(board), drawing.box.left, top, room)
    return joined(drawing, key)
