"""Leads: what the wrong answers provably have in common, when no cause is confirmed."""

from itertools import cycle, islice
from random import Random

from .._show.text import spaced
from .._solver import CLASSIC
from .differences import neighbour_of, untried
from .hypotheses import ProgramAnswers, sampled, wrong_answers
from .needs import low_leads
from .relaxations import WIDEST, high_lead
from .report.data import Diagnosis, Lead, simplicity
from .trial import Trial
from .wording import share_of

# A few failed games have much in common by chance, so we look for more until there are this many.
_TARGET_WRONG_ANSWERS = 24
_ROUNDS = 5
_GAMES_PER_ROUND = 24

_NOTHING_IN_COMMON = (
    "No one square or move sets apart the lines that beat your low answers.\n"
    "So look at the search itself: which pieces it tries, what it undoes, and when it stops."
)


def find_leads(trial: Trial) -> Diagnosis:
    """The leads for the wrong answers of `trial`. This may run more games."""
    _run_neighbours_of_failures(trial)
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


def _run_neighbours_of_failures(trial: Trial) -> None:
    """Run games that differ from a failed one by one roll, since those often fail too."""
    generator = Random(0)
    for _ in range(_ROUNDS):
        wrong = wrong_answers(trial.answers())
        if len(wrong) >= _TARGET_WRONG_ANSWERS:
            return
        # Draw extra games, since some are duplicates or have been tried.
        drawn = islice(cycle(reversed(list(wrong))), 4 * _GAMES_PER_ROUND)
        neighbours = (neighbour_of(dice, generator) for dice in drawn)
        games = list(islice(untried(neighbours, trial.tried), _GAMES_PER_ROUND))
        if not games or not trial.can_run(games):
            return
        trial.run(games)


def _out_of_reach(high: ProgramAnswers) -> str:
    """The remark for high answers that no relaxation reaches."""
    reached = WIDEST.reached(high)
    games = [dice for dice in high if dice not in reached]
    return (
        f"Shared squares and skipped rolls still leave {share_of(len(games), len(high), 'high')}"
        f" out of reach, such as {high[games[0]]} on {spaced(games[0])}.\n"
        "So check your points and arrows against the board, and look for points that count twice."
    )
