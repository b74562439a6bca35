"""The tour on a reader's own log. test_examples_and_links.py runs it on its generated log."""

import random
import re
from itertools import cycle, islice

import pandas as pd
import pytest

import diceyut
from support import ROOT

nbformat = pytest.importorskip("nbformat")
TOUR = ROOT / "docs/tour.ipynb"


def write_log(path, players, faces):
    """Writes a CSV log with ten games per player: one of 1 roll, one of 4, and eight of 10."""
    chance = random.Random(0)
    die = cycle(faces)
    rows = []
    for player in range(players):
        for number, turns in enumerate([1, 4, *[10] * 8]):
            game = diceyut.play(list(islice(die, turns)))
            while not game.is_over:
                game = game.move(chance.choice(game.legal_moves).piece)
            for move in game.moves:
                time = pd.Timestamp("2025-01-01") + pd.Timedelta(minutes=len(rows))
                rows.append((time, f"player {player}", number, move.roll, move.source))
    pd.DataFrame(rows, columns=["time", "player", "game", "roll", "from"]).to_csv(path, index=False)


def run_tour(path):
    """Runs the tour's code on the log at `path`, and returns its globals."""
    cells = nbformat.read(TOUR, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    code = code.replace("path = None", f"path = {str(path)!r}")
    code = code.replace("%matplotlib inline", "import matplotlib; matplotlib.use('agg')")
    names = {}
    exec(code, names)
    return names


@pytest.mark.parametrize(
    ("players", "faces"), [(1, [1, 2, 3, 4]), (3, [1, 2, 3, 4, 5]), (12, [1, 2, 3, 4, 5, 5])]
)
def test_the_tour_ranks_the_players_and_tests_the_die_of_any_log(tmp_path, capsys, players, faces):
    write_log(tmp_path / "log.csv", players, faces)
    names = run_tour(tmp_path / "log.csv")
    ranking = names["ranking"]
    assert ranking[["games", "finished", "moves"]].to_numpy().tolist() == [[10, 8, 85]] * players
    losses = names["moves"].groupby("player")["loss"].mean()
    assert ranking["loss per move"].to_dict() == pytest.approx(losses.to_dict())
    assert (ranking["standard error"] > 0).all()
    assert (names["p_value"] < 0.01) == (faces != [1, 2, 3, 4, 5])
    printed = re.search(r", p = (\S+)", capsys.readouterr().out)[1]
    assert float(printed) == pytest.approx(names["p_value"], rel=0.05, abs=0)


def test_the_tour_gives_a_player_with_one_game_no_standard_error(tmp_path):
    write_log(tmp_path / "log.csv", 2, [1, 2, 3, 4, 5])
    log = pd.read_csv(tmp_path / "log.csv")
    log.query("player == 'player 0' or game == 2").to_csv(tmp_path / "log.csv", index=False)
    errors = run_tour(tmp_path / "log.csv")["ranking"]["standard error"]
    # A column of objects would be shown unrounded.
    assert errors.dtype == float
    assert errors.isna().to_dict() == {"player 0": False, "player 1": True}
