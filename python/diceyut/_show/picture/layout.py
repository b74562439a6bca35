"""Where each square goes. Points are complex numbers, x + yj, with y growing downward."""

import cmath
import math
from collections import Counter
from itertools import combinations, count
from typing import NamedTuple

from ..._native import Board, Square
from .svg import Box, shortened, text_width

RADIUS = 21.0
NAME_SIZE = 9.0
END_NAME_SIZE = 11.0
POINTS_SIZE = 16.0

_WIDEST_PICTURE = 6000
_RANKS_A_BAND = 10


class Node(NamedTuple):
    """A square as drawn: a circle, stretched by `reach` to each side if its text needs the room."""

    centre: complex
    reach: float

    def clearance(self, point: complex) -> float:
        """How far outside the outline `point` is."""
        offset = point - self.centre
        return math.hypot(max(0.0, abs(offset.real) - self.reach), offset.imag) - RADIUS

    def box(self, margin: float = 0) -> Box:
        half_width, half_height = self.reach + RADIUS + margin, RADIUS + margin
        x, y = self.centre.real, self.centre.imag
        return x - half_width, y - half_height, x + half_width, y + half_height


def is_end(square: Square) -> bool:
    return square.name in ("start", "finish")


def targets(square: Square) -> list[str]:
    return [name for name in (square.next, square.shortcut) if name is not None]


def lay_out(board: Board, gap: float) -> dict[str, Node]:
    """The board's own layout if it is usable, else an automatic one, with at least `gap` between squares."""
    squares = board.squares
    reaches = {square.name: _reach(square) for square in squares}
    given = {square.name: complex(*square.xy) for square in squares if square.xy}
    nodes = _spread(given, reaches, gap) if len(given) >= max(2, len(squares) / 2) else None
    if nodes is None:
        return _in_ranks(squares, reaches, gap + 18)
    for square in squares:
        if square.name not in nodes:
            neighbours = [*targets(square), *(other.name for other in squares if square.name in targets(other))]
            centres = [nodes[name].centre for name in neighbours if name in nodes] or [0j]
            nodes[square.name] = _near(sum(centres) / len(centres), reaches[square.name], nodes, gap)
    return nodes


def _reach(square: Square) -> float:
    if is_end(square):
        return 6.0
    needed = max(text_width(shortened(square.name), NAME_SIZE) - 26, text_width(str(square.points), POINTS_SIZE) - 30)
    return max(0.0, needed / 2)


def _spread(places: dict[str, complex], reaches: dict[str, float], gap: float) -> dict[str, Node] | None:
    """Scale `places` until the closest squares are `gap` apart, unless that makes the picture huge."""
    origin = next(iter(places.values()))
    offsets = {name: place - origin for name, place in places.items()}
    extent = max(math.hypot(offset.real, offset.imag) for offset in offsets.values())
    if not 1e-100 < extent < 1e100:
        return None
    scale = 0.0
    for first, second in combinations(offsets, 2):
        apart = offsets[first] - offsets[second]
        if abs(apart) < extent / _WIDEST_PICTURE:
            return None
        stretch = (reaches[first] + reaches[second]) * abs(apart.real) / abs(apart)
        scale = max(scale, (2 * RADIUS + gap + stretch) / abs(apart))
    if scale * extent > _WIDEST_PICTURE:
        return None
    return {name: Node(offset * scale, reaches[name]) for name, offset in offsets.items()}


def _near(wish: complex, reach: float, nodes: dict[str, Node], gap: float) -> Node:
    """The first free place on a spiral around `wish`."""
    spiral = (wish + cmath.rect(step / 2, step) for step in count())
    room = RADIUS + reach + gap
    return Node(next(place for place in spiral if all(node.clearance(place) >= room for node in nodes.values())), reach)


def _in_ranks(squares: tuple[Square, ...], reaches: dict[str, float], gap: float) -> dict[str, Node]:
    """A column for each distance from start, in bands that wind down the page; branches get lanes."""
    ranks = dict.fromkeys(reaches, 0)
    for square in squares:
        for name in targets(square):
            ranks[name] = max(ranks[name], ranks[square.name] + 1)
    across, down = 2 * (RADIUS + max(reaches.values())) + gap, 2 * RADIUS + gap
    band_length = max(4, min(_RANKS_A_BAND, int(900 / across)))
    heights: Counter[int] = Counter()
    for rank, lanes in Counter(ranks.values()).items():
        heights[rank // band_length] = max(heights[rank // band_length], lanes)
    nodes = {}
    taken: Counter[int] = Counter()
    for name, rank in ranks.items():
        band, step = divmod(rank, band_length)
        column = band_length - 1 - step if band % 2 else step
        row = sum(heights[above] for above in range(band)) + taken[rank]
        taken[rank] += 1
        nodes[name] = Node(complex(column * across, row * down), reaches[name])
    return nodes
