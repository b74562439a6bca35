"""The catalogue of mistakes that real solutions make."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .variants import BOARD, FINISH, Place, Variant, merged, pairs, places_of, split


class Mistake(NamedTuple):
    id: str
    # Completes "Your program behaves as if ...".
    behaviour: str
    advice: str
    variant: Variant


def _are_twins(place: Place, other: Place) -> bool:
    return place.square != other.square and BOARD[place.square].points == BOARD[other.square].points


def _is_ring_and_shortcut(place: Place, other: Place) -> bool:
    return (place.route == "ring") != (other.route == "ring")


_COMPARE_SQUARES = "Compare the squares themselves, not (route, steps)"

CATALOGUE = (
    Mistake(
        "finished-piece-moves",
        "a piece on finish could be chosen, using up the roll",
        "Look where you choose a piece: one on finish must be rejected, and the whole order with it.",
        Variant(habits={"finished_piece_moves": True}),
    ),
    Mistake(
        "blocked-piece-passes",
        "a blocked piece could be chosen: it stays, scores nothing, and the roll is gone",
        "Look at what follows a blocked move: abandon that line instead of going on to the next roll.",
        Variant(habits={"blocked_piece_passes": True}),
    ),
    Mistake(
        "two-thirties-merged",
        "the 30 on the ring (o30) and the 30 after the centre (i30) blocked each other",
        "Look for a test of occupancy that compares points: two different squares are worth 30.",
        merged("o30", "i30"),
    ),
    Mistake(
        "equal-points-merged",
        "any two squares with the same points blocked each other",
        "Look for squares identified by their points: 16, 22, 24, 26, 28 and 30 each stand twice.",
        Variant(dict.fromkeys(pairs(_are_twins), True)),
    ),
    Mistake(
        "centre-not-shared",
        "each shortcut had its own i25, i30 and i35",
        f"{_COMPARE_SQUARES}: all three shortcuts share 25, 30 and 35.",
        split("i25", "i30", "i35"),
    ),
    Mistake(
        "inner-thirty-not-shared",
        "each shortcut had its own i30",
        "Look at your special cases for shared squares: the 30 between 25 and 35 is one square for all shortcuts.",
        split("i30"),
    ),
    Mistake(
        "stuck-on-forty",
        "a piece on o40 never moved again and still blocked it",
        "Look at your test for having finished: o40 is an ordinary square, and finish is one step further.",
        Variant(traps=dict.fromkeys(places_of("o40"), True)),
    ),
    Mistake(
        "tail-not-shared",
        "each route had its own i25, i30, i35 and o40",
        f"{_COMPARE_SQUARES}: the routes join at 25 and again at 40.",
        split("i25", "i30", "i35", "o40"),
    ),
    Mistake(
        "forty-not-shared",
        "the o40 after o38 were not the one after i35",
        "Look at the ends of your routes: the ring and the shortcuts must reach the same 40.",
        Variant(dict.fromkeys(pairs(_is_ring_and_shortcut, places_of("o40")), False)),
    ),
    Mistake(
        "no-blocking",
        "pieces never blocked each other",
        "Look for a missing test: a move may not end on a square that holds a piece, finish excepted.",
        Variant(dict.fromkeys(pairs(lambda place, other: True), False)),
    ),
    Mistake(
        "inner-thirty-is-blue",
        "a move that begins on i30 turned to i28",
        "Look for a turn decided by points: only the 30 on the ring has a blue arrow.",
        Variant(blue=dict.fromkeys(places_of("i30"), Place("i28", "o30"))),
    ),
    Mistake(
        "finish-holds-one",
        "finish blocked like any other square",
        "Look at your test of occupancy: any number of pieces may end on finish.",
        Variant({(FINISH, FINISH): True}, habits={"needs_full_game": True}),
    ),
    Mistake(
        "last-roll-unscored",
        "the tenth roll scored nothing",
        "Look for an off-by-one where the search ends: record the score after the tenth move.",
        Variant(habits={"unscored_from": 9}),
    ),
)


def explanations() -> Iterator[tuple[tuple[Mistake, ...], Variant]]:
    """Each mistake, then each pair that change different rules."""
    for mistake in CATALOGUE:
        yield (mistake,), mistake.variant
    for first, second in combinations(CATALOGUE, 2):
        if not first.variant.clashes_with(second.variant):
            yield (first, second), first.variant | second.variant
