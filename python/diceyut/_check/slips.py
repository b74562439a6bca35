"""Every way to get one entry of the board wrong, on all routes or on one."""

import functools
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from .._show.text import counted
from .report import Edit
from .variants import (
    ARROWS,
    BOARD,
    FINISH,
    NOWHERE,
    Pair,
    Place,
    Variant,
    blocking,
    blue,
    landing,
    pieces,
    places_of,
    red,
    split,
    unmarked,
    worth,
)

_SQUARES = [square.name for square in BOARD.squares]


class Slip(NamedTuple):
    edit: Edit
    # Completes "Your program behaves as if ...".
    behaviour: str
    # The squares that a picture marks.
    squares: tuple[str, ...]
    variant: Variant

    @property
    def is_far_fetched(self) -> bool:
        """Whether it is more than a wrong entry in a table that every program has."""
        square, field, yours, right, route = self.edit
        if field == "points":
            return False
        return route is not None or yours in (None, "start", square) or right is None


class Site(NamedTuple):
    """A square as a program's table holds it: once for all routes, or the copy of one route."""

    square: str
    route: str | None = None

    @property
    def places(self) -> Sequence[Place]:
        return [Place(self.square, self.route)] if self.route else places_of(self.square)

    def __str__(self) -> str:
        """Its name and, between commas, what a student would call it."""
        if self.square in ("start", "finish"):
            return self.square
        first, *others = places_of(self.square)
        if self.square == "o40":
            where = "before finish"
        elif first.route == "ring":
            where = "on the outer ring"
        elif others:
            where = "in the centre" if self.square == "i25" else "after the centre"
        else:
            where = f"on the shortcut from {first.route}"
        way = "round the ring" if self.route == "ring" else f"by the shortcut from {self.route}"
        return f"{self.square}, the {BOARD[self.square].points} {where}" + (
            f" when reached {way}," if self.route else ","
        )


_COPIES = [
    Site(*place) for name in _SQUARES if len(places_of(name)) > 1 for place in places_of(name)
]
SITES = [*map(Site, _SQUARES), *_COPIES]
_INNER_SITES = [site for site in SITES if site.square not in ("start", "finish")]


def points_variant(site: Site, points: int) -> Variant:
    return worth(dict.fromkeys(site.places, points))


def points_slip(site: Site, points: int) -> Slip:
    edit = Edit(site.square, "points", points, BOARD[site.square].points, site.route)
    return Slip(edit, f"{site} were worth {points}", (site.square,), points_variant(site, points))


@functools.cache
def landing_slips(roll: int) -> list[Slip]:
    """One wrong cell in this roll's column of a table of landings.

    Of two that no game tells apart, the one nearer to the right square comes first.
    """
    slips = []
    for site in SITES:
        if site.square == "finish":
            continue
        right = BOARD.landing(site.square, roll)
        move = f"a {roll} from {site}"
        for target in *_others_by_distance(right), None:
            edit = Edit(site.square, f"roll {roll}", target, right, site.route)
            if target:
                variant = landing(roll, {place: _copy_of(target, place) for place in site.places})
                behaviour = f"{move} led to {target} instead of {right}"
                slips.append(Slip(edit, behaviour, (site.square, target), variant))
            else:
                variant = landing(roll, dict.fromkeys(site.places))
                slips.append(Slip(edit, f"{move} were not allowed", (site.square,), variant))
    return slips


@functools.cache
def _others_by_distance(square: str) -> list[str]:
    index = _SQUARES.index(square)
    return sorted(_SQUARES, key=lambda other: abs(_SQUARES.index(other) - index))[1:]


@functools.cache
def other_slips() -> list[Slip]:
    """All but those of points and landings.

    Of two that no game tells apart, the earlier is the likelier.
    """
    return [
        *_piece_slips(),
        *_arrow_slips(),
        *_finish_slips(),
        *_sharing_slips(),
        *_merging_slips(),
        *_one_way_slips(),
    ]


def _piece_slips() -> Iterator[Slip]:
    for count in 1, 2, 3, 5:
        behaviour = (
            "there were 5 pieces or more"
            if count == 5
            else f"the game had only {counted(count, 'piece')}"
        )
        yield Slip(Edit(None, "pieces", count, 4), behaviour, (), pieces(count))


def _arrow_slips() -> Iterator[Slip]:
    for site in SITES:
        if site.square == "finish":
            continue
        square, named = BOARD[site.square], str(site)
        for field, colour, right in (
            ("next", "red", square.next),
            ("shortcut", "blue", square.shortcut),
        ):
            for target in None, *_SQUARES:
                # A blue arrow beside the red one changes nothing, so it is the same as none.
                if target == right or (field, target) == ("shortcut", square.next):
                    continue
                arrows = {
                    place: _copy_of(target, place) if target else None for place in site.places
                }
                variant = (
                    blue(arrows)
                    if field == "shortcut"
                    else red({at: to or NOWHERE for at, to in arrows.items()})
                )
                if target is None:
                    behaviour = f"{named} had no {colour} arrow to {right}"
                elif right is None:
                    behaviour = f"{named} had a blue arrow to {target}"
                else:
                    behaviour = f"the {colour} arrow of {named} led to {target} instead of {right}"
                squares = (site.square, target) if target else (site.square,)
                yield Slip(
                    Edit(site.square, field, target, right, site.route), behaviour, squares, variant
                )


def _finish_slips() -> Iterator[Slip]:
    """A table needs an entry that keeps a piece on finish while it has steps left."""
    for target in _SQUARES[:-1]:
        behaviour = f"a move did not stop at finish, but went on to {target}"
        variant = red({FINISH: _copy_of(target, FINISH)})
        yield Slip(Edit("finish", "next", target, None), behaviour, ("finish", target), variant)


def _copy_of(square: str, origin: Place) -> Place:
    """An arrow keeps to its route if the route has that square."""
    return (
        Place(square, origin.route)
        if Place(square, origin.route) in ARROWS
        else places_of(square)[0]
    )


def _both_ways(places: Sequence[Place], others: Sequence[Place]) -> list[Pair]:
    return [*product(places, others), *product(others, places)]


def _blocks_slip(site: Site, other: Site, behaviour: str, variant: Variant) -> Slip:
    """Different squares wrongly block each other, and the same square wrongly fails to."""
    yours, right = (None, site.square) if site.square == other.square else (other.square, None)
    edit = Edit(site.square, "blocks", yours, right, site.route)
    return Slip(edit, behaviour, (site.square, other.square), variant)


def _sharing_slips() -> Iterator[Slip]:
    for site in _INNER_SITES:
        copies = places_of(site.square)
        variant = (
            blocking(False, product(site.places, site.places))
            if site.route
            else unmarked(site.square)
        )
        yield _blocks_slip(site, site, f"{site} could hold several pieces", variant)
        if site.route:
            apart = _both_ways(site.places, [copy for copy in copies if copy.route != site.route])
            behaviour = f"{site} were not the {site.square} of the other routes"
            yield _blocks_slip(site, site, behaviour, blocking(False, apart))
            behaviour = f"{site} were neither marked as taken nor tested"
            yield _blocks_slip(
                site, site, behaviour, blocking(False, _both_ways(site.places, copies))
            )
        elif len(copies) > 1:
            yield _blocks_slip(
                site, site, f"{site} existed once for each route", split(site.square)
            )


def _merging_slips() -> Iterator[Slip]:
    for site, other in combinations(_INNER_SITES, 2):
        is_blocking = site.square != other.square
        if is_blocking or (site.route and other.route):
            behaviour = (
                f"{site} and {other} {'blocked' if is_blocking else 'did not block'} each other"
            )
            yield _blocks_slip(
                site, other, behaviour, blocking(is_blocking, _both_ways(site.places, other.places))
            )


def _one_way_slips() -> Iterator[Slip]:
    """Programs list the special cases of equal points one by one, and forget a direction."""
    for site, other in permutations(_INNER_SITES, 2):
        is_blocking = site.square != other.square
        if BOARD[site.square].points == BOARD[other.square].points and (
            is_blocking or (site.route and other.route)
        ):
            behaviour = f"{site} were {'' if is_blocking else 'not '}blocked by a piece on {other}"
            behaviour = behaviour.removesuffix(",")
            yield _blocks_slip(
                site, other, behaviour, blocking(is_blocking, product(site.places, other.places))
            )
