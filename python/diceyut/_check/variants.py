"""The classic rules as a program holds them, ready to be changed.

Most programs keep a route for each piece, so here a square is one *place* for each route that reaches it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import product
from typing import Any, NamedTuple

from .._native import Altered, Board

BOARD = Board()


class Place(NamedTuple):
    square: str
    # The square at which the piece left the ring, or "ring".
    route: str = "ring"


START, FINISH = Place("start"), Place("finish")
Pair = tuple[Place, Place]


def _arrows() -> dict[Place, tuple[Place, Place | None]]:
    """The red and the blue arrow of each place, with start first and finish last."""
    arrows, unseen = {}, [START]
    while unseen:
        place = unseen.pop()
        square = BOARD[place.square]
        red = FINISH if square.next in (None, "finish") else Place(str(square.next), place.route)
        blue = Place(square.shortcut, square.name) if square.shortcut else None
        arrows[place] = red, blue
        unseen += [target for target in (blue, red) if target and target != FINISH]
    return {**arrows, FINISH: (FINISH, None)}


ARROWS = _arrows()
PLACES = list(ARROWS)
INNER_PLACES = PLACES[1:-1]


def places_of(*squares: str) -> list[Place]:
    return [place for place in PLACES if place.square in squares]


def pairs(related: Callable[[Place, Place], bool], places: Sequence[Place] = INNER_PLACES) -> list[Pair]:
    return [pair for pair in product(places, places) if related(*pair)]


@dataclass(frozen=True)
class Variant:
    """How a program's rules differ from the real ones. `Variant()` is the real game."""

    # Whether a piece on the second place keeps others off the first.
    blocks: Mapping[Pair, bool] = field(default_factory=dict)
    red: Mapping[Place, Place] = field(default_factory=dict)
    blue: Mapping[Place, Place | None] = field(default_factory=dict)
    points: Mapping[Place, int] = field(default_factory=dict)
    # Places that a piece never leaves.
    traps: Mapping[Place, bool] = field(default_factory=dict)
    # Arguments of `Altered`.
    habits: Mapping[str, Any] = field(default_factory=dict)

    def _parts(self) -> list[Mapping[Any, Any]]:
        return [getattr(self, part.name) for part in fields(self)]

    def clashes_with(self, other: "Variant") -> bool:
        """Whether the two change the same rule."""
        return any(ours.keys() & theirs.keys() for ours, theirs in zip(self._parts(), other._parts(), strict=True))

    def __or__(self, other: "Variant") -> "Variant":
        return Variant(*({**ours, **theirs} for ours, theirs in zip(self._parts(), other._parts(), strict=True)))

    def rules(self) -> Altered:
        number = {place: index for index, place in enumerate(PLACES)}
        blockers = dict.fromkeys(PLACES, 0)
        for (place, other), is_blocking in {**_REAL_BLOCKS, **self.blocks}.items():
            blockers[place] |= is_blocking << number[other]
        places = []
        for place, (red, blue) in ARROWS.items():
            blue = self.blue.get(place, blue)
            points = self.points.get(place, BOARD[place.square].points)
            arrows = number[self.red.get(place, red)], None if blue is None else number[blue]
            places.append((*arrows, points, blockers[place], place in self.traps))
        return Altered(places, **{**_REAL_HABITS, **self.habits})


_REAL_BLOCKS = dict.fromkeys(pairs(lambda place, other: place.square == other.square), True)
_REAL_HABITS: dict[str, Any] = {
    "pieces": 4,
    "finished_piece_moves": False,
    "blocked_piece_passes": False,
    "needs_full_game": False,
    "unscored_from": None,
}


def merged(*squares: str) -> Variant:
    """These different squares block each other."""
    return Variant(dict.fromkeys(pairs(lambda place, other: place.square != other.square, places_of(*squares)), True))


def split(*squares: str) -> Variant:
    """Each route has its own copy of these squares."""
    copies = pairs(lambda place, other: place.square == other.square and place != other, places_of(*squares))
    return Variant(dict.fromkeys(copies, False))
