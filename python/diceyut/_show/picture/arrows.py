"""The path of each arrow: straight if nothing is in the way, else around the squares."""

import heapq
import math
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ..._native import Board
from .layout import Node

_MARGIN = 5.0
_GRID = 10.0
_HEADINGS = [
    complex(x, y) for x, y in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
]
_TURN_COST = 2.0
_SHARING_COST = 4.0


class Arrow(NamedTuple):
    path: list[complex]
    is_blue: bool


def trace(path: list[complex], step: float = 3.0) -> list[complex]:
    """Points along `path`, at most `step` apart."""
    points = []
    for begin, end in pairwise(path):
        parts = math.ceil(abs(end - begin) / step)
        points += [begin + (end - begin) * part / parts for part in range(parts)]
    return [*points, path[-1]]


def route_arrows(board: Board, nodes: dict[str, Node]) -> list[Arrow]:
    grid = _Grid(nodes)
    arrows, detours = [], []
    for square in board.squares:
        for target, is_blue in (square.next, False), (square.shortcut, True):
            if target is None:
                continue
            straight = [nodes[square.name].centre, nodes[target].centre]
            is_twin = is_blue and target == square.next
            if is_twin or not grid.is_clear(straight, {square.name, target}):
                detours.append((square.name, target, is_blue))
            else:
                grid.occupy(straight)
                arrows.append(Arrow(_clipped(straight, nodes[square.name], nodes[target]), is_blue))
    for source, target, is_blue in detours:
        path = grid.detour(source, target)
        grid.occupy(path)
        arrows.append(Arrow(_clipped(path, nodes[source], nodes[target]), is_blue))
    return arrows


def _clipped(path: list[complex], source: Node, target: Node) -> list[complex]:
    """The part of `path` between the outlines of its two squares."""
    for node in source, target:
        while len(path) > 2 and node.clearance(path[1]) < 2:
            path = path[1:]
        edge = next(
            (point for point in trace(path[:2], 0.5) if node.clearance(point) >= 1.5), path[0]
        )
        path = [*reversed(path[1:]), edge]
    return path


def _cell(point: complex) -> complex:
    return complex(round(point.real / _GRID), round(point.imag / _GRID))


class _Grid:
    """A lattice over the picture that knows which square covers each cell, and how many arrows
    cross it.
    """

    def __init__(self, nodes: dict[str, Node]) -> None:
        self._nodes = nodes
        self._crossings: Counter[complex] = Counter()
        self._owners: dict[complex, str] = {}
        for name, node in nodes.items():
            left, top, right, bottom = (round(edge / _GRID) for edge in node.box(_MARGIN))
            cells = (complex(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
            self._owners |= {cell: name for cell in cells if node.clearance(cell * _GRID) < _MARGIN}

    def is_clear(self, path: list[complex], ends: set[str]) -> bool:
        return all(self._owners.get(_cell(point)) in {None, *ends} for point in trace(path))

    def occupy(self, path: list[complex]) -> None:
        self._crossings.update({_cell(point) for point in trace(path)}.difference(self._owners))

    def detour(self, source: str, target: str) -> list[complex]:
        """A short path with few turns that keeps off other squares and, where it can, other arrows
        (A*).
        """
        first, last = _cell(self._nodes[source].centre), _cell(self._nodes[target].centre)
        Corners = tuple[complex, ...]
        queue: list[tuple[float, int, float, complex, int, Corners]] = [
            (0, way, 0, first, way, (first,)) for way in range(8)
        ]
        seen, pushed = set(), 8
        while True:
            _, _, cost, cell, way, corners = heapq.heappop(queue)
            if cell == last:
                return [corner * _GRID for corner in (*corners, last)]
            if (cell, way) in seen:
                continue
            seen.add((cell, way))
            # No turn comes so near a square that the arrow's head would bend.
            may_turn = cell not in self._owners and cell + _HEADINGS[way] not in self._owners
            for turn in (0, -1, 1) if may_turn else (0,):
                heading = (way + turn) % 8
                ahead = cell + _HEADINGS[heading]
                is_trespass = self._owners.get(ahead, source) not in (source, target)
                extra = (
                    _TURN_COST * abs(turn)
                    + _SHARING_COST * self._crossings[ahead]
                    + 100 * is_trespass
                )
                spent, pushed = cost + abs(_HEADINGS[heading]) + extra, pushed + 1
                estimate = spent + 1.3 * abs(last - ahead)
                heapq.heappush(
                    queue,
                    (
                        estimate,
                        pushed,
                        spent,
                        ahead,
                        heading,
                        (*corners, cell) if turn else corners,
                    ),
                )
