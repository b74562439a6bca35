"""A game that shows a diagnosis at work, and the move on which the program parts from the rules."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from .._native import Altered, Move
from .._show.text import spaced
from .._solver import CLASSIC
from .report import Example
from .suspects import Suspect
from .variants import BOARD, PLACES, REAL, Dice

# These keep a piece where it is, whatever square it would land on.
_FREEZING_MISTAKES = ("stuck-on-forty", "pieces-in-order")


class _Fault(NamedTuple):
    """What is wrong with a move, and the square to blame, if there is one."""

    square: str | None
    words: str


def example_of(suspect: Suspect, wrong: Sequence[Dice]) -> tuple[str | None, Example]:
    """The move in words, and the example.

    `wrong` lists the wrong answers' games, simplest first.
    """
    dice = _clearest(suspect, wrong)
    answer = suspect.rules.answer(dice)
    best = CLASSIC.solve(dice)
    own_order = suspect.rules.order(dice)
    # A high answer rests on a line that the rules forbid. A low one has lost the best line.
    order = own_order if answer > best.score else best.order
    turn, true, false = _parting(_moves(REAL, dice, order), _moves(suspect.rules, dice, order))
    if true and false:
        fault = _difference(true, false)
    elif true:
        fault = _Fault(
            true.source if _is_frozen(suspect, dice, order[:turn]) else true.target,
            f"{true.piece} should be free to move from {true.source} to {true.target}",
        )
    else:
        fault = _refusal(dice, order[:turn])
    if answer > best.score:
        effect = f"allows the line {order} for {answer}, but"
    else:
        effect = "loses the best line"
    breach = f"With {spaced(dice)}, that {effect} on turn {turn}: {fault.words}."
    line = _moves(suspect.rules, dice, own_order)
    marked: tuple[str, ...] = ()
    if suspect.slip:
        marked = suspect.slip.squares
    elif fault.square:
        marked = (fault.square,)
    # A program that forfeits the game has no line for its answer.
    return breach, Example(dice, marked, line if line and line[-1].total == answer else ())


def _parting(real: Sequence[Move], theirs: Sequence[Move]) -> tuple[int, Move, Move]:
    """The first turn on which the two differ, and the move of each. A refused one is None."""
    turns = enumerate(zip_longest(real, theirs), 1)
    return next((turn, true, false) for turn, (true, false) in turns if true != false)


def _clearest(suspect: Suspect, wrong: Sequence[Dice]) -> Dice:
    """The first game that goes wrong by the slip alone, or failing that, one whose answer the slip
    changes.
    """
    if suspect.slip is None:
        return wrong[0]
    base = suspect.without_slip()
    telling = [dice for dice in wrong if base.answer(dice) != suspect.rules.answer(dice)] or wrong
    return next((dice for dice in telling if base.answer(dice) == REAL.answer(dice)), telling[0])


def _moves(rules: Altered, dice: Dice, order: str) -> tuple[Move, ...]:
    """The moves of `order`, as far as `rules` allow them."""
    moves = []
    squares = dict.fromkeys(order, "start")
    total = 0
    for turn, (place, points) in enumerate(rules.play(dice, order)):
        piece = order[turn]
        total += points
        moves.append(
            Move(turn + 1, dice[turn], piece, squares[piece], PLACES[place].square, points, total)
        )
        squares[piece] = PLACES[place].square
    return tuple(moves)


def _difference(true: Move, false: Move) -> _Fault:
    if true.target != false.target:
        return _Fault(
            true.source,
            f"a {true.roll} should take {true.piece} from {true.source} to {true.target}, not to"
            f" {false.target}",
        )
    return _Fault(
        true.target, f"{true.piece} should score {true.points} on {true.target}, not {false.points}"
    )


def _is_frozen(suspect: Suspect, dice: Dice, order: str) -> bool:
    """Whether the program refuses the last move of `order` for where the piece stands."""
    return any(
        len(_moves(mistake.variant.rules(), dice, order)) < len(order)
        for mistake in suspect.mistakes
        if mistake.id in _FREEZING_MISTAKES
    )


def _refusal(dice: Dice, order: str) -> _Fault:
    """Why the last move of `order` is illegal."""
    positions = CLASSIC.play(dice, order[:-1]).positions
    piece = order[-1]
    if piece not in positions:
        return _Fault(None, f"there is no piece {piece}")
    if positions[piece] == "finish":
        return _Fault("finish", f"{piece} cannot move: it is on finish")
    target = BOARD.landing(positions[piece], dice[len(order) - 1])
    holder = next(other for other, square in positions.items() if square == target)
    return _Fault(target, f"{piece} cannot end on {target}: {holder} is there")
