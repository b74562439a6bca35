"""The classic board as most solutions represent it.

They keep a table per route, so here a square has one *place* for each route that reaches it.
"""

import functools
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from .._native import Board

BOARD = Board()
SQUARES = [square.name for square in BOARD.squares]
# All but start and finish.
INNER_SQUARES = SQUARES[1:-1]


class BoardPlace(NamedTuple):
    square: str
    # The square at which the piece left the ring, or "ring".
    route: str = "ring"


class PlaceArrows(NamedTuple):
    red: BoardPlace
    blue: BoardPlace | None


PlacePair = tuple[BoardPlace, BoardPlace]

START = BoardPlace("start")
FINISH = BoardPlace("finish")
# Where a missing red arrow leads. Every place blocks it, so no move can need that arrow.
NOWHERE = BoardPlace("nowhere")


def _arrows_of(place: BoardPlace) -> PlaceArrows:
    """The targets of the arrows of `place`. Red stays on its route, and blue begins a new one."""
    square = BOARD[place.square]
    if square.next == "finish":
        red = FINISH
    else:
        red = BoardPlace(str(square.next), place.route)
    if square.shortcut is None:
        return PlaceArrows(red, None)
    return PlaceArrows(red, BoardPlace(square.shortcut, route=square.name))


def _all_arrows() -> dict[BoardPlace, PlaceArrows]:
    arrows = {}
    unseen = [START]
    while unseen:
        place = unseen.pop()
        arrows[place] = _arrows_of(place)
        red, blue = arrows[place]
        if blue is not None:
            unseen.append(blue)
        if red != FINISH:
            unseen.append(red)
    return arrows


# The arrows of each place except finish. Start comes first, then the ring, then the shortcuts.
ARROWS = _all_arrows()
INNER_PLACES = [place for place in ARROWS if place != START]
# The Rust code identifies a place by its index in this list.
PLACES = [START, *INNER_PLACES, NOWHERE, FINISH]


@functools.cache
def places_of(*squares: str) -> tuple[BoardPlace, ...]:
    return tuple(place for place in PLACES if place.square in squares)


def pairs(
    are_related: Callable[[BoardPlace, BoardPlace], bool],
    places: Sequence[BoardPlace] = INNER_PLACES,
) -> list[PlacePair]:
    """The ordered pairs of `places` that satisfy `are_related`, including a place with itself."""
    return [(place, other) for place, other in product(places, places) if are_related(place, other)]


def are_one_square(place: BoardPlace, other: BoardPlace) -> bool:
    return place.square == other.square


def have_equal_points(square: str, other: str) -> bool:
    return BOARD[square].points == BOARD[other].points
