"""The position of each square in a picture."""

import cmath
import math
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from ..._native import Board, Square
from .geometry import Box, box_at
from .names import short_names
from .svg import PAGE_WIDTH, text_width

ENDS = ("start", "finish")

RADIUS = 21.0
GAP = 22.0
NAME_SIZE = 10.0
POINTS_SIZE = 16.0

# The width of text that fits in an unstretched circle.
_ROOM_FOR_NAME = 28
_ROOM_FOR_POINTS = 30
# Start and finish are stretched for their larger names.
_END_STRETCH = 6.0

_MAX_PICTURE_WIDTH = 6000
# Coordinates whose spread is outside these bounds could overflow a float when they are scaled.
_MIN_SPREAD = 1e-100
_MAX_SPREAD = 1e100

# An automatic layout needs more room between squares, for the arrows that go around them.
_ROOM_FOR_DETOURS = 18
_MIN_RANKS_PER_BAND = 4
_MAX_RANKS_PER_BAND = 10


class Node(NamedTuple):
    """A square as drawn: a circle, widened by `stretch` on each side if its text needs room."""

    centre: complex
    stretch: float
    name: str

    def clearance(self, point: complex, point_stretch: float = 0) -> float:
        """The distance from the outline to `point`, negative inside.

        `point_stretch` widens the point into a horizontal segment, by that much on each side.
        """
        offset = point - self.centre
        sideways = max(0.0, abs(offset.real) - self.stretch - point_stretch)
        return math.hypot(sideways, offset.imag) - RADIUS

    def box(self, margin: float = 0) -> Box:
        return box_at(self.centre, self.stretch + RADIUS + margin, RADIUS + margin)


class _SquarePair(NamedTuple):
    """The offset from one square to another, and the sum of their stretches."""

    offset: complex
    stretch: float


def lay_out(board: Board, gap: float = GAP, name_size: float = NAME_SIZE) -> dict[str, Node]:
    """A node for each square, by name, at least `gap` apart.

    The board's own `xy` coordinates are used if possible, and otherwise an automatic layout.
    """
    squares = board.squares
    names = short_names(board)
    stretches = {square.name: _stretch(square, names[square.name], name_size) for square in squares}
    centres = _own_layout(squares, stretches, gap)
    if centres is None:
        centres = _automatic_layout(squares, stretches, gap + _ROOM_FOR_DETOURS)
    nodes = {name: Node(centre, stretches[name], names[name]) for name, centre in centres.items()}

    # The board's own layout may have left some squares out.
    for square in squares:
        name = square.name
        if name not in nodes:
            preferred = _centre_of_neighbours(square, squares, nodes)
            centre = _free_place_near(preferred, RADIUS + stretches[name] + gap, nodes)
            nodes[name] = Node(centre, stretches[name], names[name])
    return nodes


def _stretch(square: Square, drawn_name: str, name_size: float) -> float:
    if square.name in ENDS:
        return _END_STRETCH
    name_excess = text_width(drawn_name, name_size) - _ROOM_FOR_NAME
    points_excess = text_width(str(square.points), POINTS_SIZE) - _ROOM_FOR_POINTS
    return max(0.0, name_excess, points_excess) / 2


def _targets(square: Square) -> list[str]:
    return [name for name in (square.next, square.shortcut) if name is not None]


def _own_layout(
    squares: tuple[Square, ...], stretches: dict[str, float], gap: float
) -> dict[str, complex] | None:
    """The squares' `xy`, scaled until the closest are `gap` apart.

    Returns None if most squares have no `xy`, or if the picture would be huge.
    """
    places = {square.name: complex(*square.xy) for square in squares if square.xy is not None}
    if len(places) < 2 or len(places) < len(squares) / 2:
        return None
    origin = next(iter(places.values()))
    offsets = {name: place - origin for name, place in places.items()}
    # `abs` would raise an error where `hypot` gives infinity.
    spread = max(math.hypot(offset.real, offset.imag) for offset in offsets.values())
    if not _MIN_SPREAD < spread < _MAX_SPREAD:
        return None

    pairs = [
        _SquarePair(offsets[one] - offsets[other], stretches[one] + stretches[other])
        for one, other in combinations(offsets, 2)
    ]
    # Such a pair would be under a pixel apart even in the widest picture.
    if any(abs(pair.offset) < spread / _MAX_PICTURE_WIDTH for pair in pairs):
        return None

    pitch = 2 * RADIUS + gap
    x_scale = max(_min_x_scale(pair, pitch) for pair in pairs)
    if x_scale * spread > _MAX_PICTURE_WIDTH:
        return None
    # Long names need width alone, so the height grows only as far as it must.
    y_scale = max(_min_y_scale(pair, pitch, x_scale) for pair in pairs)
    return {
        name: complex(offset.real * x_scale, offset.imag * y_scale)
        for name, offset in offsets.items()
    }


def _min_x_scale(pair: _SquarePair, pitch: float) -> float:
    """The smallest scale that separates the pair.

    `pitch` is the minimum distance between the centres of two circles.
    """
    distance = abs(pair.offset)
    stretch_toward_each_other = pair.stretch * abs(pair.offset.real) / distance
    return (pitch + stretch_toward_each_other) / distance


def _min_y_scale(pair: _SquarePair, pitch: float, x_scale: float) -> float:
    """The smallest vertical scale that separates the pair, given the horizontal `x_scale`."""
    scale_for_circles = pitch / abs(pair.offset)
    # This is measured between the round ends that face each other.
    sideways = max(0.0, x_scale * abs(pair.offset.real) - pair.stretch)
    if sideways >= pitch or pair.offset.imag == 0:
        return scale_for_circles
    height_needed = math.sqrt(pitch**2 - sideways**2)
    scale_for_ends = min(x_scale, height_needed / abs(pair.offset.imag))
    return max(scale_for_circles, scale_for_ends)


def _centre_of_neighbours(
    square: Square, squares: tuple[Square, ...], nodes: dict[str, Node]
) -> complex:
    """The mean centre of the placed squares that an arrow joins to `square`."""
    sources = [other.name for other in squares if square.name in _targets(other)]
    centres = [nodes[name].centre for name in _targets(square) + sources if name in nodes]
    if not centres:
        return 0j
    return sum(centres) / len(centres)


def _free_place_near(preferred: complex, room: float, nodes: dict[str, Node]) -> complex:
    """The first place on a spiral around `preferred` that is `room` clear of every square."""
    angle = 0
    while True:
        # Each radian takes the spiral half a pixel further out.
        place = preferred + cmath.rect(angle / 2, angle)
        if all(node.clearance(place) >= room for node in nodes.values()):
            return place
        angle += 1


def _ranks(squares: tuple[Square, ...]) -> dict[str, int]:
    """Each square's rank: the number of arrows on the longest path to it from start."""
    ranks = {square.name: 0 for square in squares}
    # Every arrow points to a later square, so a rank is final by the time that it is read.
    for square in squares:
        for name in _targets(square):
            ranks[name] = max(ranks[name], ranks[square.name] + 1)
    return ranks


def _automatic_layout(
    squares: tuple[Square, ...], stretches: dict[str, float], gap: float
) -> dict[str, complex]:
    """The centres of the squares, with one column per rank, in bands that snake down the page."""
    column_width = 2 * (RADIUS + max(stretches.values())) + gap
    row_height = 2 * RADIUS + gap
    columns_on_page = int(PAGE_WIDTH / column_width)
    ranks_per_band = max(_MIN_RANKS_PER_BAND, min(_MAX_RANKS_PER_BAND, columns_on_page))

    ranks = _ranks(squares)
    rows_in_band: Counter[int] = Counter()
    for rank, squares_in_rank in Counter(ranks.values()).items():
        band = rank // ranks_per_band
        rows_in_band[band] = max(rows_in_band[band], squares_in_rank)

    centres = {}
    placed_in_rank: Counter[int] = Counter()
    for name, rank in ranks.items():
        band, column = divmod(rank, ranks_per_band)
        runs_leftward = band % 2 == 1
        if runs_leftward:
            column = ranks_per_band - 1 - column
        first_row = sum(rows_in_band[above] for above in range(band))
        row = first_row + placed_in_rank[rank]
        placed_in_rank[rank] += 1
        centres[name] = complex(column * column_width, row * row_height)
    return centres
