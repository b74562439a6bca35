"""Board edits: every way to get one entry of the board wrong, on all routes or on one."""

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
    shareable,
    split,
    worth,
)

# Any higher number of pieces gives the same answers.
_MAX_PIECES = 5


class BoardEdit(NamedTuple):
    """One wrong entry in a program's board, with its description and its effect on the rules."""

    # As `Report.edits` lists it.
    entry: Edit
    # Completes "Your program behaves as if ...".
    behaviour: str
    # The squares that a picture marks.
    squares: tuple[str, ...]
    variant: Variant

    @property
    def changes_points(self) -> bool:
        return self.entry.field == "points"

    @property
    def site(self) -> "EditSite":
        """Where the entry is. An edit to the number of pieces has no site."""
        assert self.entry.square is not None
        return EditSite(self.entry.square, self.entry.route)

    @property
    def is_far_fetched(self) -> bool:
        """Whether the edit is less likely than a wrong value in a table that every program has.

        Such an edit needs more games to confirm it.
        """
        if self.changes_points:
            return False
        entry = self.entry
        is_on_one_route = entry.route is not None
        # This is also true of every edit to blocking.
        adds_or_removes = entry.right is None or entry.yours is None
        leads_back = entry.yours in ("start", entry.square)
        return is_on_one_route or adds_or_removes or leads_back


class EditSite(NamedTuple):
    """A square in a program's tables: on all routes if `route` is None, or else on that one."""

    square: str
    route: str | None = None

    @property
    def places(self) -> Sequence[BoardPlace]:
        if self.route is None:
            return places_of(self.square)
        return [BoardPlace(self.square, self.route)]

    def __str__(self) -> str:
        """The name and a description between commas, such as "i25, the 25 in the centre,"."""
        if self.square not in INNER_SQUARES:
            return self.square
        name = f"{self.square}, the {BOARD[self.square].points} {_location(self.square)}"
        if self.route is None:
            return f"{name},"
        if self.route == "ring":
            return f"{name} when reached round the ring,"
        return f"{name} when reached by the shortcut from {self.route},"


def _location(square: str) -> str:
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


def _all_sites() -> list[EditSite]:
    sites = [EditSite(square) for square in SQUARES]
    for square in SQUARES:
        copies = places_of(square)
        if len(copies) > 1:
            sites += [EditSite(square, copy.route) for copy in copies]
    return sites


SITES = _all_sites()
_SOURCE_SITES = [site for site in SITES if site.square != "finish"]
_INNER_SITES = [site for site in SITES if site.square in INNER_SQUARES]


def points_variant(site: EditSite, points: int) -> Variant:
    return worth(dict.fromkeys(site.places, points))


def points_edit(site: EditSite, points: int) -> BoardEdit:
    entry = Edit(site.square, "points", points, BOARD[site.square].points, site.route)
    behaviour = f"{site} were worth {points}"
    return BoardEdit(entry, behaviour, (site.square,), points_variant(site, points))


@functools.cache
def landing_edits(roll: int) -> list[BoardEdit]:
    """Every edit that changes where `roll` lands from one site.

    A report names the first of two equivalent edits, so targets nearer to the right one come first.
    """
    edits: list[BoardEdit] = []
    for site in _SOURCE_SITES:
        edits += _landing_edits_at(site, roll)
    return edits


def _landing_edits_at(site: EditSite, roll: int) -> Iterator[BoardEdit]:
    right = BOARD.landing(site.square, roll)
    move = f"a {roll} from {site}"
    for target in [*_others_by_distance(right), None]:
        if target is None:
            behaviour = f"{move} were not allowed"
        else:
            behaviour = f"{move} led to {target} instead of {right}"
        entry = Edit(site.square, f"roll {roll}", target, right, site.route)
        variant = landing(roll, _redirected(site, target))
        yield BoardEdit(entry, behaviour, _marked_squares(site, target), variant)


@functools.cache
def _others_by_distance(square: str) -> list[str]:
    """The other squares, sorted by their distance from `square` in `SQUARES`."""
    index = SQUARES.index(square)
    others = [other for other in SQUARES if other != square]
    return sorted(others, key=lambda other: abs(SQUARES.index(other) - index))


def _redirected(site: EditSite, target: str | None) -> dict[BoardPlace, BoardPlace | None]:
    """Map each place of `site` to its copy of `target`, or to None."""
    if target is None:
        return dict.fromkeys(site.places)
    return {place: _copy_of(target, place) for place in site.places}


def _copy_of(square: str, origin: BoardPlace) -> BoardPlace:
    """The place of `square` on the route of `origin`, or else its first place."""
    on_same_route = BoardPlace(square, origin.route)
    if on_same_route in ARROWS:
        return on_same_route
    return places_of(square)[0]


def _marked_squares(site: EditSite, target: str | None) -> tuple[str, ...]:
    if target is None:
        return (site.square,)
    return (site.square, target)


@functools.cache
def other_edits() -> list[BoardEdit]:
    """Every edit other than those to points and landings.

    A report names the first of two equivalent edits, so the likelier ones come first.
    """
    edits = list(_piece_edits())
    for site in _SOURCE_SITES:
        edits += _red_arrow_edits(site)
        edits += _blue_arrow_edits(site)
    edits += _finish_edits()
    for site in _INNER_SITES:
        edits += _sharing_edits(site)
    edits += _two_way_edits()
    edits += _one_way_edits()
    return edits


def _piece_edits() -> Iterator[BoardEdit]:
    for count in range(1, REAL_PIECES):
        yield _piece_edit(count, f"the game had only {counted(count, 'piece')}")
    yield _piece_edit(_MAX_PIECES, f"there were {_MAX_PIECES} pieces or more")


def _piece_edit(count: int, behaviour: str) -> BoardEdit:
    return BoardEdit(Edit(None, "pieces", count, REAL_PIECES), behaviour, (), pieces(count))


def _red_arrow_edits(site: EditSite) -> Iterator[BoardEdit]:
    right = BOARD[site.square].next
    source = str(site)
    for target in [None, *SQUARES]:
        if target == right:
            continue
        entry = Edit(site.square, "next", target, right, site.route)
        behaviour = _arrow_behaviour("red", source, target, right)
        yield BoardEdit(
            entry, behaviour, _marked_squares(site, target), red(_redirected(site, target))
        )


def _blue_arrow_edits(site: EditSite) -> Iterator[BoardEdit]:
    square = BOARD[site.square]
    right = square.shortcut
    source = str(site)
    for target in [None, *SQUARES]:
        # A blue arrow beside the red one changes nothing, so it is the same as none.
        if target in (right, square.next):
            continue
        entry = Edit(site.square, "shortcut", target, right, site.route)
        behaviour = _arrow_behaviour("blue", source, target, right)
        yield BoardEdit(
            entry, behaviour, _marked_squares(site, target), blue(_redirected(site, target))
        )


def _arrow_behaviour(colour: str, source: str, target: str | None, right: str | None) -> str:
    if target is None:
        return f"{source} had no {colour} arrow to {right}"
    if right is None:
        return f"{source} had a {colour} arrow to {target}"
    return f"the {colour} arrow of {source} led to {target} instead of {right}"


def _finish_edits() -> Iterator[BoardEdit]:
    """The edits to finish's own entry, which should keep a piece there while it has steps left."""
    for target in ["start", *INNER_SQUARES]:
        behaviour = f"a move did not stop at finish, but went on to {target}"
        variant = red({FINISH: _copy_of(target, FINISH)})
        yield BoardEdit(
            Edit("finish", "next", target, None), behaviour, ("finish", target), variant
        )


def _sharing_edits(site: EditSite) -> Iterator[BoardEdit]:
    """The edits that let `site` hold two pieces."""
    copies = places_of(site.square)
    if site.route is None:
        yield _unblocked(site, f"{site} could hold several pieces", shareable(site.square))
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


def _two_way_edits() -> Iterator[BoardEdit]:
    """The edits to the blocking between two sites, in both directions."""
    for site, other in combinations(_INNER_SITES, 2):
        between = _both_ways(site.places, other.places)
        if site.square != other.square:
            behaviour = f"{site} and {other} blocked each other"
            yield _blocked(site, other, behaviour, blocking(between))
        elif site.route and other.route:
            behaviour = f"{site} and {other} did not block each other"
            yield _unblocked(site, behaviour, not_blocking(between))


def _one_way_edits() -> Iterator[BoardEdit]:
    """The edits to the blocking between two sites of equal points, in one direction only.

    Programs often list these special cases one by one, and forget a direction.
    """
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


def _blocked(site: EditSite, blocker: EditSite, behaviour: str, variant: Variant) -> BoardEdit:
    """The edit by which a piece on `blocker`, another square, blocks `site`."""
    entry = Edit(site.square, "blocks", yours=blocker.square, right=None, route=site.route)
    return BoardEdit(entry, behaviour, (site.square, blocker.square), variant)


def _unblocked(site: EditSite, behaviour: str, variant: Variant) -> BoardEdit:
    """The edit by which a piece on the same square fails to block `site`."""
    entry = Edit(site.square, "blocks", yours=None, right=site.square, route=site.route)
    return BoardEdit(entry, behaviour, (site.square, site.square), variant)
