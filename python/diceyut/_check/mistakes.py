"""The catalogue of mistakes that real solutions make."""

import functools
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from .._native import Altered, Habit
from .places import (
    FINISH,
    INNER_PLACES,
    INNER_SQUARES,
    BoardPlace,
    have_equal_points,
    pairs,
    places_of,
)
from .variants import (
    REAL,
    Variant,
    blocking,
    blue,
    habits,
    merged,
    not_blocking,
    shareable,
    split,
    trap,
)


class Mistake(NamedTuple):
    id: str
    # Completes "Your program behaves as if ...".
    behaviour: str
    advice: str
    variant: Variant
    # Whether it rejects a move because of where the piece starts, rather than where it lands.
    freezes_pieces: bool = False


def _are_different_with_equal_points(place: BoardPlace, other: BoardPlace) -> bool:
    return place.square != other.square and have_equal_points(place.square, other.square)


def _is_ring_and_shortcut(place: BoardPlace, other: BoardPlace) -> bool:
    return (place.route == "ring") != (other.route == "ring")


_COMPARE_SQUARES = "Compare the squares themselves, not (route, steps)"
_JUNCTIONS = {"o10", "o20", "o30", "o40", "i25", "i30", "i35"}

CATALOGUE = (
    Mistake(
        "finished-piece-moves",
        "a piece on finish could be chosen, using up the roll",
        "Look where you choose a piece: one on finish must be rejected, and the whole order"
        " with it.",
        habits(Habit.FINISHED_PIECE_MOVES),
    ),
    Mistake(
        "blocked-piece-passes",
        "a blocked piece could be chosen: it stays, scores nothing, and the roll is gone",
        "Look at what follows a blocked move: abandon that line instead of going on to the next"
        " roll.",
        habits(Habit.BLOCKED_PIECE_PASSES),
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
        blocking(pairs(_are_different_with_equal_points)),
    ),
    Mistake(
        "mover-blocks-itself",
        "a piece were in its own way, as when a 5 takes it from one 30 to the other",
        "Look at the order of your steps: the piece leaves its square before you test where it"
        " lands.",
        habits(Habit.MOVER_BLOCKS_ITSELF),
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
        "Look at your special cases for shared squares: the 30 between 25 and 35 is one square for"
        " all shortcuts.",
        split("i30"),
    ),
    Mistake(
        "stuck-on-forty",
        "a piece on o40 never moved again and still blocked it",
        "Look at your test for having finished: o40 is an ordinary square, and finish is one step"
        " further.",
        trap("o40"),
        freezes_pieces=True,
    ),
    Mistake(
        "only-junctions-block",
        "only o10, o20, o30, o40, i25, i30 and i35 were ever marked as taken",
        "Look at where you mark a square as taken: every square holds one piece, not only those"
        " where routes meet.",
        shareable(*(square for square in INNER_SQUARES if square not in _JUNCTIONS)),
    ),
    Mistake(
        "exact-finish-refused",
        "a move that ends exactly on finish were not allowed",
        "Look at your test for having finished, such as > for >=: a piece finishes whether it ends"
        " on finish or would pass it.",
        habits(Habit.EXACT_FINISH_REFUSED),
    ),
    Mistake(
        "finish-not-recorded",
        "a piece that passes finish freed its square, but stayed there and could move again",
        "Look at the branch for finishing: it must also store the piece's new position, or mark the"
        " piece as done.",
        habits(Habit.FINISH_NOT_RECORDED),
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
        not_blocking(pairs(_is_ring_and_shortcut, places_of("o40"))),
    ),
    Mistake(
        "no-blocking",
        "pieces never blocked each other",
        "Look for a missing test: a move may not end on a square that holds a piece, finish"
        " excepted.",
        not_blocking(product(INNER_PLACES, INNER_PLACES)),
    ),
    Mistake(
        "pieces-in-order",
        "a piece could never move again once a later one had moved",
        "Look at your loop over the pieces: on every turn it must begin at the first, not at the"
        " last one moved.",
        habits(Habit.PIECES_IN_ORDER, Habit.NEEDS_FULL_GAME),
        freezes_pieces=True,
    ),
    Mistake(
        "inner-thirty-is-blue",
        "a move that begins on i30 turned to i28",
        "Look for a turn decided by points: only the 30 on the ring has a blue arrow.",
        blue(dict.fromkeys(places_of("i30"), BoardPlace("i28", "o30"))),
    ),
    Mistake(
        "finish-holds-one",
        "finish blocked like any other square",
        "Look at your test of occupancy: any number of pieces may end on finish.",
        blocking([(FINISH, FINISH)]) | habits(Habit.NEEDS_FULL_GAME),
    ),
    Mistake(
        "last-roll-unscored",
        "the tenth roll scored nothing",
        "Look for an off-by-one where the search ends: record the score after the tenth move.",
        habits(Habit.LAST_ROLL_UNSCORED),
    ),
)

_BY_ID = {mistake.id: mistake for mistake in CATALOGUE}

# The catalogue, plus a second form of two of its mistakes.
MISTAKE_FORMS = (
    *CATALOGUE,
    # Pieces that go in order can run out of moves. Most programs drop such a line; some count it.
    _BY_ID["pieces-in-order"]._replace(variant=habits(Habit.PIECES_IN_ORDER)),
    # If finish is an entry of the table, only a move beyond it takes the faulty branch.
    _BY_ID["finish-not-recorded"]._replace(
        variant=habits(Habit.FINISH_NOT_RECORDED, Habit.EXACT_FINISH_RECORDED)
    ),
)


def explanations() -> Iterator[tuple[Mistake, ...]]:
    """Each mistake, then each pair that change different rules."""
    for mistake in MISTAKE_FORMS:
        yield (mistake,)
    for first, second in combinations(MISTAKE_FORMS, 2):
        if not first.variant.clashes_with(second.variant):
            yield first, second


@functools.cache
def rules_with(*mistakes: Mistake) -> Altered:
    rules = REAL
    for mistake in mistakes:
        rules = mistake.variant.rules(rules)
    return rules
