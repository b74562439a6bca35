"""Any board, as the dict that `Board` takes: memoised recursion over lettered pieces."""

import functools
from fractions import Fraction
from itertools import product
from math import prod


class Rules:
    def __init__(self, squares, pieces):
        self.squares = squares
        self.start = ("start",) * pieces
        self.best = functools.cache(self.best)
        self.expected = functools.cache(self.expected)

    def moves(self, standing, roll):
        """(letter, points, new standing) for each legal move."""
        for index, source in enumerate(standing):
            if source == "finish":
                continue
            target = self.squares[source].get("shortcut") or self.squares[source]["next"]
            for _ in range(roll - 1):
                target = self.squares[target].get("next", "finish")
            if target == "finish" or target not in standing:
                moved = (*standing[:index], target, *standing[index + 1 :])
                yield chr(ord("A") + index), self.squares[target].get("points", 0), moved

    def best(self, standing, dice):
        """The best gain from a sorted standing."""
        moves = self.moves(standing, dice[0]) if dice else ()
        return max(
            (points + self.best(tuple(sorted(moved)), dice[1:]) for _, points, moved in moves),
            default=0,
        )

    def values(self, standing, dice):
        """The best gain after each letter's move."""
        moves = self.moves(standing, dice[0]) if dice else ()
        return {
            letter: points + self.best(tuple(sorted(moved)), dice[1:])
            for letter, points, moved in moves
        }

    def after(self, standing, roll, piece):
        return next(moved for letter, _, moved in self.moves(standing, roll) if letter == piece)

    def solve(self, dice):
        """(score, order)."""
        dice, standing, order = tuple(dice), self.start, ""
        while values := self.values(standing, dice[len(order) :]):
            piece = max(values, key=values.get)
            standing, order = self.after(standing, dice[len(order)], piece), order + piece
        return self.best(self.start, dice), order

    def lines(self, standing, dice):
        """(gain, order) of every whole line, in the order of the alphabet."""
        moves = list(self.moves(standing, dice[0])) if dice else []
        if not moves:
            yield 0, ""
        for letter, points, moved in moves:
            for gain, order in self.lines(moved, dice[1:]):
                yield points + gain, letter + order

    def expected(self, standing, turns, weights):
        """The mean gain of a player who sees one roll at a time, as a fraction."""
        if turns == 0:
            return Fraction(0)
        by_roll = [
            max(self.prospects(standing, roll, turns, weights).values(), default=0)
            for roll in _faces(weights)
        ]
        return Fraction(
            sum(weight * value for weight, value in zip(weights, by_roll, strict=True)),
            sum(weights),
        )

    def prospects(self, standing, roll, turns, weights):
        moves = self.moves(standing, roll)
        return {
            letter: points + self.expected(tuple(sorted(moved)), turns - 1, weights)
            for letter, points, moved in moves
        }

    def distribution(self, turns, weights):
        chances = {}
        for dice in product(_faces(weights), repeat=turns):
            if chance := Fraction(prod(weights[roll - 1] for roll in dice), sum(weights) ** turns):
                score = self.best(self.start, dice)
                chances[score] = chances.get(score, 0) + chance
        return dict(sorted(chances.items()))


def _faces(weights):
    return range(1, len(weights) + 1)
