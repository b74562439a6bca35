"""A solver for any board, given as the dict that `Board` takes. It uses memoized recursion.

A position is a tuple with the square of piece A, of piece B and so on.
"""

import functools
from fractions import Fraction
from itertools import product
from math import prod
from string import ascii_uppercase
from typing import NamedTuple


class LegalMove(NamedTuple):
    piece: str
    source: str
    points: int
    # The position after the move.
    after: tuple[str, ...]


class Rules:
    def __init__(self, squares, pieces):
        self.squares = squares
        self.start = ("start",) * pieces
        self.best = functools.cache(self.best)
        self.expected = functools.cache(self.expected)

    def landing(self, source, roll):
        """The square that `roll` leads to. Only a move's first step can follow a shortcut."""
        square = self.squares[source].get("shortcut") or self.squares[source]["next"]
        for _ in range(roll - 1):
            square = self.squares[square].get("next", "finish")
        return square

    def moves(self, position, roll):
        """The legal moves, in alphabetical order of their pieces."""
        moves = []
        for index, source in enumerate(position):
            if source == "finish":
                continue
            target = self.landing(source, roll)
            if target != "finish" and target in position:
                continue
            points = self.squares[target].get("points", 0)
            after = (*position[:index], target, *position[index + 1 :])
            moves.append(LegalMove(ascii_uppercase[index], source, points, after))
        return moves

    def after(self, position, roll, piece):
        """The position after `piece` takes `roll`."""
        return next(move.after for move in self.moves(position, roll) if move.piece == piece)

    def best(self, position, dice):
        """The best gain. A game ends when the rolls or the legal moves run out."""
        return max(self.values(position, dice).values(), default=0)

    def values(self, position, dice):
        """A dict from each piece that can move to the best gain if it does."""
        if not dice:
            return {}
        values = {}
        for move in self.moves(position, dice[0]):
            values[move.piece] = move.points + self.best(unlettered(move.after), dice[1:])
        return values

    def solve(self, dice):
        """The best line as (score, order). A tie goes to the alphabetically first order."""
        dice = tuple(dice)
        position = self.start
        order = ""
        for turn, roll in enumerate(dice):
            values = self.values(position, dice[turn:])
            if not values:
                break
            piece = max(values, key=values.get)
            position = self.after(position, roll, piece)
            order += piece
        return self.best(self.start, dice), order

    def lines(self, position, dice):
        """Yields (gain, order) for every complete line, in alphabetical order."""
        moves = self.moves(position, dice[0]) if dice else []
        if not moves:
            yield 0, ""
        for move in moves:
            for gain, order in self.lines(move.after, dice[1:]):
                yield move.points + gain, move.piece + order

    def expected(self, position, turns, weights):
        """The expected gain of the best blind player, as a fraction."""
        if turns == 0:
            return Fraction(0)
        weighted_sum = 0
        for roll, weight in enumerate(weights, start=1):
            gains = self.expected_gains(position, roll, turns, weights)
            weighted_sum += weight * max(gains.values(), default=0)
        return Fraction(weighted_sum, sum(weights))

    def expected_gains(self, position, roll, turns, weights):
        """A dict from each piece that can move to the blind player's expected gain if it does."""
        gains = {}
        for move in self.moves(position, roll):
            later = self.expected(unlettered(move.after), turns - 1, weights)
            gains[move.piece] = move.points + later
        return gains

    def distribution(self, turns, weights):
        """A dict from each best score to its probability."""
        return chances_of_scores(lambda dice: self.best(self.start, dice), turns, weights)


def unlettered(position):
    """`position` without the pieces' identities, which do not affect a gain: a cache key."""
    return tuple(sorted(position))


def chances_of_scores(score_of, turns, weights):
    """A dict from each possible `score_of(dice)`, in ascending order, to its probability."""
    faces = range(1, len(weights) + 1)
    total_weight = sum(weights) ** turns
    chances = {}
    for dice in product(faces, repeat=turns):
        weight = prod(weights[roll - 1] for roll in dice)
        if weight > 0:
            score = score_of(dice)
            chances[score] = chances.get(score, 0) + Fraction(weight, total_weight)
    return dict(sorted(chances.items()))
