"""Function players, the random player and `move_odds`, against the reference."""

import pickle
import threading
import zlib
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, LimitError, Solver, Step, Turn
from reference import players
from reference.any_board import Rules
from support import ROOT, boards, chain

SOLVER = Solver()
MOVE_COLUMNS = ["turn", "roll", "source", "target", "points"]
GAMES = np.random.default_rng(29).integers(1, 6, (5000, 10))
FIRST_TURN = Turn(1, 1, ("start",) * 4, (Step("start", "o2", 2),))


def greedy(turn):
    return max(turn.moves, key=lambda move: move.points)


def any_move(turn):
    return turn.moves


def fields_of(turn):
    moves = tuple((move.source, move.target, move.points) for move in turn.moves)
    return turn.number, turn.roll, turn.position, moves


def hash_player(turn):
    """A player that depends on every field of the turn, and uses every form of answer.

    It returns one move, or a list or tuple in which a move may appear twice.
    """
    first, second, third, form = zlib.crc32(repr(fields_of(turn)).encode()).to_bytes(4)
    moves = [turn.moves[index % len(turn.moves)] for index in (first, second, third)]
    return [moves[0], moves[:1], tuple(moves[:2]), moves][form % 4]


@st.composite
def cases(draw):
    """Draws (solver, reference, square names, turns, weights), with few enough lines to list."""
    squares = draw(boards())
    pieces = draw(st.integers(1, 4))
    faces = draw(st.integers(1, 3))
    turns = draw(st.integers(0, {1: 6, 2: 5, 3: 4}[faces]))
    weights = draw(st.lists(st.integers(0, 3), min_size=faces, max_size=faces).filter(any))
    solver = Solver(Board(squares), pieces=pieces, faces=faces)
    names = [square.name for square in solver.board.squares]
    return solver, Rules(squares, pieces), names, turns, tuple(weights)


def assert_same_odds(odds, expected):
    assert odds.index.tolist() == list(expected)
    assert odds.tolist() == pytest.approx([float(chance) for chance in expected.values()])


@pytest.mark.parametrize("player", ["best", "blind", "greedy", "random", hash_player])
@given(cases())
@settings(max_examples=50)
def test_odds_of_scores_and_moves(player, case):
    solver, reference, names, turns, weights = case
    reference_player = any_move if player == "random" else player
    scores, moves = players.odds(reference, names, reference_player, "?" * turns, weights)
    question = {"weights": weights, "player": player}

    assert_same_odds(solver.distribution(turns, **question), scores)
    mean = sum(score * chance for score, chance in scores.items())
    assert solver.expected_score(turns, **question) == pytest.approx(float(mean), abs=1e-9)
    in_order = sorted(moves, key=lambda move: (*move[:2], names.index(move[2])))
    frame = solver.move_odds(turns, **question)
    assert list(frame) == [*MOVE_COLUMNS, "probability"]
    odds = frame.set_index(MOVE_COLUMNS)["probability"]
    assert_same_odds(odds, {move: moves[move] for move in in_order})


@given(cases(), st.data())
@settings(max_examples=50)
def test_a_function_is_asked_once_about_each_turn_of_a_pattern(case, data):
    solver, reference, names, turns, weights = case
    a_roll = st.sampled_from(["?", *range(1, solver.faces + 1)])
    rolls = [data.draw(a_roll) for _ in range(turns - 1)] + ["?"]
    asked = []

    def recorded(turn):
        asked.append(fields_of(turn))
        return hash_player(turn)

    scores, _ = players.odds(reference, names, recorded, rolls, weights)
    reached = set(asked)
    asked.clear()
    assert_same_odds(solver.pattern(rolls).distribution(weights=weights, player=recorded), scores)
    assert sorted(asked) == sorted(reached)


@given(cases(), st.integers(0, 2**70))
@settings(max_examples=50)
def test_simulate_takes_a_line_that_the_function_allows(case, seed):
    solver, reference, names, turns, _ = case
    games = [list(dice) for dice in product(range(1, solver.faces + 1), repeat=turns)]
    lines = solver.simulate(games, hash_player, seed=seed)
    for dice, score, order in zip(games, lines["score"], lines["order"], strict=True):
        allowed = players.lines_of_function(reference, names, dice, hash_player)
        assert order in [line for _, line in allowed]
        assert score == solver.play(dice, order).score


def test_simulate_draws_each_line_as_often_as_it_should():
    dice = [1, 2, 3, 4, 1]
    reference = Rules(SOLVER.board.to_dict(), 4)
    names = [square.name for square in SOLVER.board.squares]
    for player, reference_player in ("random", any_move), (hash_player, hash_player):
        expected = {}
        for chance, order in players.lines_of_function(reference, names, dice, reference_player):
            expected[order] = expected.get(order, 0) + float(chance)
        orders = SOLVER.simulate(np.tile(dice, (100_000, 1)), player, seed=0)["order"]
        assert orders.value_counts(normalize=True).to_dict() == pytest.approx(expected, abs=0.006)


def test_the_seed_alone_decides_the_lines():
    lines = SOLVER.simulate(GAMES, "random", seed=7, threads=1)
    assert lines.equals(SOLVER.simulate(GAMES, "random", seed=7, threads=3))
    assert lines.equals(SOLVER.simulate(GAMES, any_move, seed=np.int64(7), threads=3))
    assert lines.equals(SOLVER.simulate(iter(GAMES.tolist()), "random", seed=7))
    for seed in 8, 7 + 2**64, None:
        assert not lines.equals(SOLVER.simulate(GAMES, "random", seed=seed))
    assert not SOLVER.simulate(GAMES, "random").equals(SOLVER.simulate(GAMES, "random"))


def test_simulate_asks_once_per_turn_and_on_the_calling_thread():
    asked = []
    threads = set()

    def recorded(turn):
        asked.append(turn)
        threads.add(threading.get_ident())
        return greedy(turn)

    lines = SOLVER.simulate(GAMES, recorded, threads=3)
    assert lines.equals(SOLVER.simulate(GAMES, "greedy"))
    assert len(asked) == len(set(asked)) < GAMES.size
    assert threads == {threading.get_ident()}


def test_move_odds_match_the_best_moves_of_every_game():
    """There are enough games for several tasks, and 40% of them have tied best lines."""
    games = np.indices((5,) * 8, np.uint8).reshape(8, -1).T + 1
    counts = Solver().best_moves(games).groupby(MOVE_COLUMNS).size()
    odds = Solver().move_odds(8).set_index(MOVE_COLUMNS)["probability"]
    assert odds.to_dict() == (counts / len(games)).to_dict()


def test_move_odds_of_games_too_long_for_a_packed_line():
    solver = Solver(Board(chain([1, 0, 2] * 5)), pieces=3, faces=1)
    moves = solver.best_moves([[1] * 32])[MOVE_COLUMNS].to_numpy().tolist()
    assert solver.move_odds(32).to_numpy().tolist() == [[*move, 1] for move in moves]


def test_a_function_may_call_the_solver():
    solver = Solver(pieces=2)

    def calls_solver(turn):
        return max(turn.moves, key=lambda move: move.points + solver.best_score([turn.roll]))

    assert solver.distribution(4, player=calls_solver).equals(
        solver.distribution(4, player="greedy")
    )


QUESTIONS = {
    "distribution": lambda player: SOLVER.distribution(player=player),
    "expected_score": lambda player: SOLVER.expected_score(player=player),
    "move_odds": lambda player: SOLVER.move_odds(player=player),
    "pattern": lambda player: SOLVER.pattern("1?").distribution(player=player),
    "simulate": lambda player: SOLVER.simulate(["12"] * 5000, player, errors="coerce"),
}
each_question = pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)


@each_question
@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (None, TypeError, "None as a move"),
        ("start", TypeError, "'start' as a move"),
        ([0], TypeError, "0 as a move"),
        ({FIRST_TURN.moves[0]}, TypeError, "{Step("),
        ([], ValueError, "no move"),
        (Step("o2", "o4", 4), ValueError, "the illegal move Step(source='o2'"),
        ([*FIRST_TURN.moves, Step("start", "o2", 3)], ValueError, "the illegal move"),
    ],
)
def test_the_error_for_a_bad_answer_shows_the_turn(ask, answer, error, message):
    with pytest.raises(error) as caught:
        ask(lambda turn: answer)
    assert str(caught.value).startswith(f"the player returned {message}")
    assert f" for {FIRST_TURN!r}; return one of turn.moves" in str(caught.value)


@each_question
@pytest.mark.parametrize("error", [KeyError(1), StopIteration(), KeyboardInterrupt()], ids=repr)
def test_an_exception_from_the_function_propagates_unchanged(ask, error):
    asked = []

    def broken(turn):
        asked.append(turn)
        raise error

    with pytest.raises(type(error)) as caught:
        ask(broken)
    assert caught.value is error
    assert asked == [FIRST_TURN]


@each_question
def test_unknown_players_are_rejected(ask):
    with pytest.raises(ValueError, match=r"player='me' .*'random' or a function"):
        ask("me")
    with pytest.raises(TypeError, match="player=3 is not allowed"):
        ask(3)
    with pytest.raises(TypeError, match=r"player=array\(.* is not allowed"):
        ask(np.array(["best", "blind"]))


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (SOLVER.expected_score, TypeError, "exactly one of foresight and player"),
        (lambda: SOLVER.expected_score(foresight=True, player="best"), TypeError, "exactly one"),
        (lambda: SOLVER.simulate([], "greedy", seed=1), ValueError, "seed cannot affect"),
        (lambda: SOLVER.simulate([], "blind", seed=1), ValueError, "seed cannot affect"),
        (lambda: SOLVER.simulate([], "random", turns=3), ValueError, "turns cannot affect"),
        (lambda: SOLVER.simulate([], greedy, weights=[1] * 5), ValueError, "weights cannot affect"),
        (lambda: SOLVER.simulate([], "random", seed=-1), ValueError, "seed=-1"),
        (lambda: SOLVER.simulate([], "random", seed="x"), TypeError, "seed='x'"),
        (lambda: SOLVER.move_odds(14), LimitError, "use at most 13 turns"),
        (lambda: Solver(memory_limit=1e5).move_odds(player="random"), LimitError, "fewer turns"),
        (
            lambda: Solver(memory_limit=1e5).simulate(GAMES, any_move, errors="coerce"),
            LimitError,
            r"^row \d+: remembering the player's answers needs .*allow more memory",
        ),
    ],
)
def test_bad_arguments_are_rejected(ask, error, message):
    with pytest.raises(error, match=message):
        ask()


@pytest.mark.parametrize(
    ("ask", "games"),
    [
        (lambda solver: solver.move_odds(11), 5**11),
        (lambda solver: solver.pattern("1234512345", 20).scores(), 5**10),
        (lambda solver: solver.pattern("1234512345", 20).distribution(), 5**10),
    ],
)
def test_a_long_call_reports_its_progress_in_games(ask, games):
    class Bar:
        def __init__(self, total):
            self.total = total

        def __call__(self, done):
            if done > 0:
                raise TimeoutError(done <= self.total == games)

        def close(self):
            pass

    class Watched(Solver):
        _waiting = Bar

    with pytest.raises(TimeoutError, match="True"):
        ask(Watched())


def test_turns_compare_hash_and_pickle_by_value():
    stored = pickle.loads((ROOT / "tests/stored/turn.pickle").read_bytes())
    assert stored == FIRST_TURN == eval(repr(FIRST_TURN)) == pickle.loads(pickle.dumps(stored))
    assert hash(stored) == hash(FIRST_TURN)
    assert Turn(2, 1, stored.position, stored.moves) != stored != fields_of(stored)
