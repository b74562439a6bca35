"""Small changes to the classic rules, and whether a list of games tells them apart."""

from itertools import combinations, permutations

import numpy as np

from diceyut._check.mistakes import explanations
from diceyut._check.variants import ARROWS, BOARD, FINISH, INNER_PLACES, PLACES, Variant, merged, pairs, places_of

SHAPE = (5,) * 10
SQUARES = [square.name for square in BOARD.squares]


def mutations():
    """(name, variant) for each. A change of points by more than one shows wherever a change by one does."""
    yield "three pieces", Variant(habits={"pieces": 3})
    yield "blue arrows for passers-by", Variant(red={place: blue for place, (_, blue) in ARROWS.items() if blue})
    yield "no blue arrows", Variant(blue=dict.fromkeys(PLACES))
    for habits in {}, {"needs_full_game": True}, {"blocked_piece_passes": True}:
        yield f"finish out of bounds {habits}", Variant({(FINISH, place): True for place in PLACES}, habits=habits)
        for name in SQUARES[1:-1]:
            yield f"stuck on {name} {habits}", Variant(traps=dict.fromkeys(places_of(name), True), habits=habits)
    # A program has one entry for a square, or one for each route.
    for places in dict.fromkeys([*(tuple(places_of(name)) for name in SQUARES), *((place,) for place in PLACES)]):
        for change in -1, 1:
            points = BOARD[places[0].square].points + change
            yield f"{places} worth {points}", Variant(points=dict.fromkeys(places, points))
        if places != (FINISH,):
            yield f"{places} without a blue arrow", Variant(blue=dict.fromkeys(places))
            for target in SQUARES:
                arrows = {place: _nearest_copy(target, place) for place in places}
                yield f"{places} red to {target}", Variant(red=arrows)
                yield f"{places} blue to {target}", Variant(blue=arrows)
    for first, second in combinations(SQUARES[1:-1], 2):
        yield f"{first} and {second} merged", merged(first, second)

    equal_points = pairs(lambda place, other: BOARD[place.square].points == BOARD[other.square].points)
    for place, other in equal_points:
        wrongly = place.square != other.square
        yield f"{other} blocks {place}: {wrongly}", Variant({(place, other): wrongly})
        if place < other:
            yield f"{place} and {other} block: {wrongly}", Variant({(place, other): wrongly, (other, place): wrongly})
    for routes in combinations(sorted({place.route for place in INNER_PLACES}), 2):
        between = [
            (place, other) for place, other in equal_points if (place.route, other.route) in permutations(routes)
        ]
        for blocks in True, False:
            yield f"equal points on {routes} block: {blocks}", Variant(dict.fromkeys(between, blocks))


def _nearest_copy(square, origin):
    copies = places_of(square)
    return next((copy for copy in copies if copy.route == origin.route), copies[0])


def named():
    """The real rules, and all that a diagnosis can name."""
    yield "the real rules", Variant()
    for mistakes, variant in explanations():
        yield " + ".join(mistake.id for mistake in mistakes), variant


def is_a_change(variant):
    """False for a mutation that only restates the real arrows."""
    same_red = all(ARROWS[place][0] == target for place, target in variant.red.items())
    same_blue = all(ARROWS[place][1] == target for place, target in variant.blue.items())
    return not (variant.red or variant.blue) or not (same_red and same_blue)


def all_answers(rules):
    answers = np.empty(np.prod(SHAPE), np.int32)
    rules.all_answers(len(SHAPE), answers)
    return answers


def lookalikes(variants, references, games):
    """(name, rules, reference's name, reference's rules) wherever the two agree on all of `games`."""
    by_answers = [(name, rules, [rules.answer(dice) for dice in games]) for name, rules in references]
    for name, rules in variants:
        alike = [reference for reference in by_answers if reference[0] != name]
        for index, dice in enumerate(games):
            answer = rules.answer(dice)
            alike = [reference for reference in alike if reference[2][index] == answer]
            if not alike:
                break
        yield from ((name, rules, other_name, other_rules) for other_name, other_rules, _ in alike)


def compiled(variants):
    return [(name, variant.rules()) for name, variant in variants if is_a_change(variant)]
