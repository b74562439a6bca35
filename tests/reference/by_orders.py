"""A solver for the classic game that tries every order of the pieces."""

from itertools import pairwise, product

CHAINS = [
    ["start", *(f"o{points}" for points in range(2, 41, 2)), "finish"],
    ["i13", "i16", "i19", "i25", "i30", "i35", "o40"],
    ["i22", "i24", "i25"],
    ["i28", "i27", "i26", "i25"],
]
RED = dict(arrow for chain in CHAINS for arrow in pairwise(chain))
BLUE = {"o10": "i13", "o20": "i22", "o30": "i28"}


def points(square):
    return 0 if square in ("start", "finish") else int(square[1:])


def landing(square, roll):
    """The square that `roll` leads to. Only a move's first step can follow a blue arrow."""
    square = BLUE.get(square) or RED[square]
    for _ in range(roll - 1):
        square = RED.get(square, "finish")
    return square


def play(dice, order):
    """The score of an order, or None if it is illegal."""
    position = dict.fromkeys("ABCD", "start")
    score = 0
    for roll, piece in zip(dice, order, strict=True):
        if position[piece] == "finish":
            return None
        target = landing(position[piece], roll)
        if target != "finish" and target in position.values():
            return None
        position[piece] = target
        score += points(target)
    return score


def solve(dice):
    """The best line as (score, order). A tie goes to the alphabetically first order.

    Every roll must be playable, which holds for up to 12 rolls.
    """
    best_score = None
    best_order = None
    for order in product("ABCD", repeat=len(dice)):
        score = play(dice, order)
        if score is None:
            continue
        if best_score is None or score > best_score:
            best_score = score
            best_order = "".join(order)
    return best_score, best_order
