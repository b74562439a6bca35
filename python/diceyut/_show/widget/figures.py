"""Each turn's luck and loss, rounded so that what is printed adds up."""

from typing import NamedTuple

from .referee import Referee


class Figures(NamedTuple):
    """A turn to two decimals: the outlook before it, plus `luck`, less `loss`, is `outlook`."""

    luck: float
    loss: float
    better: str | None
    outlook: float


def figures_of(referee: Referee, line: str) -> list[Figures]:
    """Only the outlook and the loss so far are rounded.

    A turn's figures are the steps in those, so they add up, and their errors do not.
    """
    turns = []
    before = round(referee.best, 2)
    lost: float = 0
    for judgement in referee.judge(line):
        loss = round(lost + judgement.loss, 2) - round(lost, 2)
        outlook = round(judgement.outlook, 2)
        turns.append(Figures(outlook - before + loss, loss, judgement.better, outlook))
        before = outlook
        lost += judgement.loss
    return turns


def amount(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:z.2f}"


def loss_in_words(turn: Figures) -> str:
    if not turn.better:
        return "0"
    return amount(turn.loss) if turn.loss else "<0.01"
