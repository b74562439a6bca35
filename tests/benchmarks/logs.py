"""Time `from_log` against the pandas calls that would do the first part of its work."""

import numpy as np
import pandas as pd

import diceyut
from timing import MILLION, RANDOM, as_text, print_versus, print_versus_heading, race, random_games

PLAYERS = 1000


def shuffled_log(solver, dice):
    """A shuffled log of the greedy player, with one row per move, and each game's order.

    A game is identified either by `game`, or by `player` and `number`. Either `turn` or `time`
    puts its rows in order.
    """
    orders = solver.simulate(dice, "greedy", progress=False)["order"]
    moves = solver.review_moves(dice, orders, foresight=False, progress=False)
    log = moves.reset_index(names="game")[["game", "turn", "roll", "piece", "source"]].copy()
    names = pd.Index([f"player {player:03}" for player in range(PLAYERS)])
    player, log["number"] = np.divmod(log["game"], len(dice) // PLAYERS)
    log["player"] = names.take(player)
    began = RANDOM.integers(0, 365 * 86_400, len(dice))
    seconds = began[log["game"]] + 10 * log["turn"] + RANDOM.integers(0, 10, len(log))
    log["time"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(seconds, unit="s")
    return log.sample(frac=1, random_state=0), orders


def logs():
    print_versus_heading("ten million shuffled rows", "`from_log`")
    dice = as_text(random_games(MILLION, 10), " ")
    log, orders = shuffled_log(diceyut.Solver(), dice)

    numbered = log[["game", "turn", "roll", "piece"]]
    ours, pivot = race(
        lambda: diceyut.from_log(numbered, piece="piece"),
        lambda: numbered.pivot(index="game", columns="turn", values="roll"),
        rounds=3,
    )
    assert ours.result["dice"].tolist() == dice.tolist()
    assert ours.result["order"].tolist() == orders.tolist()
    work = "numbered games and turns, with pieces"
    print_versus(work, ours.seconds, "`pivot` of the rolls", pivot.seconds, 1)

    key = ["player", "number"]
    timed = log[[*key, "time", "roll", "piece"]]
    by_piece, by_source, sort = race(
        lambda: diceyut.from_log(timed, game=key, turn="time", piece="piece"),
        lambda: diceyut.from_log(log, game=key, turn="time", source="source"),
        lambda: timed.sort_values([*key, "time"]),
        rounds=3,
    )
    assert by_piece.result["dice"].tolist() == dice.tolist()
    assert by_piece.result["order"].tolist() == orders.tolist()
    assert by_source.result.equals(by_piece.result)
    work = "a two-column key and times, with pieces"
    print_versus(work, by_piece.seconds, "`sort_values`", sort.seconds, 1)
    print_versus("the same with sources", by_source.seconds, "`sort_values`", sort.seconds, 1)
