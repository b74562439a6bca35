"""A game that shows a diagnosis at work, and the move on which the program parts from the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from .._native import Altered, Move
from .._solver import CLASSIC
from .games import Dice
from .places import PLACES
from .report.data import Example
from .suspects import Suspect
from .variants import REAL


class Illustration(NamedTuple):
    example: Example
    # Words on the move on which the program parts from the rules.
    breach: str


class _Blame(NamedTuple):
    """What is wrong with a move, and the square to blame, if there is one."""

    square: str | None
    reason: str


def illustrate(suspect: Suspect, failed_games: Sequence[Dice]) -> Illustration:
    """`failed_games` lists the games of the wrong answers, simplest first."""
    dice = _clearest(suspect, failed_games)
    answer = suspect.rules.answer(dice)
    own_order = suspect.rules.order(dice)
    best = CLASSIC.solve(dice)
    # A high answer rests on a line that the rules forbid. A low one has lost the best line.
    if answer > best.score:
        order = own_order
        effect = f"lets your program reach {answer} by the line below"
        parting = "That line breaks the rules"
    else:
        order = best.order
        effect = "makes your program miss the best line"
        parting = "It gets that line wrong"
    turn = _parting_turn(suspect.rules, dice, order)
    blame = _blame_last_move(suspect, dice, order[:turn])
    breach = (
        f"In the game above, this fault {effect}.\n{parting} on turn {turn}, where {blame.reason}."
    )

    own_line = moves_of(suspect.rules, dice, own_order)
    if own_line and own_line[-1].total != answer:
        # A program that forfeits the game has no line for its answer.
        own_line = ()
    return Illustration(Example(dice, _marked(suspect, blame), own_line), breach)


def _clearest(suspect: Suspect, failed_games: Sequence[Dice]) -> Dice:
    """The first game that goes wrong by the slip alone, or else one that the slip changes."""
    if suspect.slip is None:
        return failed_games[0]
    base = suspect.without_slip()
    changed = [dice for dice in failed_games if base.answer(dice) != suspect.rules.answer(dice)]
    candidates = changed or failed_games
    for dice in candidates:
        if base.answer(dice) == REAL.answer(dice):
            return dice
    return candidates[0]


def _marked(suspect: Suspect, blame: _Blame) -> tuple[str, ...]:
    if suspect.slip:
        return suspect.slip.squares
    if blame.square:
        return (blame.square,)
    return ()


def _parting_turn(rules: Altered, dice: Dice, order: str) -> int:
    """The first turn, from 1, that `rules` play differently from the real ones.

    There is one, as the two score `order` differently. A move that only one of them allows differs
    too.
    """
    real_moves = moves_of(REAL, dice, order)
    own_moves = moves_of(rules, dice, order)
    turn = 1
    for real, own in zip(real_moves, own_moves, strict=False):
        if real != own:
            break
        turn += 1
    return turn


def moves_of(rules: Altered, dice: Dice, order: str) -> tuple[Move, ...]:
    """The moves of `order`, as far as `rules` allow them. A skipped roll has none."""
    moves = []
    squares = dict.fromkeys(order, "start")
    total = 0
    for index, place, points in rules.play(dice, order):
        piece = order[index]
        source = squares[piece]
        target = PLACES[place].square
        total += points
        moves.append(Move(index + 1, dice[index], piece, source, target, points, total))
        squares[piece] = target
    return tuple(moves)


def _last_move(rules: Altered, dice: Dice, order: str) -> Move | None:
    """None if `rules` do not allow the whole of `order`."""
    moves = moves_of(rules, dice, order)
    if len(moves) < len(order):
        return None
    return moves[-1]


def _blame_last_move(suspect: Suspect, dice: Dice, order: str) -> _Blame:
    """The program and the rules agree on all of `order` but its last move."""
    game = CLASSIC.play(dice, order[:-1])
    piece = order[-1]
    obstacle = game._obstacle(piece)
    if obstacle is not None:
        square, reason = obstacle
        return _Blame(square, reason)

    real = game.move(piece).moves[-1]
    own = _last_move(suspect.rules, dice, order)
    if own is None:
        square = real.source if _is_frozen(suspect, dice, order) else real.target
        return _Blame(square, f"{piece} should be free to move from {real.source} to {real.target}")
    if own.target != real.target:
        move = f"take {piece} from {real.source} to {real.target}"
        return _Blame(real.source, f"a {real.roll} should {move}, not to {own.target}")
    reason = f"{piece} should score {real.points} on {real.target}, not {own.points}"
    return _Blame(real.target, reason)


def _is_frozen(suspect: Suspect, dice: Dice, order: str) -> bool:
    """Whether the program refuses the last move of `order` for where the piece stands."""
    for mistake in suspect.mistakes:
        if mistake.freezes_pieces and _last_move(mistake.variant.rules(), dice, order) is None:
            return True
    return False
