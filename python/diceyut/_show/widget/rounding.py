"""Each turn's luck and loss, rounded so that what is printed adds up."""

from typing import NamedTuple

from .evaluator import Evaluator


class RoundedTurn(NamedTuple):
    """A turn's values to two decimals: the previous `projected` + `luck` - `loss` = `projected`.

    With foresight all three are ints, and `luck` is 0.
    """

    luck: float
    loss: float
    better: str | None
    projected: float


def rounded_turns(evaluator: Evaluator, line: str) -> list[RoundedTurn]:
    """A RoundedTurn for each move of `line`.

    Only the projected score and the cumulative loss are rounded. A turn's values are the
    differences in those, so they add up as printed, and rounding errors do not accumulate.
    """
    turns = []
    projected_before = round(evaluator.best, 2)
    # An int, so that sums of ints stay ints.
    lost_before: float = 0
    for evaluation in evaluator.evaluate(line):
        lost = lost_before + evaluation.loss
        loss = round(lost, 2) - round(lost_before, 2)
        projected = round(evaluation.projected, 2)
        luck = projected - projected_before + loss
        turns.append(RoundedTurn(luck, loss, evaluation.better, projected))
        projected_before = projected
        lost_before = lost
    return turns


def format_points(value: float) -> str:
    """An int (a value with foresight) as it is, or a float (an expectation) to two decimals."""
    if isinstance(value, int):
        return str(value)
    return f"{value:z.2f}"


def format_loss(turn: RoundedTurn) -> str:
    """The turn's loss as text: "0" for a best move, and "<0.01" for a loss that rounds to zero."""
    if not turn.better:
        return "0"
    if turn.loss == 0:
        return "<0.01"
    return format_points(turn.loss)
