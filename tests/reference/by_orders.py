"""Enumeration of orders, on 33 named nodes."""

from itertools import pairwise, product

CHAINS = [
    ["start", *(f"o{points}" for points in range(2, 41, 2)), "finish"],
    ["i13", "i16", "i19", "i25", "i30", "i35", "o40"],
    ["i22", "i24", "i25"],
    ["i28", "i27", "i26", "i25"],
]
RED = dict(arrow for chain in CHAINS for arrow in pairwise(chain))
BLUE = {"o10": "i13", "o20": "i22", "o30": "i28"}


def points(node):
    return 0 if node in ("start", "finish") else int(node[1:])


def landing(node, roll):
    node = BLUE.get(node) or RED[node]
    for _ in range(roll - 1):
        node = RED.get(node, "finish")
    return node


def play(dice, order):
    """The score of an order, or None if it is illegal."""
    nodes, score = dict.fromkeys("ABCD", "start"), 0
    for roll, piece in zip(dice, order, strict=True):
        if nodes[piece] == "finish":
            return None
        target = landing(nodes[piece], roll)
        if target != "finish" and target in nodes.values():
            return None
        nodes[piece] = target
        score += points(target)
    return score


def solve(dice):
    """(score, order), for up to 12 rolls: no fewer finish all four pieces."""
    best = (-1, "")
    for order in product("ABCD", repeat=len(dice)):
        score = play(dice, order)
        if score is not None and score > best[0]:
            best = (score, "".join(order))
    return best
