"""The small labels that put pieces beside squares."""

import cmath
import math
from itertools import count

from .arrows import Arrow, trace
from .layout import RADIUS, Node
from .svg import Box, text_width

BADGE_SIZE = 10.0
_HALF_HEIGHT = 7.5
# From the upper right, clockwise.
_ANGLES = [math.radians(degrees) for degrees in range(-45, 315, 9)]


def place_badges(badges: list[tuple[str, str]], nodes: dict[str, Node], arrows: list[Arrow]) -> list[Box]:
    """A box for each (square, words): touching its square if possible, and clear of everything else."""
    shafts = [point for arrow in arrows for point in trace(arrow.path)]
    boxes: list[Box] = []
    for square, words in badges:
        boxes.append(_place(nodes[square], text_width(words, BADGE_SIZE) / 2 + 4, nodes, shafts, boxes))
    return boxes


def _place(home: Node, half_width: float, nodes: dict[str, Node], shafts: list[complex], taken: list[Box]) -> Box:
    spine = max(0.0, half_width - _HALF_HEIGHT)
    for ring in count():
        distance = RADIUS + _HALF_HEIGHT + 1.5 + 5 * ring
        horizon = distance + home.reach + 2 * half_width
        others = [node for node in nodes.values() if node != home and node.clearance(home.centre) < horizon + 8]
        near_shafts = [point for point in shafts if abs(point - home.centre) < horizon]
        near_boxes = [box for box in taken if abs(complex(box[0], box[1]) - home.centre) < horizon + 50]
        for angle in _ANGLES:
            offset = cmath.rect(distance, angle)
            centre = home.centre + offset + (home.reach + spine) * max(-1, min(1, 4 * math.cos(angle)))
            box = (
                centre.real - half_width,
                centre.imag - _HALF_HEIGHT,
                centre.real + half_width,
                centre.imag + _HALF_HEIGHT,
            )
            # Well clear of other squares, so that there is no doubt whose badge it is.
            if any(node.clearance(centre + side) < _HALF_HEIGHT + 7 for node in others for side in (-spine, spine)):
                continue
            if any(_overlap(box, other) for other in near_boxes):
                continue
            # On a crowded board it is better to cover an arrow than to stray from the square.
            if ring > 5 or not any(
                _overlap(box, (p.real - 2, p.imag - 2, p.real + 2, p.imag + 2)) for p in near_shafts
            ):
                return box
    raise AssertionError("the rings never end")


def _overlap(first: Box, second: Box) -> bool:
    return (
        first[0] < second[2] + 1 and second[0] < first[2] + 1 and first[1] < second[3] + 1 and second[1] < first[3] + 1
    )
