"""Time the odds of each move, and the overhead of calling a player function."""

import math
from operator import attrgetter

import numpy as np

import diceyut
from timing import assert_same, print_versus, print_versus_heading, race, random_games

BUDGET_PER_QUESTION = 5e-6


def strategies():
    print_versus_heading("on a new solver", "diceyut")
    best_moves()
    for player in "blind", "greedy", "random":
        online_moves(player)
    print_versus_heading("a function that returns all the moves", "per question")
    questions()


def assert_same_mean(moves, mean):
    assert math.isclose(moves["points"] @ moves["probability"], mean), "the answers differ"


def best_moves():
    all_games = np.indices((5,) * 10, np.uint8).reshape(10, -1).T + 1
    moves, lines = race(
        lambda: diceyut.Solver().move_odds(),
        lambda: diceyut.Solver().analyze(all_games, progress=False),
        rounds=3,
    )
    assert_same_mean(moves.result, lines.result["score"].mean())
    print_versus("`move_odds()`", moves.seconds, "`analyze` of all games", lines.seconds, 1)


def online_moves(player):
    moves, odds = race(
        lambda: diceyut.Solver().move_odds(20, player=player),
        lambda: diceyut.Solver().distribution(20, player=player),
        rounds=3,
    )
    assert_same_mean(moves.result, odds.result @ odds.result.index)
    work = f'`move_odds(20, player="{player}")`'
    print_versus(work, moves.seconds, "its `distribution`", odds.seconds, 1)


def questions():
    """Time each method per call of its player function, whose own cost is negligible."""
    solver = diceyut.Solver()
    rolls = random_games(10_000, 20)
    calls = {
        "expected_score": lambda player: round(solver.expected_score(player=player)),
        "distribution": lambda player: solver.distribution(player=player).index,
        "simulate": lambda player: solver.simulate(rolls, player, seed=0)["score"],
    }
    for name, call in calls.items():
        (ours,) = race(lambda call=call: call(attrgetter("moves")))
        assert_same(ours.result, call("random"))
        seconds = ours.seconds / question_count(call)
        print_versus(f"`{name}`", seconds, "the budget", BUDGET_PER_QUESTION, 1)


def question_count(call):
    turns = []

    def counted(turn):
        turns.append(turn)
        return turn.moves

    call(counted)
    return len(turns)
