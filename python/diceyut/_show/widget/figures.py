"""Each turn's luck and loss, rounded so that what is printed adds up."""

from typing import NamedTuple

from .referee import Referee


class Figures(NamedTuple):
    """A turn to two decimals: the outlook before it, plus `luck`, less `loss`, is `outlook`.

    With foresight all three are ints, and `luck` is 0.
    """

    luck: float
    loss: float
    better: str | None
    outlook: float


def figures_of(referee: Referee, line: str) -> list[Figures]:
    """Only the outlook and the loss so far are rounded.

    A turn's figures are the steps in those, so they add up, and their errors do not.
    """
    turns = []
    outlook_before = round(referee.best, 2)
    # An int, so that sums of ints stay ints.
    lost_before: float = 0
    for judgement in referee.judge(line):
        lost = lost_before + judgement.loss
        loss = round(lost, 2) - round(lost_before, 2)
        outlook = round(judgement.outlook, 2)
        luck = outlook - outlook_before + loss
        turns.append(Figures(luck, loss, judgement.better, outlook))
        outlook_before = outlook
        lost_before = lost
    return turns


def amount(value: float) -> str:
    """Values with foresight are ints, and print as such. Expectations get two decimals."""
    if isinstance(value, int):
        return str(value)
    return f"{value:z.2f}"


def loss_in_words(turn: Figures) -> str:
    """A best move loses a plain 0, and a loss that rounding hides must not pass for one."""
    if not turn.better:
        return "0"
    if turn.loss == 0:
        return "<0.01"
    return amount(turn.loss)
