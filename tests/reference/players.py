"""Simple players, and the luck and loss of a played game, in exact fractions."""

from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from .any_board import chances_of_scores, unlettered


class JudgedMove(NamedTuple):
    luck: int | Fraction
    loss: int | Fraction
    # The piece that should have moved, if there is a loss.
    better: str | None


class Step(NamedTuple):
    source: str
    target: str
    points: int


class Turn(NamedTuple):
    number: int
    roll: int
    position: tuple[str, ...]
    moves: tuple[Step, ...]


def line(rules, squares, dice, player, turns, weights):
    """The line of a named player, as (score, order). `squares` has the names in board order."""
    if player == "best":
        return rules.solve(dice)
    position = rules.start
    score = 0
    order = ""
    for turn, roll in enumerate(dice):
        moves = rules.moves(position, roll)
        if not moves:
            break
        if player == "greedy":
            values = {move.piece: move.points for move in moves}
        else:
            values = rules.expected_gains(position, roll, turns - turn, weights)
        move = _choose(moves, values, squares)
        position = move.after
        score += move.points
        order += move.piece
    return score, order


def _choose(moves, values, squares):
    """The move of highest value. A tie goes to the earliest square, then to the first letter."""
    best_value = max(values.values())
    best_moves = [move for move in moves if values[move.piece] == best_value]
    return min(best_moves, key=lambda move: (squares.index(move.source), move.piece))


def distribution(rules, squares, player, turns, weights):
    def score_of(dice):
        score, _ = line(rules, squares, dice, player, turns, weights)
        return score

    return chances_of_scores(score_of, turns, weights)


def lines_of_function(rules, squares, dice, function):
    """Yields (probability, order) for each line that the player `function` may take."""

    def lines_after(position, order):
        moves = rules.moves(position, dice[len(order)]) if len(order) < len(dice) else []
        if not moves:
            yield 1, order
            return
        roll = dice[len(order)]
        # Of several pieces on one square, the alphabetically first one moves.
        by_source = {move.source: move for move in reversed(moves)}
        steps = []
        for source in sorted(by_source, key=squares.index):
            steps.append(Step(source, rules.landing(source, roll), by_source[source].points))
        names = tuple(sorted(position, key=squares.index))
        answer = function(Turn(len(order) + 1, roll, names, tuple(steps)))
        choices = [answer] if isinstance(answer, Step) else answer
        for choice in choices:
            move = by_source[choice.source]
            for chance, whole in lines_after(move.after, order + move.piece):
                yield Fraction(chance, len(choices)), whole

    return lines_after(rules.start, "")


def odds(rules, squares, player, pattern, weights):
    """Two dicts of probabilities: by final score, and by (turn, roll, source, target, points).

    `player` is a name or a function, and `pattern` has "?" for each open roll.
    """
    faces = range(1, len(weights) + 1)
    scores = {}
    moves = {}
    for dice in product(*(faces if roll == "?" else [roll] for roll in pattern)):
        thrown = [roll for roll, wanted in zip(dice, pattern, strict=True) if wanted == "?"]
        dice_chance = prod(Fraction(weights[roll - 1], sum(weights)) for roll in thrown)
        if dice_chance == 0:
            continue
        if callable(player):
            lines = lines_of_function(rules, squares, dice, player)
        else:
            lines = [(1, line(rules, squares, dice, player, len(dice), weights)[1])]
        for line_chance, order in lines:
            chance = dice_chance * line_chance
            played = _moves_of(rules, dice, order)
            score = sum(points for *_, points in played)
            scores[score] = scores.get(score, 0) + chance
            for move in played:
                moves[move] = moves.get(move, 0) + chance
    return dict(sorted(scores.items())), moves


def _moves_of(rules, dice, order):
    position = rules.start
    played = []
    for turn, (roll, piece) in enumerate(zip(dice, order, strict=False), start=1):
        move = next(move for move in rules.moves(position, roll) if move.piece == piece)
        played.append((turn, roll, move.source, rules.landing(move.source, roll), move.points))
        position = move.after
    return played


def review(rules, dice, order, turns, weights):
    """The projected score before the first roll, and a `JudgedMove` for each move.

    The player is blind if `weights` is given, and otherwise has foresight.
    """

    def projected_gain(position, turn):
        if weights:
            return rules.expected(unlettered(position), turns - turn, weights)
        return rules.best(unlettered(position), dice[turn:])

    position = rules.start
    judged_moves = []
    for turn, piece in enumerate(order):
        values = {}
        for move in rules.moves(position, dice[turn]):
            values[move.piece] = move.points + projected_gain(move.after, turn + 1)
        best_piece = max(values, key=values.get)
        luck = values[best_piece] - projected_gain(position, turn)
        loss = values[best_piece] - values[piece]
        better = best_piece if loss > 0 else None
        judged_moves.append(JudgedMove(luck, loss, better))
        position = rules.after(position, dice[turn], piece)
    return projected_gain(rules.start, 0), judged_moves
