"""Patterns and every best line, against brute force on the reference."""

import pickle
import random
import re
from itertools import islice, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import diceyut
from diceyut import Board, DiceError, LimitError, Solver
from reference import players
from reference.any_board import Rules
from support import ROOT, boards, chain, hard_game, python

SOLVER = Solver()


def games_of(rolls, faces):
    return list(product(*(range(1, faces + 1) if roll == "?" else [roll] for roll in rolls)))


def text_of(dice):
    return f"[{dice[0]}]" if len(dice) == 1 else " ".join(map(str, dice))


@st.composite
def cases(draw):
    """Draws (squares, pieces, faces, rolls), with few enough games to list."""
    faces = draw(st.sampled_from([1, 2, 2, 3, 3, 4, 11]))
    most_open = {1: 7, 2: 7, 3: 5, 4: 4, 11: 2}[faces]
    fixed = draw(st.lists(st.integers(1, faces), max_size=3))
    rolls = draw(st.permutations(fixed + ["?"] * draw(st.integers(1, most_open))))
    return draw(boards()), draw(st.integers(1, 3)), faces, rolls


@given(cases(), st.integers(1, 40))
@settings(max_examples=150)
def test_scores_and_extremes(case, n):
    squares, pieces, faces, rolls = case
    solver = Solver(Board(squares), pieces=pieces, faces=faces)
    reference = Rules(squares, pieces)
    scores = {dice: reference.best(reference.start, dice) for dice in games_of(rolls, faces)}
    pattern = solver.pattern(rolls)
    assert pattern.count == len(scores)

    open_turns = [turn for turn, roll in enumerate(rolls) if roll == "?"]
    frame = pattern.scores().reset_index()
    assert list(frame) == [*(f"r{turn + 1}" for turn in open_turns), "score"]
    assert frame.to_numpy().tolist() == [
        [*(dice[turn] for turn in open_turns), score] for dice, score in scores.items()
    ]

    for goal, sign in ("highest", -1), ("lowest", 1):
        ranked = sorted(scores, key=lambda dice: (sign * scores[dice], dice))
        expected = [[text_of(dice), *reference.solve(dice)] for dice in ranked[:n]]
        assert getattr(pattern, goal)(n).to_numpy().tolist() == expected


@given(cases(), st.sampled_from(["best", "blind", "greedy"]), st.data())
@settings(max_examples=100)
def test_distributions(case, player, data):
    squares, pieces, faces, rolls = case
    weights = data.draw(st.lists(st.integers(0, 3), min_size=faces, max_size=faces).filter(any))
    board, reference = Board(squares), Rules(squares, pieces)
    names = [square.name for square in board.squares]
    expected, _ = players.odds(reference, names, player, rolls, tuple(weights))
    pattern = Solver(board, pieces=pieces, faces=faces).pattern(rolls)
    odds = pattern.distribution(weights=weights, player=player)
    assert odds.index.tolist() == sorted(expected)
    assert odds.tolist() == pytest.approx([float(expected[score]) for score in odds.index])
    assert (odds.name, odds.index.name, odds.index.dtype) == ("probability", "score", np.int64)


@pytest.mark.parametrize("seed", range(12))
def test_hard_searches_against_the_table(seed):
    """On long boards, the blind player's lower bound is far too low."""
    generator = random.Random(seed)
    least, most = [(0, 1), (1, 40), (-20, 20)][seed % 3]
    board = Board(chain([generator.randint(least, most) for _ in range(30)], [(4, 9)]))
    solver = Solver(board, pieces=2 + seed % 2, faces=3)
    rolls = ["?"] * 13
    rolls[seed] = 2
    scores = solver.all_scores(13).take(1, axis=seed).ravel()
    games = np.stack(np.unravel_index(np.arange(len(scores)), (3,) * 12), axis=1) + 1
    for goal, costs in ("highest", -scores), ("lowest", scores):
        expected = np.insert(games[np.argsort(costs, kind="stable")[:500]], seed, 2, axis=1)
        found = getattr(solver.pattern(rolls), goal)(500)
        assert found["dice"].tolist() == [text_of(dice) for dice in expected]


@pytest.mark.parametrize(
    ("turns", "highest", "lowest"),
    [(10, 284, 113), (12, 335, 145), (15, 428, 149), (20, 555, 149), (30, 818, 149)],
)
def test_the_classic_extremes(turns, highest, lowest):
    pattern = SOLVER.pattern(turns=turns)
    both = pd.concat([pattern.highest(), pattern.lowest()])
    assert both["score"].tolist() == [highest, lowest]
    assert SOLVER.best_scores(both["dice"]).tolist() == [highest, lowest]


def test_games_that_outlast_their_pieces_end_in_the_lowest_rolls():
    lowest = Solver(pieces=1).pattern(turns=1000).lowest(6)
    endings = [dice[-3:] for dice in lowest["dice"]]
    assert endings == ["1 1", "1 2", "1 3", "1 4", "1 5", "2 1"]
    assert lowest["score"].nunique() == 1


def test_the_longest_search_fits_in_a_small_stack():
    code = """
import threading, diceyut
from concurrent.futures import ThreadPoolExecutor
pattern = diceyut.Solver(pieces=1).pattern(turns=1000)
expected = pattern.lowest()  # pandas loads here, on the large stack.
threading.stack_size(256 * 1024)
with ThreadPoolExecutor() as pool:
    print(pool.submit(pattern.lowest).result().equals(expected))
"""
    assert python(code) == "True"


def test_extremes_and_best_lines_on_a_board_where_everything_ties():
    solver = Solver(Board(chain([0] * 40)), pieces=3)
    pattern = solver.pattern("? 3", turns=40)
    first = ["1 3" + " 1" * 37 + f" {roll}" for roll in (1, 2, 3)]
    assert pattern.highest(3)["dice"].tolist() == pattern.lowest(3)["dice"].tolist() == first
    orders = [game.order for game in islice(solver.best_lines([1] * 40), 3)]
    assert orders == ["A" * 40, "A" * 39 + "B", "A" * 38 + "BA"]


@pytest.mark.parametrize("dice", ["5 5", "? 4 ? ? 2 1 ? 3"])
def test_many_games_agree_with_the_table(dice):
    rolls = dice.split()
    index = tuple(slice(None) if roll == "?" else int(roll) - 1 for roll in rolls)
    expected = SOLVER.all_scores()[index].ravel()
    pattern = Solver().pattern(dice, turns=10)
    assert np.array_equal(pattern.scores(), expected)
    shares = pd.Series(expected).value_counts(normalize=True).sort_index()
    assert pattern.distribution().to_dict() == pytest.approx(shares.to_dict())


def test_any_memory_limit_gives_the_same_answers():
    """The limits range from searching each game to cuts with ever longer endings."""
    expected = SOLVER.all_scores()[4, :, 0, 1, 2, :, 3, :, :, :].ravel()
    for limit in 2e5, 2e6, 5e6, 1e7, 1e9:
        pattern = Solver(memory_limit=limit).pattern("5?123?4???")
        assert np.array_equal(pattern.scores(), expected)
        assert pattern.distribution().index.tolist() == sorted(set(expected))


@pytest.mark.parametrize(
    "dice", ["123451234512????????", "????123451234512????", "?1?23?45?12?34?51?2?"]
)
def test_long_patterns_agree_with_the_search(dice):
    weights = np.array([4, 6, 4, 1, 1])
    pattern = Solver().pattern(dice)
    scores = pattern.scores()
    sample = scores.sample(200, random_state=0)
    games = [dice.replace("?", "{}").format(*rolls) for rolls in sample.index]
    assert sample.tolist() == Solver().best_scores(games).tolist()

    chances = (weights / weights.sum())[np.array(scores.index.codes)].prod(axis=0)
    expected = pd.Series(chances).groupby(scores.to_numpy()).sum()
    assert pattern.distribution(weights=weights).to_dict() == pytest.approx(expected.to_dict())


def test_rolls_that_no_game_reaches_do_not_limit_the_odds():
    solver = Solver(Board(chain([3, 1, 4])), pieces=2)
    expected = solver.pattern("1", turns=8).distribution()
    assert solver.pattern("1", turns=1000).distribution().equals(expected)


def test_a_long_game_with_few_open_rolls_needs_no_table():
    dice = [random.Random(turn).randint(1, 5) for turn in range(28)]
    solver = Solver(pieces=8)
    pattern = solver.pattern(["?", *dice], turns=30)
    scores = pattern.scores()
    assert scores[2, 5] == solver.best_score([2, *dice, 5])
    assert pattern.highest()["score"].tolist() == [scores.max()]
    assert pattern.distribution().index[0] == scores.min()
    assert solver.__sizeof__() == 0


@pytest.mark.parametrize(
    "dice",
    [
        "5 ? 3",
        "5?3",
        "5,?,3",
        "\uff15\uff1f\uff13",
        "[5, '?', 3]",
        [5, "?", 3],
        (5.0, "?", "3", None),
        np.array([5, "?", 3]),
        pd.Series([5, "?", 3]),
    ],
    ids=repr,
)
def test_every_form_of_a_pattern(dice):
    assert repr(SOLVER.pattern(dice)) == f"{SOLVER!r}.pattern('5 ? 3', turns=3)"


def test_pattern_lengths_and_dice_of_more_than_nine_faces():
    counts = [SOLVER.pattern(dice).count for dice in ("", " ", [], "?", "???")]
    assert counts == [5**10, 5**10, 5**10, 5, 125]
    assert SOLVER.pattern(55, turns=1000).count == 5**998
    large = Solver(faces=12)
    assert [large.pattern(dice, 2).count for dice in ("12", "12 ?", "??")] == [12, 12, 144]
    highest = large.pattern("?").highest()["dice"]
    assert highest.tolist() == ["[12]"]
    with pytest.raises(DiceError, match=r"'12\?' is not a roll.*spaces"):
        large.pattern("12?")


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda: SOLVER.pattern("5 5"), DiceError, "'5 5' has no open roll.*turns=10"),
        (lambda: SOLVER.pattern(turns=0), DiceError, "no open roll"),
        (lambda: SOLVER.pattern("5 ? 3", 2), ValueError, "turns=2 is less than .* 3 rolls"),
        (lambda: SOLVER.pattern("?", 0), ValueError, "turns=0 is less than .* 1 roll;"),
        (lambda: SOLVER.pattern("?", 1001), LimitError, "turns=1001"),
        (lambda: SOLVER.pattern("?" * 1001), LimitError, "1,000 rolls"),
        (lambda: SOLVER.pattern("?", True), TypeError, "turns=True"),
        (lambda: SOLVER.pattern("5?0"), DiceError, r"roll 3: 0 is not a roll.* or '\?'"),
        (lambda: SOLVER.pattern("5 * 3"), DiceError, r"roll 2: '\*' is not a roll"),
        (lambda: SOLVER.pattern([5, None, "?"]), DiceError, "roll 2: the value is missing"),
        (lambda: SOLVER.pattern(None), DiceError, "missing"),
        (lambda: SOLVER.pattern({5, "?"}), TypeError, "not a game"),
        (lambda: SOLVER.pattern("?").highest(0), ValueError, "n=0"),
        (lambda: SOLVER.pattern(turns=30).highest(5**30), LimitError, "^a frame of .*at most n="),
        (lambda: SOLVER.pattern("5", 15).distribution(), LimitError, "at most 13 rolls open"),
        (lambda: SOLVER.pattern("?").lowest(1.5), TypeError, "n=1.5"),
        (lambda: SOLVER.pattern("5?").distribution(player="me"), ValueError, "player='me'"),
        (lambda: SOLVER.pattern("5?").distribution(weights=[1]), ValueError, "1 number for a die"),
        (lambda: SOLVER.best_score("5?3"), DiceError, r"'5\?3' is not a roll.* to 5$"),
        (lambda: SOLVER.best_lines("5 ? 3"), DiceError, r"roll 2: '\?' is not a roll"),
    ],
)
def test_bad_arguments_are_rejected(ask, error, message):
    with pytest.raises(error, match=message):
        ask()


def test_creating_a_pattern_builds_and_imports_nothing():
    code = """
import sys, diceyut
solver = diceyut.Solver()
print(solver.pattern("5", 30).count == 5**29, solver.__sizeof__(), "numpy" in sys.modules)
"""
    assert python(code) == "True 0 False"


def test_stored_and_new_pickles_of_a_pattern_load():
    stored = pickle.loads((ROOT / "tests/stored/pattern.pickle").read_bytes())
    expected = repr(Solver(pieces=2, faces=12).pattern("12 ? 3", 5))
    assert isinstance(stored, diceyut.Pattern)
    assert repr(stored) == repr(pickle.loads(pickle.dumps(stored))) == expected


def suggested_maximum(ask, before):
    """The number that follows the text `before` in the `LimitError` that `ask` raises."""
    with pytest.raises(LimitError, match=r"memory_limit=\d+") as caught:
        ask()
    return int(re.search(rf"{before}(\d+)", str(caught.value))[1])


@pytest.mark.parametrize("pieces", [2, 4, 12])
def test_a_memory_error_suggests_a_size_that_fits(pieces):
    solver = Solver(pieces=pieces, memory_limit=150_000 * pieces)
    pattern = solver.pattern(turns=30)
    turns = suggested_maximum(pattern.lowest, "use at most ")
    assert turns == suggested_maximum(lambda: pattern.distribution(player="blind"), "use at most ")
    rolls = suggested_maximum(pattern.scores, "leave at most ")
    n = suggested_maximum(lambda: pattern.highest(10**6), "n=")
    assert solver.__sizeof__() == 0
    assert 0 < n < 10**6

    assert len(solver.pattern(turns=turns).lowest()["dice"][0].split()) == turns
    assert len(solver.pattern(turns=rolls).scores()) == 5**rolls
    suggested_maximum(solver.pattern(turns=rolls + 1).scores, "leave at most ")


def test_games_are_listed_where_their_positions_do_not_fit():
    small = Solver(memory_limit=1e6).pattern("12345", turns=11)
    assert small.lowest(3).equals(SOLVER.pattern("12345", turns=11).lowest(3))


@pytest.mark.parametrize("method", ["scores", "distribution", "highest"])
def test_the_error_for_a_hard_game_says_that_it_is_of_the_pattern(method):
    squares, dice = hard_game()
    pattern = Solver(Board(squares), pieces=12, memory_limit=1e6).pattern([*dice, "?"])
    with pytest.raises(LimitError, match=r"^a game of the pattern: the search needs"):
        getattr(pattern, method)()


def enters_in_order(order):
    entered = list(dict.fromkeys(order))
    return entered == list("ABCD"[: len(entered)])


@given(boards(), st.integers(1, 4), st.lists(st.integers(1, 3), max_size=7), st.booleans())
@settings(max_examples=150)
def test_every_best_line(squares, pieces, dice, has_table):
    reference = Rules(squares, pieces)
    lines = list(reference.lines(reference.start, dice))
    best = max(score for score, _ in lines)
    expected = [order for score, order in lines if score == best and enters_in_order(order)]
    solver = Solver(Board(squares), pieces=pieces, faces=3)
    if has_table:
        solver.all_scores(len(dice))
    found = solver.best_lines(dice)
    assert list(found) == [solver.play(dice, order) for order in expected]
    assert list(found) == []
    assert next(solver.best_lines(dice)) == solver.solve(dice)
