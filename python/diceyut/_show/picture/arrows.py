"""Arrow routing: a straight line if nothing is in the way, otherwise a detour found by A*."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise, product
from typing import NamedTuple

from ..._native import Board
from .layout import Node

# The minimum distance from an arrow to the squares that it passes.
_MARGIN = 5.0
# The gap between an arrow and its source or target square, and the precision of that gap.
_END_GAP = 1.5
_END_PRECISION = 0.5
# A corner nearer than this to the source or target square is dropped.
_MIN_CORNER_GAP = 2

_CELL_SIZE = 10.0
# The step to each neighbour of a cell, clockwise from the right.
_HEADINGS = (1 + 0j, 1 + 1j, 0 + 1j, -1 + 1j, -1 + 0j, -1 - 1j, 0 - 1j, 1 - 1j)
# The changes of heading per step: none, or 45 degrees to either side.
_BENDS = (0, -1, 1)

# A detour's penalties, in cells of length: per corner, per other arrow in a cell, and per cell that
# another square covers.
_CORNER_COST = 2.0
_SHARING_COST = 4.0
_OBSTACLE_COST = 100.0
# Weighted A*: overestimating the remaining distance trades optimality for a much shorter search.
_DISTANCE_WEIGHT = 1.3


class Arrow(NamedTuple):
    path: list[complex]
    is_blue: bool


class _Link(NamedTuple):
    """An arrow that has no path yet."""

    source: str
    target: str
    is_blue: bool


class _PartialDetour(NamedTuple):
    """An entry in the A* queue. Entries sort by estimated total cost, then by age."""

    estimate: float
    serial: int
    cost: float
    cell: complex
    heading: int
    corners: tuple[complex, ...]


def points_along(path: list[complex], step: float = 3.0) -> Iterator[complex]:
    """Points along `path`, at most `step` apart."""
    for begin, end in pairwise(path):
        parts = math.ceil(abs(end - begin) / step)
        for part in range(parts):
            yield begin + (end - begin) * part / parts
    yield path[-1]


def route_arrows(board: Board, nodes: dict[str, Node]) -> list[Arrow]:
    """A path for each arrow. Straight ones are routed first, so that detours can avoid them."""
    grid = _Grid(nodes)
    arrows = []

    def add_arrow(link: _Link, path: list[complex]) -> None:
        grid.occupy(path)
        visible = _clipped(path, nodes[link.source], nodes[link.target])
        arrows.append(Arrow(visible, link.is_blue))

    blocked = []
    for link in _links(board):
        straight = [nodes[link.source].centre, nodes[link.target].centre]
        would_hide_red = link.is_blue and link.target == board[link.source].next
        if would_hide_red or not grid.is_clear(straight, link):
            blocked.append(link)
        else:
            add_arrow(link, straight)
    for link in blocked:
        add_arrow(link, grid.detour(link))
    return arrows


def _links(board: Board) -> list[_Link]:
    links = []
    for square in board.squares:
        if square.next is not None:
            links.append(_Link(square.name, square.next, is_blue=False))
        if square.shortcut is not None:
            links.append(_Link(square.name, square.shortcut, is_blue=True))
    return links


def _clipped(path: list[complex], source: Node, target: Node) -> list[complex]:
    """The part of `path` between the outlines of its two squares."""
    forward = _outside(path, source)
    backward = _outside(forward[::-1], target)
    return backward[::-1]


def _outside(path: list[complex], node: Node) -> list[complex]:
    """The part of `path` after it leaves `node`, in which it begins."""
    while len(path) > 2 and node.clearance(path[1]) < _MIN_CORNER_GAP:
        path = path[1:]
    for point in points_along(path[:2], _END_PRECISION):
        if node.clearance(point) >= _END_GAP:
            return [point, *path[1:]]
    return path


def _cell(point: complex) -> complex:
    return complex(round(point.real / _CELL_SIZE), round(point.imag / _CELL_SIZE))


def _cells_under(node: Node) -> list[complex]:
    """The cells that a square and its margin cover."""
    left, top, right, bottom = (round(edge / _CELL_SIZE) for edge in node.box(_MARGIN))
    cells = [complex(x, y) for x, y in product(range(left, right + 1), range(top, bottom + 1))]
    return [cell for cell in cells if node.clearance(cell * _CELL_SIZE) < _MARGIN]


class _Grid:
    """The picture as a grid. Each cell records the square that covers it, or its arrow count."""

    def __init__(self, nodes: dict[str, Node]) -> None:
        self._nodes = nodes
        self._crossings: Counter[complex] = Counter()
        self._owners: dict[complex, str] = {}
        for name, node in nodes.items():
            for cell in _cells_under(node):
                self._owners[cell] = name

    def is_clear(self, path: list[complex], link: _Link) -> bool:
        return not any(self._is_obstacle(_cell(point), link) for point in points_along(path))

    def occupy(self, path: list[complex]) -> None:
        cells = {_cell(point) for point in points_along(path)}
        self._crossings.update(cells.difference(self._owners))

    def detour(self, link: _Link) -> list[complex]:
        """A short path with few corners that avoids other squares and arrows."""
        first = _cell(self._nodes[link.source].centre)
        last = _cell(self._nodes[link.target].centre)
        serials = count()
        queue = [
            _PartialDetour(0, next(serials), cost=0, cell=first, heading=heading, corners=(first,))
            for heading in range(len(_HEADINGS))
        ]
        seen = set()
        while True:
            partial = heapq.heappop(queue)
            if partial.cell == last:
                return [corner * _CELL_SIZE for corner in (*partial.corners, last)]
            if (partial.cell, partial.heading) in seen:
                continue
            seen.add((partial.cell, partial.heading))

            for bend in self._bends_allowed(partial):
                heading = (partial.heading + bend) % len(_HEADINGS)
                step = _HEADINGS[heading]
                ahead = partial.cell + step
                if (ahead, heading) in seen:
                    continue
                corners = partial.corners
                penalty = self._penalty(ahead, link)
                if bend != 0:
                    corners = (*corners, partial.cell)
                    penalty += _CORNER_COST
                cost = partial.cost + abs(step) + penalty
                estimate = cost + _DISTANCE_WEIGHT * abs(last - ahead)
                longer = _PartialDetour(estimate, next(serials), cost, ahead, heading, corners)
                heapq.heappush(queue, longer)

    def _bends_allowed(self, partial: _PartialDetour) -> tuple[int, ...]:
        """The allowed changes of heading: none in or next to a square, where the arrowhead goes."""
        ahead = partial.cell + _HEADINGS[partial.heading]
        if partial.cell in self._owners or ahead in self._owners:
            return (0,)
        return _BENDS

    def _penalty(self, cell: complex, link: _Link) -> float:
        if self._is_obstacle(cell, link):
            return _OBSTACLE_COST
        return _SHARING_COST * self._crossings.get(cell, 0)

    def _is_obstacle(self, cell: complex, link: _Link) -> bool:
        """Whether a square other than the link's own two covers `cell`."""
        return self._owners.get(cell) not in (None, link.source, link.target)
