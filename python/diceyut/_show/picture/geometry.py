"""Points and boxes, in pixels. A point is a complex number, x + yj, with y growing downward."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def contains(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def is_near(self, other: "Box", gap: float) -> bool:
        """Whether the two overlap, or are less than `gap` apart."""
        return (
            self.left < other.right + gap
            and other.left < self.right + gap
            and self.top < other.bottom + gap
            and other.top < self.bottom + gap
        )


def box_at(centre: complex, half_width: float, half_height: float) -> Box:
    x = centre.real
    y = centre.imag
    return Box(x - half_width, y - half_height, x + half_width, y + half_height)


def enclosing(boxes: Iterable[Box]) -> Box:
    """The smallest box that contains all of `boxes`."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
