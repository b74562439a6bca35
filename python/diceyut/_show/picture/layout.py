"""Where each square goes. Points are complex numbers, x + yj, with y growing downward."""

import cmath
import math
from collections import Counter
from itertools import combinations, count
from typing import NamedTuple

from ..._native import Board, Square
from .names import short_names
from .svg import PAGE_WIDTH, Box, text_width

RADIUS = 21.0
GAP = 22.0
NAME_SIZE = 10.0
POINTS_SIZE = 16.0

_WIDEST_PICTURE = 6000
_RANKS_A_BAND = 10


class Node(NamedTuple):
    """A square as drawn: a circle, stretched by `reach` to each side if its text needs the room."""

    centre: complex
    reach: float
    name: str

    def clearance(self, point: complex, reach: float = 0) -> float:
        """How far outside the outline `point` is, or the level line that runs `reach` to each side
        of it.
        """
        offset = point - self.centre
        return math.hypot(max(0.0, abs(offset.real) - self.reach - reach), offset.imag) - RADIUS

    def box(self, margin: float = 0) -> Box:
        half_width, half_height = self.reach + RADIUS + margin, RADIUS + margin
        x, y = self.centre.real, self.centre.imag
        return x - half_width, y - half_height, x + half_width, y + half_height


def is_end(square: Square) -> bool:
    return square.name in ("start", "finish")


def targets(square: Square) -> list[str]:
    return [name for name in (square.next, square.shortcut) if name is not None]


def lay_out(board: Board, gap: float = GAP, name_size: float = NAME_SIZE) -> dict[str, Node]:
    """The board's own layout if it is usable, else an automatic one, with at least `gap` between
    squares.
    """
    squares = board.squares
    names = short_names(board)
    reaches = {square.name: _reach(square, names[square.name], name_size) for square in squares}
    given = {square.name: complex(*square.xy) for square in squares if square.xy}
    centres = _spread(given, reaches, gap) if len(given) >= max(2, len(squares) / 2) else None
    centres = centres or _in_ranks(squares, reaches, gap + 18)
    nodes = {name: Node(centre, reaches[name], names[name]) for name, centre in centres.items()}
    for square in squares:
        if (name := square.name) not in nodes:
            neighbours = [
                *targets(square),
                *(other.name for other in squares if name in targets(other)),
            ]
            around = [nodes[other].centre for other in neighbours if other in nodes] or [0j]
            centre = _near(sum(around) / len(around), RADIUS + reaches[name] + gap, nodes)
            nodes[name] = Node(centre, reaches[name], names[name])
    return nodes


def _reach(square: Square, name: str, name_size: float) -> float:
    if is_end(square):
        return 6.0
    needed = max(text_width(name, name_size) - 28, text_width(str(square.points), POINTS_SIZE) - 30)
    return max(0.0, needed / 2)


def _spread(
    places: dict[str, complex], reaches: dict[str, float], gap: float
) -> dict[str, complex] | None:
    """Scale `places` until the closest squares are `gap` apart, unless the picture gets huge."""
    origin = next(iter(places.values()))
    offsets = {name: place - origin for name, place in places.items()}
    extent = max(math.hypot(offset.real, offset.imag) for offset in offsets.values())
    if not 1e-100 < extent < 1e100:
        return None
    pairs = [
        (offsets[one] - offsets[other], reaches[one] + reaches[other])
        for one, other in combinations(offsets, 2)
    ]
    if any(abs(apart) < extent / _WIDEST_PICTURE for apart, _ in pairs):
        return None
    pitch = 2 * RADIUS + gap
    across = max(
        (pitch + reach * abs(apart.real) / abs(apart)) / abs(apart) for apart, reach in pairs
    )
    if across * extent > _WIDEST_PICTURE:
        return None
    # Long names need width alone, so the height grows only as far as it must.
    down = max(pitch / abs(apart) for apart, _ in pairs)
    for apart, reach in pairs:
        aside = max(0.0, across * abs(apart.real) - reach)
        if aside < pitch and apart.imag:
            down = max(down, min(across, math.sqrt(pitch**2 - aside**2) / abs(apart.imag)))
    return {
        name: complex(offset.real * across, offset.imag * down) for name, offset in offsets.items()
    }


def _near(wish: complex, room: float, nodes: dict[str, Node]) -> complex:
    """The first place on a spiral around `wish` that is `room` clear of every square."""
    spiral = (wish + cmath.rect(step / 2, step) for step in count())
    return next(
        place for place in spiral if all(node.clearance(place) >= room for node in nodes.values())
    )


def _in_ranks(
    squares: tuple[Square, ...], reaches: dict[str, float], gap: float
) -> dict[str, complex]:
    """A column for each distance from start, in bands down the page; branches get lanes."""
    ranks = dict.fromkeys(reaches, 0)
    for square in squares:
        for name in targets(square):
            ranks[name] = max(ranks[name], ranks[square.name] + 1)
    across, down = 2 * (RADIUS + max(reaches.values())) + gap, 2 * RADIUS + gap
    band_length = max(4, min(_RANKS_A_BAND, int(PAGE_WIDTH / across)))
    heights: Counter[int] = Counter()
    for rank, lanes in Counter(ranks.values()).items():
        heights[rank // band_length] = max(heights[rank // band_length], lanes)
    centres = {}
    taken: Counter[int] = Counter()
    for name, rank in ranks.items():
        band, step = divmod(rank, band_length)
        column = band_length - 1 - step if band % 2 else step
        row = sum(heights[above] for above in range(band)) + taken[rank]
        taken[rank] += 1
        centres[name] = complex(column * across, row * down)
    return centres
