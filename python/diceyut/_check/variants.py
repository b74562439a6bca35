"""The classic rules as a program holds them, ready to be changed.

Most programs keep a route for each piece, so here a square is one *place* for each route that
reaches it.
"""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from .._native import Altered, Board, Change

BOARD = Board()
Dice = tuple[int, ...]
ROLLS = range(1, 6)
TURNS = 10


class Place(NamedTuple):
    square: str
    # The square at which the piece left the ring, or "ring".
    route: str = "ring"


START, FINISH = Place("start"), Place("finish")
# Where a missing red arrow leads. Every place blocks it, so no move can need that arrow.
NOWHERE = Place("nowhere")
Pair = tuple[Place, Place]


def _arrows() -> dict[Place, tuple[Place, Place | None]]:
    """The red and the blue arrow of each place but finish, with start first."""
    arrows, unseen = {}, [START]
    while unseen:
        place = unseen.pop()
        square = BOARD[place.square]
        red = FINISH if square.next == "finish" else Place(str(square.next), place.route)
        blue = Place(square.shortcut, square.name) if square.shortcut else None
        arrows[place] = red, blue
        unseen += [target for target in (blue, red) if target and target != FINISH]
    return arrows


ARROWS = _arrows()
INNER_PLACES = list(ARROWS)[1:]
PLACES = [START, *INNER_PLACES, NOWHERE, FINISH]
_NUMBERS = {place: number for number, place in enumerate(PLACES)}


@functools.cache
def places_of(*squares: str) -> tuple[Place, ...]:
    return tuple(place for place in PLACES if place.square in squares)


def pairs(
    related: Callable[[Place, Place], bool], places: Sequence[Place] = INNER_PLACES
) -> list[Pair]:
    return [pair for pair in product(places, places) if related(*pair)]


@dataclass(frozen=True, eq=False)
class Variant:
    """How a program's rules differ from the real ones. `Variant()` is the real game."""

    # From each rule that differs to its change.
    changes: Mapping[object, Change] = field(default_factory=dict)

    def clashes_with(self, other: "Variant") -> bool:
        """Whether the two change the same rule."""
        return not self.changes.keys().isdisjoint(other.changes.keys())

    def __or__(self, other: "Variant") -> "Variant":
        return Variant({**self.changes, **other.changes})

    def rules(self, base: Altered | None = None) -> Altered:
        """The real rules, or `base`, with these changes."""
        return (base or REAL).changed([*self.changes.values()])


def red(arrows: Mapping[Place, Place]) -> Variant:
    return Variant(
        {("red", place): Change.red(_NUMBERS[place], _NUMBERS[to]) for place, to in arrows.items()}
    )


def blue(arrows: Mapping[Place, Place | None]) -> Variant:
    changes: dict[object, Change] = {}
    for place, target in arrows.items():
        changes["blue", place] = Change.blue(_NUMBERS[place], _NUMBERS[target] if target else None)
    return Variant(changes)


def landing(roll: int, targets: Mapping[Place, Place | None]) -> Variant:
    """Where this roll takes a piece from each place, whatever the arrows say."""
    changes: dict[object, Change] = {}
    for place, target in targets.items():
        number = _NUMBERS[target] if target else None
        changes["landing", place, roll] = Change.landing(_NUMBERS[place], roll, number)
    return Variant(changes)


def worth(points: Mapping[Place, int]) -> Variant:
    return Variant(
        {("points", at): Change.points(_NUMBERS[at], value) for at, value in points.items()}
    )


def blocking(is_blocking: bool, between: Iterable[Pair]) -> Variant:
    """Whether a piece on the second place of each pair keeps others off the first."""
    changes: dict[object, Change] = {}
    for place, other in between:
        changes[place, other] = Change.blocks(_NUMBERS[place], _NUMBERS[other], is_blocking)
    return Variant(changes)


def trap(square: str) -> Variant:
    """A piece that lands on this square never leaves it."""
    return Variant({("trap", place): Change.trap(_NUMBERS[place]) for place in places_of(square)})


def pieces(count: int) -> Variant:
    return Variant({"pieces": Change.pieces(count)})


def habit(name: str) -> Variant:
    return Variant({name: Change.habit(name)})


def merged(*squares: str) -> Variant:
    """These different squares block each other."""
    return blocking(
        True, pairs(lambda place, other: place.square != other.square, places_of(*squares))
    )


def split(*squares: str) -> Variant:
    """Each route has its own copy of these squares."""
    copies = pairs(
        lambda place, other: place.square == other.square and place != other, places_of(*squares)
    )
    return blocking(False, copies)


def unmarked(*squares: str) -> Variant:
    """Any number of pieces can stand on these squares."""
    return blocking(
        False, pairs(lambda place, other: place.square == other.square, places_of(*squares))
    )


REAL: Altered = (
    red({place: arrows[0] for place, arrows in ARROWS.items()} | {NOWHERE: NOWHERE})
    | blue({place: arrows[1] for place, arrows in ARROWS.items()})
    | worth({place: BOARD[place.square].points for place in INNER_PLACES})
    | blocking(True, pairs(lambda place, other: place.square == other.square))
    | blocking(True, product([NOWHERE], PLACES))
    | pieces(4)
).rules(Altered(len(PLACES)))
