"""Reading a log with a row a turn."""

import io

import numpy as np
import pandas as pd
import pytest

from diceyut import DiceError, Solver, best_scores, from_log

SOLVER = Solver()


def log_of(*rows):
    return pd.DataFrame(rows, columns=["game", "turn", "roll", "piece"])


@pytest.mark.parametrize("first_turn", [0, 1])
@pytest.mark.parametrize("dtype", ["int64", "float64", "Int8", str, "category"])
def test_a_shuffled_log_gives_back_its_games(first_turn, dtype):
    generator = np.random.default_rng(0)
    games = pd.Series(
        {f"g{row:03}": generator.integers(1, 6, 1 + row % 11) for row in range(300)}
    ).rename_axis("who")
    log = SOLVER.best_moves(games).reset_index().sample(frac=1, random_state=0)
    log = log.assign(n=log["turn"] - 1 + first_turn).astype({"n": dtype, "roll": dtype})
    read = from_log(log, game="who", turn="n", piece="piece")
    assert (list(read), read["error"].count()) == (["dice", "order", "error"], 0)
    pd.testing.assert_frame_equal(SOLVER.analyze(read["dice"]), SOLVER.analyze(games))
    assert read["order"].equals(SOLVER.analyze(games)["order"])
    assert from_log(log.set_index("who"), game="who", turn="n").equals(read[["dice", "error"]])


@pytest.mark.parametrize(
    ("turns", "error"),
    [
        ([(1, 5, "A"), (2, 1, "A"), (2, 1, "A")], "turn 2: it is given more than once"),
        ([(1, 5, "A"), (3, 1, "A")], "turn 2: it is skipped"),
        ([(2, 5, "A")], "turn 1: it is skipped"),
        ([(1, 5, "A"), (10**30, 5, "A")], "turn 2: it is skipped"),
        *(
            ([(1, 5, "A"), (turn, 1, "A")], "is not a turn")
            for turn in (None, -1, 1.5, "x", np.inf)
        ),
        *(
            ([(1, 5, "A"), (2, roll, "A")], "turn 2: .* is not a roll")
            for roll in (None, 0, 2.5, "1 2", "x")
        ),
        ([(1, 5, "AB")], "turn 1: 'AB' is not a piece"),
        ([(1, 5, None), (2, 1, "A")], "turn 1: the piece is missing"),
    ],
)
def test_a_broken_game_is_missing_and_the_others_are_kept(turns, error):
    read = from_log(
        log_of(
            ("c", 1, 12, "\uff42"),
            *(("b", *turn) for turn in turns),
            ("a", 2, 2, None),
            ("a", 1, 5, "A"),
        ),
        piece="piece",
    )
    assert read[["dice", "order"]].to_numpy().tolist() == [
        ["5 2", "A"],
        [pd.NA, pd.NA],
        ["[12]", "B"],
    ]
    assert read["error"].str.contains(error).tolist() == [pd.NA, True, pd.NA]


def test_an_empty_log():
    read = from_log(log_of(), piece="piece")
    assert len(SOLVER.review_games(read["dice"], read["order"], foresight=False)) == 0


@pytest.mark.parametrize(
    ("log", "options", "error", "message"),
    [
        (
            log_of(),
            {"roll": "die"},
            ValueError,
            "roll='die' names no columns.*'game', 'turn', 'roll'",
        ),
        (log_of((None, 1, 5, "A")), {}, DiceError, "row 0: the game is missing"),
        (log_of((1, 3, 5, "A")), {}, DiceError, "lowest turn is 3"),
        ("log.csv", {}, TypeError, "pandas DataFrame"),
    ],
)
def test_what_is_no_log(log, options, error, message):
    with pytest.raises(error, match=message):
        from_log(log, **options)


def test_a_log_given_as_games_points_to_from_log():
    with pytest.raises(DiceError, match=r"column 'game': 0 is not a roll.*from_log"):
        best_scores(pd.read_csv(io.StringIO("game,turn,roll\n0,1,5\n0,2,5")))
    with pytest.raises(DiceError, match=r"'game_id'.*from_log"):
        best_scores(pd.DataFrame({"game_id": [1], "turn": 1, "roll": 5}))
    with pytest.raises(DiceError, match="its 'dice' column"):
        best_scores(from_log(log_of((1, 1, 5, "A"), (1, 2, 5, "A"))))
    with pytest.warns(UserWarning, match="from_log"):
        best_scores(pd.DataFrame({"game": [1], "turn": 1, "roll": 5}))
