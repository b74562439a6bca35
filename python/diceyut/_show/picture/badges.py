"""Placement of badges, the small labels beside squares.

Candidate positions are tried around the square, in ever wider rings, until one is free.
"""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

from .arrows import Arrow, points_along
from .geometry import Box, box_at
from .layout import RADIUS, Node
from .svg import text_width

BADGE_SIZE = 10.0

# Bearings from a square, in degrees clockwise from the right.
ABOVE = -90
ABOVE_RIGHT = -45
LEFT = 180
_DEGREES_PER_STEP = 9

_PADDING = 4
_FIRST_RING_GAP = 1.5
_RING_SPACING = 5
# Only the first rings avoid arrows: covering an arrow is better than straying from the square.
_RINGS_AVOIDING_ARROWS = 6
# Only the first rings must stay within the frame, so that the search ends even if it is full.
_RINGS_WITHIN_FRAME = 30

# A badge stays well clear of other squares, so that it clearly belongs to its own.
_GAP_TO_OTHER_SQUARES = 7
_GAP_TO_BOXES = 1
_ARROW_HALF_WIDTH = 2
# How quickly the ring moves out to a stretched square's ends, as the angle leaves the vertical.
_SLIDE = 4


class Badge(NamedTuple):
    square: str
    text: str


def badge_radius(size: float) -> float:
    """Half the height of a badge whose text has this size."""
    return 0.75 * size


def place_badges(
    badges: Iterable[Badge],
    nodes: dict[str, Node],
    arrows: list[Arrow],
    *,
    size: float = BADGE_SIZE,
    bearing: int = ABOVE_RIGHT,
    taken: Iterable[Box] = (),
    frame: Box | None = None,
) -> list[Box]:
    """A box for each badge: near its square, clear of everything else, and within `frame`.

    Each ring is searched clockwise from `bearing`.
    """
    placer = _Placer(nodes, arrows, bearing, taken, frame)
    half_height = badge_radius(size)
    boxes = []
    for badge in badges:
        half_width = max(half_height, text_width(badge.text, size) / 2 + _PADDING)
        boxes.append(placer.place(nodes[badge.square], half_width, half_height))
    return boxes


class _Placer:
    """Places badges one at a time, avoiding squares, arrows and the badges already placed."""

    def __init__(
        self,
        nodes: dict[str, Node],
        arrows: list[Arrow],
        bearing: int,
        taken: Iterable[Box],
        frame: Box | None,
    ) -> None:
        self._nodes = nodes
        self._taken = list(taken)
        self._frame = frame
        bearings = range(bearing, bearing + 360, _DEGREES_PER_STEP)
        self._angles = [math.radians(degrees) for degrees in bearings]
        self._arrow_points: list[complex] = []
        for arrow in arrows:
            self._arrow_points += points_along(arrow.path)

    def place(self, square: Node, half_width: float, half_height: float) -> Box:
        ring = 0
        while True:
            box = self._place_in_ring(ring, square, half_width, half_height)
            if box is not None:
                self._taken.append(box)
                return box
            ring += 1

    def _place_in_ring(
        self, ring: int, square: Node, half_width: float, half_height: float
    ) -> Box | None:
        distance = RADIUS + half_height + _FIRST_RING_GAP + _RING_SPACING * ring
        # No badge in this ring extends further than this from the square's centre, so only
        # obstacles within this radius matter.
        radius = distance + square.stretch + 2 * half_width
        other_squares = self._squares_near(square, radius)
        surroundings = square.box(radius)
        obstacles = [box for box in self._taken if box.is_near(surroundings, _GAP_TO_BOXES)]
        if ring < _RINGS_AVOIDING_ARROWS:
            obstacles += self._arrows_near(square, radius)
        frame = self._frame if ring < _RINGS_WITHIN_FRAME else None

        stretch = half_width - half_height
        min_clearance = half_height + _GAP_TO_OTHER_SQUARES
        for angle in self._angles:
            centre = _on_ring(square, distance, angle, stretch)
            if any(node.clearance(centre, stretch) < min_clearance for node in other_squares):
                continue
            box = box_at(centre, half_width, half_height)
            if frame is not None and not frame.contains(box):
                continue
            if not any(box.is_near(obstacle, _GAP_TO_BOXES) for obstacle in obstacles):
                return box
        return None

    def _squares_near(self, square: Node, radius: float) -> list[Node]:
        reach = radius + (_GAP_TO_OTHER_SQUARES + _GAP_TO_BOXES)
        others = [node for node in self._nodes.values() if node != square]
        return [node for node in others if node.clearance(square.centre) < reach]

    def _arrows_near(self, square: Node, radius: float) -> list[Box]:
        """Small boxes that cover the arrows."""
        centre = square.centre
        points = [point for point in self._arrow_points if abs(point - centre) < radius]
        return [box_at(point, _ARROW_HALF_WIDTH, _ARROW_HALF_WIDTH) for point in points]


def _on_ring(square: Node, distance: float, angle: float, badge_stretch: float) -> complex:
    """A badge's centre at `angle` on a ring around `square`.

    The ring is a circle of radius `distance`, widened by the stretch of the square and the badge.
    """
    on_circle = square.centre + cmath.rect(distance, angle)
    # From -1 on the left to 1 on the right.
    side = max(-1, min(1, _SLIDE * math.cos(angle)))
    return on_circle + (square.stretch + badge_stretch) * side
