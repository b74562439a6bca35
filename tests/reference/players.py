"""Simple players, and the luck and loss of a played game, in exact fractions."""

from fractions import Fraction
from typing import NamedTuple

from .any_board import chances_of_scores, unlettered


class JudgedMove(NamedTuple):
    luck: int | Fraction
    loss: int | Fraction
    # The piece that should have moved, if there is a loss.
    better: str | None


def line(rules, squares, dice, player, turns, weights):
    """(score, order). `squares` has the names in the board's order."""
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
            values = rules.prospects(position, roll, turns - turn, weights)
        move = _choose(moves, values, squares)
        position = move.after
        score += move.points
        order += move.piece
    return score, order


def _choose(moves, values, squares):
    """Of the moves of most value, that from the earliest square, and then of the first letter."""
    best_value = max(values.values())
    best_moves = [move for move in moves if values[move.piece] == best_value]
    return min(best_moves, key=lambda move: (squares.index(move.source), move.piece))


def distribution(rules, squares, player, turns, weights):
    def score_of(dice):
        score, _ = line(rules, squares, dice, player, turns, weights)
        return score

    return chances_of_scores(score_of, turns, weights)


def review(rules, dice, order, turns, weights):
    """The score in prospect at the start, and a `JudgedMove` for each move.

    No `weights` means foresight.
    """

    def prospect(position, turn):
        if weights:
            return rules.expected(unlettered(position), turns - turn, weights)
        return rules.best(unlettered(position), dice[turn:])

    position = rules.start
    judged_moves = []
    for turn, piece in enumerate(order):
        values = {}
        for move in rules.moves(position, dice[turn]):
            values[move.piece] = move.points + prospect(move.after, turn + 1)
        best_piece = max(values, key=values.get)
        luck = values[best_piece] - prospect(position, turn)
        loss = values[best_piece] - values[piece]
        better = best_piece if loss > 0 else None
        judged_moves.append(JudgedMove(luck, loss, better))
        position = rules.after(position, dice[turn], piece)
    return prospect(rules.start, 0), judged_moves
