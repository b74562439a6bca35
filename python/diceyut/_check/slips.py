"""Every way to get one entry of the board wrong, on all routes or on one."""

import functools
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from .._show.text import counted
from .places import (
    ARROWS,
    BOARD,
    FINISH,
    INNER_SQUARES,
    SQUARES,
    BoardPlace,
    PlacePair,
    have_equal_points,
    places_of,
)
from .report.data import Edit
from .variants import (
    REAL_PIECES,
    Variant,
    blocking,
    blue,
    landing,
    not_blocking,
    pieces,
    red,
    split,
    unmarked,
    worth,
)

# More pieces than this give the same answers.
_MOST_PIECES = 5


class Slip(NamedTuple):
    edit: Edit
    # Completes "Your program behaves as if ...".
    behaviour: str
    # The squares that a picture marks.
    squares: tuple[str, ...]
    variant: Variant

    @property
    def is_of_points(self) -> bool:
        return self.edit.field == "points"

    @property
    def site(self) -> "SlipSite":
        """Not for a slip in the number of pieces, which has none."""
        assert self.edit.square is not None
        return SlipSite(self.edit.square, self.edit.route)

    @property
    def is_far_fetched(self) -> bool:
        """Whether it is more than a wrong entry in a table that every program has."""
        if self.is_of_points:
            return False
        edit = self.edit
        is_on_one_route = edit.route is not None
        # This holds for every slip in blocking too.
        adds_or_removes = edit.right is None or edit.yours is None
        leads_back = edit.yours in ("start", edit.square)
        return is_on_one_route or adds_or_removes or leads_back


class SlipSite(NamedTuple):
    """A square as a program's table holds it: once for all routes, or the copy of one route."""

    square: str
    route: str | None = None

    @property
    def places(self) -> Sequence[BoardPlace]:
        if self.route is None:
            return places_of(self.square)
        return [BoardPlace(self.square, self.route)]

    def __str__(self) -> str:
        """Its name and, between commas, what a student would call it."""
        if self.square not in INNER_SQUARES:
            return self.square
        name = f"{self.square}, the {BOARD[self.square].points} {_whereabouts(self.square)}"
        if self.route is None:
            return f"{name},"
        if self.route == "ring":
            return f"{name} when reached round the ring,"
        return f"{name} when reached by the shortcut from {self.route},"


def _whereabouts(square: str) -> str:
    if square == "o40":
        return "before finish"
    if square == "i25":
        return "in the centre"
    routes = [place.route for place in places_of(square)]
    if routes == ["ring"]:
        return "on the outer ring"
    if len(routes) > 1:
        return "after the centre"
    return f"on the shortcut from {routes[0]}"


def _all_sites() -> list[SlipSite]:
    sites = [SlipSite(square) for square in SQUARES]
    for square in SQUARES:
        copies = places_of(square)
        if len(copies) > 1:
            sites += [SlipSite(square, copy.route) for copy in copies]
    return sites


SITES = _all_sites()
_SOURCE_SITES = [site for site in SITES if site.square != "finish"]
_INNER_SITES = [site for site in SITES if site.square in INNER_SQUARES]


def points_variant(site: SlipSite, points: int) -> Variant:
    return worth(dict.fromkeys(site.places, points))


def points_slip(site: SlipSite, points: int) -> Slip:
    edit = Edit(site.square, "points", points, BOARD[site.square].points, site.route)
    return Slip(edit, f"{site} were worth {points}", (site.square,), points_variant(site, points))


@functools.cache
def landing_slips(roll: int) -> list[Slip]:
    """One wrong cell in this roll's column of a table of landings.

    Of two that no game tells apart, the one nearer to the right square comes first.
    """
    slips: list[Slip] = []
    for site in _SOURCE_SITES:
        slips += _landing_slips_at(site, roll)
    return slips


def _landing_slips_at(site: SlipSite, roll: int) -> Iterator[Slip]:
    right = BOARD.landing(site.square, roll)
    move = f"a {roll} from {site}"
    for target in [*_others_by_distance(right), None]:
        if target is None:
            behaviour = f"{move} were not allowed"
        else:
            behaviour = f"{move} led to {target} instead of {right}"
        edit = Edit(site.square, f"roll {roll}", target, right, site.route)
        variant = landing(roll, _redirected(site, target))
        yield Slip(edit, behaviour, _ends(site, target), variant)


@functools.cache
def _others_by_distance(square: str) -> list[str]:
    """By how far from `square` they are in the board's list."""
    index = SQUARES.index(square)
    others = [other for other in SQUARES if other != square]
    return sorted(others, key=lambda other: abs(SQUARES.index(other) - index))


def _redirected(site: SlipSite, target: str | None) -> dict[BoardPlace, BoardPlace | None]:
    """From each place of the site to its copy of `target`."""
    if target is None:
        return dict.fromkeys(site.places)
    return {place: _copy_of(target, place) for place in site.places}


def _copy_of(square: str, origin: BoardPlace) -> BoardPlace:
    """An arrow keeps to its route if the route has that square."""
    on_same_route = BoardPlace(square, origin.route)
    if on_same_route in ARROWS:
        return on_same_route
    return places_of(square)[0]


def _ends(site: SlipSite, target: str | None) -> tuple[str, ...]:
    if target is None:
        return (site.square,)
    return (site.square, target)


@functools.cache
def other_slips() -> list[Slip]:
    """All but those of points and landings.

    Of two that no game tells apart, the earlier is the likelier.
    """
    slips = list(_piece_slips())
    for site in _SOURCE_SITES:
        slips += _red_arrow_slips(site)
        slips += _blue_arrow_slips(site)
    slips += _finish_slips()
    for site in _INNER_SITES:
        slips += _sharing_slips(site)
    slips += _two_way_slips()
    slips += _one_way_slips()
    return slips


def _piece_slips() -> Iterator[Slip]:
    for count in range(1, REAL_PIECES):
        yield _piece_slip(count, f"the game had only {counted(count, 'piece')}")
    yield _piece_slip(_MOST_PIECES, f"there were {_MOST_PIECES} pieces or more")


def _piece_slip(count: int, behaviour: str) -> Slip:
    return Slip(Edit(None, "pieces", count, REAL_PIECES), behaviour, (), pieces(count))


def _red_arrow_slips(site: SlipSite) -> Iterator[Slip]:
    right = BOARD[site.square].next
    source = str(site)
    for target in [None, *SQUARES]:
        if target == right:
            continue
        edit = Edit(site.square, "next", target, right, site.route)
        behaviour = _arrow_behaviour("red", source, target, right)
        yield Slip(edit, behaviour, _ends(site, target), red(_redirected(site, target)))


def _blue_arrow_slips(site: SlipSite) -> Iterator[Slip]:
    square = BOARD[site.square]
    right = square.shortcut
    source = str(site)
    for target in [None, *SQUARES]:
        # A blue arrow beside the red one changes nothing, so it is the same as none.
        if target in (right, square.next):
            continue
        edit = Edit(site.square, "shortcut", target, right, site.route)
        behaviour = _arrow_behaviour("blue", source, target, right)
        yield Slip(edit, behaviour, _ends(site, target), blue(_redirected(site, target)))


def _arrow_behaviour(colour: str, source: str, target: str | None, right: str | None) -> str:
    if target is None:
        return f"{source} had no {colour} arrow to {right}"
    if right is None:
        return f"{source} had a {colour} arrow to {target}"
    return f"the {colour} arrow of {source} led to {target} instead of {right}"


def _finish_slips() -> Iterator[Slip]:
    """A table needs an entry that keeps a piece on finish while it has steps left."""
    for target in ["start", *INNER_SQUARES]:
        behaviour = f"a move did not stop at finish, but went on to {target}"
        variant = red({FINISH: _copy_of(target, FINISH)})
        yield Slip(Edit("finish", "next", target, None), behaviour, ("finish", target), variant)


def _sharing_slips(site: SlipSite) -> Iterator[Slip]:
    """The ways in which a square can come to hold two pieces."""
    copies = places_of(site.square)
    if site.route is None:
        yield _unblocked(site, f"{site} could hold several pieces", unmarked(site.square))
        if len(copies) > 1:
            yield _unblocked(site, f"{site} existed once for each route", split(site.square))
        return

    with_itself = product(site.places, site.places)
    yield _unblocked(site, f"{site} could hold several pieces", not_blocking(with_itself))

    other_copies = [copy for copy in copies if copy.route != site.route]
    behaviour = f"{site} were not the {site.square} of the other routes"
    yield _unblocked(site, behaviour, not_blocking(_both_ways(site.places, other_copies)))

    behaviour = f"{site} were neither marked as taken nor tested"
    yield _unblocked(site, behaviour, not_blocking(_both_ways(site.places, copies)))


def _two_way_slips() -> Iterator[Slip]:
    for site, other in combinations(_INNER_SITES, 2):
        between = _both_ways(site.places, other.places)
        if site.square != other.square:
            behaviour = f"{site} and {other} blocked each other"
            yield _blocked(site, other, behaviour, blocking(between))
        elif site.route and other.route:
            behaviour = f"{site} and {other} did not block each other"
            yield _unblocked(site, behaviour, not_blocking(between))


def _one_way_slips() -> Iterator[Slip]:
    """Programs list the special cases of equal points one by one, and forget a direction."""
    for site, other in permutations(_INNER_SITES, 2):
        if not have_equal_points(site.square, other.square):
            continue
        between = product(site.places, other.places)
        # This name ends the sentence, so it needs no closing comma.
        blocker = str(other).removesuffix(",")
        if site.square != other.square:
            behaviour = f"{site} were blocked by a piece on {blocker}"
            yield _blocked(site, other, behaviour, blocking(between))
        elif site.route and other.route:
            behaviour = f"{site} were not blocked by a piece on {blocker}"
            yield _unblocked(site, behaviour, not_blocking(between))


def _both_ways(places: Sequence[BoardPlace], others: Sequence[BoardPlace]) -> list[PlacePair]:
    return [*product(places, others), *product(others, places)]


def _blocked(site: SlipSite, blocker: SlipSite, behaviour: str, variant: Variant) -> Slip:
    """A piece on another square wrongly blocks the site."""
    edit = Edit(site.square, "blocks", yours=blocker.square, right=None, route=site.route)
    return Slip(edit, behaviour, (site.square, blocker.square), variant)


def _unblocked(site: SlipSite, behaviour: str, variant: Variant) -> Slip:
    """A piece on the site's own square wrongly fails to block it."""
    edit = Edit(site.square, "blocks", yours=None, right=site.square, route=site.route)
    return Slip(edit, behaviour, (site.square, site.square), variant)
