"""What every picture is made of: arrows, squares, badges and lines of text."""

from collections.abc import Iterable

from ..._native import Board, Square
from ..text import counted
from .arrows import Arrow
from .badges import BADGE_SIZE
from .layout import NAME_SIZE, POINTS_SIZE, Node, is_end
from .names import name_key, tamed, wrapped
from .svg import (
    INK,
    MUTED,
    PAGE_WIDTH,
    PAPER,
    Box,
    Drawing,
    around,
    element,
    joined,
    label,
    pill,
    polyline,
    text_width,
    title,
)

RED = "#cf222e"
BLUE = "#0969da"
_PIECE_COLOURS = (
    "#8250df #1a7f37 #bc4c00 #00727f #bf3989 #6e5a00 #24292f #3b3bb5 #8c1c13 #4d6b12 #6b3f22"
    " #57606a"
)
COLOURS = dict(zip("ABCDEFGHIJKL", _PIECE_COLOURS.split(), strict=True))

TEXT_SIZE = 12.0
LINE = 20.0


def extent(nodes: dict[str, Node], arrows: list[Arrow]) -> Box:
    bends = [
        (point.real, point.imag, point.real, point.imag) for arrow in arrows for point in arrow.path
    ]
    return around([*(node.box() for node in nodes.values()), *bends])


def draw_arrow(arrow: Arrow) -> str:
    *shaft, tip = arrow.path
    back = (shaft[-1] - tip) / (abs(shaft[-1] - tip) or 1)
    colour, thickness = (BLUE, 2.6) if arrow.is_blue else (RED, 1.6)
    line = polyline(
        [*shaft, tip + 6 * back],
        fill="none",
        stroke=colour,
        stroke_width=thickness,
        stroke_linejoin="round",
    )
    return line + polyline(
        [tip, tip + (8 + 4j) * back, tip + (8 - 4j) * back], "polygon", fill=colour
    )


def draw_square(
    square: Square,
    node: Node,
    fill: str | None = None,
    ring: str | None = None,
    name_size: float = NAME_SIZE,
) -> str:
    x, y = node.centre.real, node.centre.imag
    usual_fill = "#eaeef2" if is_end(square) else PAPER
    outline = MUTED
    thickness = 1.2
    if square.shortcut:
        usual_fill = "#cfe6ff"
        outline = BLUE
        thickness = 2.2
    if ring:
        outline = ring
        thickness = 3.5
    shape = pill(node.box(), fill=fill or usual_fill, stroke=outline, stroke_width=thickness)
    if is_end(square):
        words = label(node.name, x, y, name_size + 1, bold=True)
    else:
        words = label(str(square.points), x, y - 5, POINTS_SIZE, bold=True)
        words += label(node.name, x, y + 9.5, name_size)
    return element(
        "g", title(f"{tamed(square.name)}: {counted(square.points, 'point')}") + shape + words
    )


def draw_badge(
    words: str, box: Box, colour: str, is_filled: bool = True, size: float = BADGE_SIZE
) -> str:
    paper, ink = (colour, PAPER) if is_filled else (PAPER, colour)
    text = label(words, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, size, fill=ink, bold=True)
    return pill(box, fill=paper, stroke=colour) + text


def draw_notes(
    notes: Iterable[str], left: float, top: float, room: float, fill: str = INK
) -> Drawing:
    """Paragraphs, wrapped to `room`."""
    lines = [
        line for note in notes for line in wrapped(note, int(room / text_width("0", TEXT_SIZE)))
    ]
    pitch = LINE - 2
    parts = [
        label(line, left, top + (row + 0.5) * pitch, TEXT_SIZE, "start", fill)
        for row, line in enumerate(lines)
    ]
    widest = max((text_width(line, TEXT_SIZE) for line in lines), default=0)
    return Drawing(parts, (left, top, left + widest, top + len(lines) * pitch))


def with_key(drawing: Drawing, board: Board) -> Drawing:
    """`drawing`, and below it the whole of each name that it shortens."""
    left, _, right, bottom = drawing.box
    return joined(
        drawing,
        draw_notes(
            name_key(board), left, bottom + LINE / 2, min(PAGE_WIDTH, max(400, right - left))
        ),
    )
