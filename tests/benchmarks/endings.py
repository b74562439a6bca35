"""Games just past the table, which share their endings, and the odds of such games."""

import diceyut
import rival
from timing import games, heading, race, row, same, shown, verdict, versus

GAMES = 200_000
RIVAL_GAMES = 3000


def against_the_rival(turns, targets):
    """`targets` has a ratio for each method to time."""
    dice = games(GAMES, turns)
    few = dice[:RIVAL_GAMES].tolist()

    def on_new_solver(method):
        return lambda: getattr(diceyut.Solver(), method)(dice, threads=1, progress=False)

    (theirs, expected), *ours = race(
        lambda: [rival.best_score(rolls) for rolls in few], *map(on_new_solver, targets), rounds=3
    )
    for (method, target), (seconds, result) in zip(targets.items(), ours, strict=True):
        scores = result["score"] if method == "analyze" else result
        same(scores[:RIVAL_GAMES], expected)
        work = f"`{method}`, {turns} rolls"
        versus(work, seconds / GAMES, "rival", theirs / RIVAL_GAMES, target)


def odds():
    heading("`distribution` on a new solver", "in all", "a game", "÷ twelve rolls", "at most")
    (twelve, _), (thirteen, chances) = race(
        lambda: diceyut.Solver().distribution(12),
        lambda: diceyut.Solver().distribution(13),
        rounds=3,
    )
    assert (chances * 5**13).round().sum() == 5**13
    ratio = (thirteen / 5**13) / (twelve / 5**12)
    row("12 rolls", shown(twelve), shown(twelve / 5**12), "", "")
    goal = f"2, {verdict(ratio <= 2)}"
    row("13 rolls", shown(thirteen), shown(thirteen / 5**13), f"{ratio:.2f}", goal)


def endings():
    heading("200,000 games, a new solver, one thread", "a game", "against", "ratio", "target")
    against_the_rival(12, {"best_scores": 25, "analyze": 12})
    against_the_rival(13, {"best_scores": 25})
    against_the_rival(14, {"best_scores": 20, "analyze": 12})
    odds()
