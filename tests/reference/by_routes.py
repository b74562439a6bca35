"""A backtracking solver for the classic board. A piece is some steps along one of four routes."""

from string import ascii_uppercase
from typing import NamedTuple


class RouteSquare(NamedTuple):
    # "ring" or "cross". Points alone do not identify a square, as some occur on both.
    part: str
    points: int


class RoutePiece(NamedTuple):
    route: int
    steps: int


def cross(*points):
    return [RouteSquare("cross", each) for each in points]


RING = [RouteSquare("ring", points) for points in range(0, 41, 2)]
TAIL = [*cross(25, 30, 35), RING[-1]]
# A route is named by the step at which it leaves the ring.
WHOLE_RING = 0
ROUTES = {
    WHOLE_RING: RING,
    5: RING[:6] + cross(13, 16, 19) + TAIL,
    10: RING[:11] + cross(22, 24) + TAIL,
    15: RING[:16] + cross(28, 27, 26) + TAIL,
}


def square(piece):
    """The square that `piece` is on, or None if it has finished."""
    route = ROUTES[piece.route]
    return route[piece.steps] if piece.steps < len(route) else None


def advance(piece, roll):
    """`piece` after `roll`. From a fork, it takes the route that leaves the ring there."""
    is_on_fork = piece.route == WHOLE_RING and piece.steps in ROUTES
    route = piece.steps if is_on_fork else piece.route
    return RoutePiece(route, piece.steps + roll)


def solve(dice, pieces=4):
    """The best line as (score, order). A tie goes to the alphabetically first order."""
    start = [RoutePiece(WHOLE_RING, 0)] * pieces
    return _best_line(start, dice)


def _best_line(position, dice):
    if len(dice) == 0:
        return 0, ""
    taken = [square(piece) for piece in position]
    best_gain = None
    best_order = ""
    for index, piece in enumerate(position):
        # Of several pieces in the same place, only the first needs to be tried.
        if square(piece) is None or piece in position[:index]:
            continue
        moved = advance(piece, dice[0])
        target = square(moved)
        if target is not None and target in taken:
            continue
        after = [*position[:index], moved, *position[index + 1 :]]
        gain, order = _best_line(after, dice[1:])
        if target is not None:
            gain += target.points
        if best_gain is None or gain > best_gain:
            best_gain = gain
            best_order = ascii_uppercase[index] + order
    if best_gain is None:
        return 0, ""
    return best_gain, best_order
