"""Simple players, and the luck and loss of a played game, in exact fractions."""

from fractions import Fraction
from itertools import product
from math import prod


def line(rules, squares, dice, player, turns, weights):
    """(score, order). `squares` has the names in the board's order."""
    if player == "best":
        return rules.solve(dice)
    standing, score, order = rules.start, 0, ""
    for turn, roll in enumerate(dice):
        points = {letter: points for letter, points, _ in rules.moves(standing, roll)}
        if not points:
            break
        values = (
            points if player == "greedy" else rules.prospects(standing, roll, turns - turn, weights)
        )
        piece = min(
            (-value, squares.index(standing[ord(letter) - 65]), letter)
            for letter, value in values.items()
        )[2]
        standing, score, order = (
            rules.after(standing, roll, piece),
            score + points[piece],
            order + piece,
        )
    return score, order


def distribution(rules, squares, player, turns, weights):
    chances = {}
    for dice in product(range(1, len(weights) + 1), repeat=turns):
        if chance := Fraction(prod(weights[roll - 1] for roll in dice), sum(weights) ** turns):
            score, _ = line(rules, squares, dice, player, turns, weights)
            chances[score] = chances.get(score, 0) + chance
    return dict(sorted(chances.items()))


def review(rules, dice, order, turns, weights):
    """The score in prospect at the start, and (luck, loss, better) for each move.

    No `weights` means foresight.
    """

    def prospect(standing, turn):
        standing = tuple(sorted(standing))
        return (
            rules.expected(standing, turns - turn, weights)
            if weights
            else rules.best(standing, dice[turn:])
        )

    standing, verdicts = rules.start, []
    for turn, piece in enumerate(order):
        values = {
            letter: points + prospect(moved, turn + 1)
            for letter, points, moved in rules.moves(standing, dice[turn])
        }
        top = max(values, key=values.get)
        loss = values[top] - values[piece]
        verdicts.append((values[top] - prospect(standing, turn), loss, top if loss else None))
        standing = rules.after(standing, dice[turn], piece)
    return prospect(rules.start, 0), verdicts
