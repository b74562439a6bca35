"""Where the small labels beside squares go."""

import cmath
import math
from collections.abc import Iterable
from itertools import count

from .arrows import Arrow, trace
from .layout import RADIUS, Node
from .svg import Box, around, text_width

BADGE_SIZE = 10.0


def place_badges(
    badges: Iterable[tuple[str, str]],
    nodes: dict[str, Node],
    arrows: list[Arrow],
    *,
    size: float = BADGE_SIZE,
    bearing: int = -45,
    taken: Iterable[Box] = (),
    frame: Box | None = None,
) -> list[Box]:
    """A box for each (square, words): touching its square if possible, clear of everything else,
    and within `frame`.

    The search runs clockwise from `bearing`, in degrees, where -90 is straight up.
    """
    shafts = [point for arrow in arrows for point in trace(arrow.path)]
    angles = [math.radians(bearing + degrees) for degrees in range(0, 360, 9)]
    boxes: list[Box] = []

    def place(home: Node, half: complex) -> Box:
        spine = half.real - half.imag
        for ring in count():
            distance = RADIUS + half.imag + 1.5 + 5 * ring
            horizon = distance + home.reach + 2 * half.real
            others = [
                node
                for node in nodes.values()
                if node != home and node.clearance(home.centre) < horizon + 8
            ]
            near_shafts = [
                _box(point, 2 + 2j) for point in shafts if abs(point - home.centre) < horizon
            ]
            near_boxes = [box for box in (*taken, *boxes) if _overlap(box, home.box(horizon))]
            for angle in angles:
                offset = cmath.rect(distance, angle)
                centre = (
                    home.centre
                    + offset
                    + (home.reach + spine) * max(-1, min(1, 4 * math.cos(angle)))
                )
                box = _box(centre, half)
                # Well clear of other squares, so that there is no doubt whose badge it is.
                if any(node.clearance(centre, spine) < half.imag + 7 for node in others):
                    continue
                if any(_overlap(box, other) for other in near_boxes):
                    continue
                if ring < 30 and frame and around([frame, box]) != frame:
                    continue
                # On a crowded board it is better to cover an arrow than to stray from the square.
                if ring > 5 or not any(_overlap(box, shaft) for shaft in near_shafts):
                    return box
        raise AssertionError("the rings never end")

    for square, words in badges:
        boxes.append(
            place(
                nodes[square],
                complex(max(0.75 * size, text_width(words, size) / 2 + 4), 0.75 * size),
            )
        )
    return boxes


def _box(centre: complex, half: complex) -> Box:
    return (
        centre.real - half.real,
        centre.imag - half.imag,
        centre.real + half.real,
        centre.imag + half.imag,
    )


def _overlap(first: Box, second: Box) -> bool:
    return (
        first[0] < second[2] + 1
        and second[0] < first[2] + 1
        and first[1] < second[3] + 1
        and second[1] < first[3] + 1
    )
