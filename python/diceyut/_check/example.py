"""Choosing a game that illustrates a cause, and finding the program's first wrong move in it."""

from collections.abc import Sequence
from typing import NamedTuple

from .._native import Altered, Move
from .._solver import CLASSIC
from .games import Dice
from .hypotheses import Hypothesis
from .places import PLACES
from .report.data import Example
from .variants import REAL


class Illustration(NamedTuple):
    example: Example
    # Sentences that describe the first wrong move.
    breach: str


class _Blame(NamedTuple):
    """What is wrong with a move, and the square to blame, if there is one."""

    square: str | None
    reason: str


def illustrate(hypothesis: Hypothesis, failed_games: Sequence[Dice]) -> Illustration:
    """Illustrate `hypothesis` with one of `failed_games`, which are sorted simplest first."""
    dice = _clearest_game(hypothesis, failed_games)
    answer = hypothesis.rules.answer(dice)
    own_order = hypothesis.rules.order(dice)
    best = CLASSIC.solve(dice)
    # A high answer comes from an illegal line. A low one means that the best line was missed.
    if answer > best.score:
        order = own_order
        effect = f"lets your program reach {answer} by the line below"
        verdict = "That line breaks the rules"
    else:
        order = best.order
        effect = "makes your program miss the best line"
        verdict = "It gets that line wrong"
    turn = _first_different_turn(hypothesis.rules, dice, order)
    blame = _blame_last_move(hypothesis, dice, order[:turn])
    breach = (
        f"In the game above, this fault {effect}.\n{verdict} on turn {turn}, where {blame.reason}."
    )

    own_line = moves_of(hypothesis.rules, dice, own_order)
    if own_line and own_line[-1].total != answer:
        # A program that scores an incomplete game as 0 has no line for its answer.
        own_line = ()
    return Illustration(Example(dice, _marked_squares(hypothesis, blame), own_line), breach)


def _clearest_game(hypothesis: Hypothesis, failed_games: Sequence[Dice]) -> Dice:
    """The failed game that shows the cause best.

    With a board edit, prefer a game that only the edit makes wrong, then any that the edit changes.
    """
    if hypothesis.edit is None:
        return failed_games[0]
    base = hypothesis.without_edit()
    changed = [dice for dice in failed_games if base.answer(dice) != hypothesis.rules.answer(dice)]
    candidates = changed or failed_games
    for dice in candidates:
        if base.answer(dice) == REAL.answer(dice):
            return dice
    return candidates[0]


def _marked_squares(hypothesis: Hypothesis, blame: _Blame) -> tuple[str, ...]:
    if hypothesis.edit:
        return hypothesis.edit.squares
    if blame.square:
        return (blame.square,)
    return ()


def _first_different_turn(rules: Altered, dice: Dice, order: str) -> int:
    """The first turn, from 1, on which `rules` play `order` differently from the real rules.

    A move that only one of them allows counts as different. Such a turn exists, since the two score
    `order` differently.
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
    """The last move of `order`, or None if `rules` do not allow all of its moves."""
    moves = moves_of(rules, dice, order)
    if len(moves) < len(order):
        return None
    return moves[-1]


def _blame_last_move(hypothesis: Hypothesis, dice: Dice, order: str) -> _Blame:
    """Explain the last move of `order`, the first on which the program and the rules disagree."""
    game = CLASSIC.play(dice, order[:-1])
    piece = order[-1]
    obstacle = game._obstacle(piece)
    if obstacle is not None:
        square, reason = obstacle
        return _Blame(square, reason)

    real = game.move(piece).moves[-1]
    own = _last_move(hypothesis.rules, dice, order)
    if own is None:
        square = real.source if _is_frozen(hypothesis, dice, order) else real.target
        return _Blame(square, f"{piece} should be free to move from {real.source} to {real.target}")
    if own.target != real.target:
        move = f"take {piece} from {real.source} to {real.target}"
        return _Blame(real.source, f"a {real.roll} should {move}, not to {own.target}")
    reason = f"{piece} should score {real.points} on {real.target}, not {own.points}"
    return _Blame(real.target, reason)


def _is_frozen(hypothesis: Hypothesis, dice: Dice, order: str) -> bool:
    """Whether the program rejects the last move of `order` because of the square it starts on."""
    for mistake in hypothesis.mistakes:
        if mistake.freezes_pieces and _last_move(mistake.variant.rules(), dice, order) is None:
            return True
    return False
