"""Which catalogued mistake predicts every answer that a program gave."""

from collections.abc import Mapping, Sequence

from .._native import Altered, Game, IllegalMoveError
from .._show.text import spaced
from .._solver import CLASSIC
from .mistakes import explanations
from .report import Diagnosis, Finding
from .variants import PLACES

Dice = tuple[int, ...]


def diagnose(answers: Mapping[Dice, int], wrong: Sequence[Dice], unanswered: Sequence[Dice]) -> Diagnosis:
    """`wrong` lists the wrong answers' games, simplest first; `unanswered` the suite's games without an answer."""
    if not wrong or len(unanswered) > len(answers):
        return Diagnosis()
    # Wrong answers come first, as they rule out most explanations at once.
    games = list(dict.fromkeys([*wrong, *answers]))
    best = None
    for mistakes, variant in explanations():
        if best and (not unanswered or len(mistakes) > len(best[0])):
            break
        rules = variant.rules()
        if all(rules.answer(dice) == answers[dice] for dice in games):
            # The whole suite tells explanations apart. With games left out, two different ones may fit.
            if best and any(rules.answer(dice) != best[1].answer(dice) for dice in unanswered):
                return Diagnosis()
            best = best or (mistakes, rules)
    if best is None:
        return Diagnosis()
    findings = tuple(Finding(mistake.id, mistake.behaviour, mistake.advice) for mistake in best[0])
    breaches = (_breach(best[1], dice, answers[dice]) for dice in wrong if answers[dice] > CLASSIC.best_score(dice))
    return Diagnosis(findings, next(filter(None, breaches), None))


def _breach(rules: Altered, dice: Dice, answer: int) -> str | None:
    """The first move of the mistaken line that the real rules forbid."""
    line = rules.line(dice)
    lead = f"With {spaced(dice)}, that allows the line {''.join(piece for piece, _ in line)} for {answer}, but on"
    game = Game(dice)
    for piece, place in line:
        try:
            game = game.move(piece)
        except IllegalMoveError as error:
            return f"{lead} {str(error).partition(';')[0]}."
        move = game.moves[-1]
        if move.target != PLACES[place].square:
            truth = f"a {move.roll} takes {piece} from {move.source} to {move.target}, not to {PLACES[place].square}"
            return f"{lead} turn {move.turn}: {truth}."
    return None
