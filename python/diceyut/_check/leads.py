"""What the wrong answers prove, when no cause is named."""

from itertools import cycle, islice
from random import Random

from .._show.text import spaced
from .._solver import CLASSIC
from .differences import neighbour_of, untried
from .needs import low_leads
from .relaxations import WIDEST, high_lead
from .report.data import Diagnosis, Lead, simplicity
from .suspects import ProgramAnswers, sampled, wrong_answers
from .trial import Trial
from .wording import share_of

# A few failed games have much in common by chance, so more are sought until there are this many.
_WRONG_ANSWERS_WANTED = 24
_ROUNDS = 5
_GAMES_PER_ROUND = 24

_NOTHING_IN_COMMON = (
    "No one square or move sets apart the lines that beat your low answers.\n"
    "So look at the search itself: which pieces it tries, what it undoes, and when it stops."
)


def find_leads(trial: Trial) -> Diagnosis:
    """It may give the solution more games."""
    _seek_more_failures(trial)
    answers = trial.answers()
    wrong = wrong_answers(answers)
    passed = sampled({dice: answer for dice, answer in answers.items() if dice not in wrong})
    in_order = sorted(wrong, key=simplicity)
    high = {dice: wrong[dice] for dice in in_order if wrong[dice] > CLASSIC.best_score(dice)}
    low = {dice: wrong[dice] for dice in in_order if dice not in high}

    leads: list[Lead] = []
    remarks = []
    for_high = high_lead(high, passed)
    if for_high is not None:
        leads.append(for_high)
    elif high:
        remarks.append(_out_of_reach(high))
    for_low = low_leads(low, passed)
    leads += for_low
    if low and not for_low:
        remarks.append(_NOTHING_IN_COMMON)

    if not leads:
        return Diagnosis(remarks=tuple(remarks))
    leads.sort(key=lambda lead: simplicity(lead.example.dice))
    summaries = "; ".join(lead.summary for lead in leads)
    return Diagnosis(
        remarks=tuple(remarks),
        example=leads[0].example,
        summary=f"no cause confirmed (lead: {summaries})",
        leads=tuple(leads),
    )


def _seek_more_failures(trial: Trial) -> None:
    """A game that differs by one roll from a failed one often fails too."""
    generator = Random(0)
    for _ in range(_ROUNDS):
        wrong = wrong_answers(trial.answers())
        if len(wrong) >= _WRONG_ANSWERS_WANTED:
            return
        # Some are drawn twice, or have been tried.
        drawn = islice(cycle(reversed(list(wrong))), 4 * _GAMES_PER_ROUND)
        neighbours = (neighbour_of(dice, generator) for dice in drawn)
        games = list(islice(untried(neighbours, trial.tried), _GAMES_PER_ROUND))
        if not games or not trial.may_ask(games):
            return
        trial.ask(games)


def _out_of_reach(high: ProgramAnswers) -> str:
    reached = WIDEST.reached(high)
    games = [dice for dice in high if dice not in reached]
    return (
        f"Shared squares and skipped rolls still leave {share_of(len(games), len(high), 'high')}"
        f" out of reach, such as {high[games[0]]} on {spaced(games[0])}.\n"
        "So check your points and arrows against the board, and look for points that count twice."
    )
