"""Random games in random layouts, against the reference's scores."""

import csv
import io
import random

import pytest

from diceyut._cli import main
from reference.by_routes import solve

FILES_PER_TEST = 400
TITLES = ["Results", "Dice", "Week 3 games", "Yut, as thrown in 2025", "윷놀이 기록", "Class 3B"]
COMMENTS = ["# seed: 12345", "# made by Ann, Bob; and Cy", "#", "# 5 5 5", "#v2"]
PLAYERS = ["Ann", "Bob Lee", "Kim, Min", "영희", "O'Neil", "p7"]
WORDS = ["alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa"]
NUMBERED = ["r{}", "Roll {}", "{}_d6", "p1_r{}"]
ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp949"]
LINE_ENDS = ["\n", "\r\n", "\r", "\r\r\n"]


@pytest.fixture
def score(tmp_path, capsysbinary):
    def run(content, options):
        """The exit status, and the lines printed."""
        path = tmp_path / "games"
        path.write_bytes(content)
        status = main(["score", *options, str(path)])
        return status, capsysbinary.readouterr().out.decode().splitlines()

    return run


def random_turns(rng, fewest, most):
    """Mostly few turns, which the reference solves quickly, and sometimes the puzzle's ten."""
    return 10 if rng.random() < 0.1 else rng.randint(fewest, most)


def random_games(rng, turns):
    """Games of up to `turns` rolls, some short or missing. The first is full and not 1, 2, 3."""
    lengths = [rng.choice([turns, turns, turns, 2, 0]) for _ in range(rng.randint(1, 4))]
    games = [rng.choices(range(1, 6), k=length) for length in [turns, *lengths]]
    games[0][0] = rng.randint(2, 5)
    return games


def scores_of(games):
    return [str(solve(tuple(game))[0]) if game else "" for game in games]


def csv_lines(rng, rows, delimiter):
    """Each row as a line."""
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue().splitlines()


def encoded(rng, lines):
    end = rng.choice(LINE_ENDS)
    return "".join(line + end for line in lines).encode(rng.choice(ENCODINGS))


def ordinary_table(rng, games, turns, delimiter):
    """The header, which may be empty, the rows, and the options that pick the dice."""
    is_padded = delimiter != " " and rng.random() < 0.5
    if rng.random() < 0.3:
        gap = rng.choice(["", " "])
        rows = [[gap.join(map(str, game))] for game in games]
        names = [rng.choice(["dice", "Rolls"])]
        wanted = [names[0], "2"]
    else:
        rows = [game + [""] * (turns - len(game)) * is_padded for game in games]
        pattern = rng.choice(NUMBERED)
        numbered = [pattern.format(turn + 1) for turn in range(turns)]
        names = rng.choice([numbered, numbered, WORDS[:turns]])
        wanted = [",".join(names), f"{names[0]}..{names[-1]}", f"2-{turns + 1}"]

    has_header = rng.random() < 0.7
    if rng.random() < 0.5:
        return names * has_header, rows, []
    labelled = [[rng.choice(PLAYERS), *row] if row else [] for row in rows]
    columns = rng.choice(wanted) if has_header else wanted[-1]
    return ["name", *names] * has_header, labelled, ["--columns", columns]


def ordinary_file(rng):
    turns = random_turns(rng, 3, 6)
    games = random_games(rng, turns)
    delimiter = rng.choice(",;\t| ")
    header, rows, options = ordinary_table(rng, games, turns, delimiter)
    lines = csv_lines(rng, [header] * bool(header) + rows, delimiter)

    above = rng.sample(COMMENTS, rng.randint(0, 2))
    if header and rng.random() < 0.5:
        padding = [""] * (len(header) - 1) * (delimiter != " ") * rng.randint(0, 1)
        above += csv_lines(rng, [[rng.choice(TITLES), *padding]], delimiter)
    if not header and not options and len(rows[0]) > 1 and rng.random() < 0.5:
        above.append("Week 3 games")
    if above and rng.random() < 0.5:
        above.append("")
    if rng.random() < 0.1:
        above.insert(0, f"sep={delimiter}")
    return encoded(rng, above + lines), options, scores_of(games)


def ambiguous_file(rng):
    """A table of labelled games, under lines that could be either headings or games."""
    turns = random_turns(rng, 2, 4)
    games = random_games(rng, turns)
    rows = [[rng.choice(PLAYERS), *game, *[""] * (turns - len(game))] for game in games]
    numbers = list(range(1, turns + 1))
    blanks = [""] * turns
    options = ["--columns", f"2-{turns + 1}"]
    coerce = ["--errors", "coerce"]
    # The top rows, the games that they really hold, and the options.
    top, top_games, options = rng.choice(
        [
            ([["game", *numbers]], [], options),
            ([["Ann", *numbers[:5]]], [numbers[:5]], options),
            ([["", *numbers]], [], options),
            ([["Player", "Rolls", *blanks[1:]], ["", *numbers]], [], options),
            ([["", *["roll"] * turns], ["turn", *numbers], ["game", *blanks]], [], options),
            ([["Ann", *blanks]], [[]], options),
            ([["Results", *blanks]], [], options),
            ([["Ann", "absent", *blanks[1:]]], [[]], options + coerce),
            ([["Ann", *["lost"] * turns]], [[]], options + coerce),
            ([["Ann"]], [[]], options + coerce),
            ([["who", *WORDS[:turns]]], [], options + coerce),
            ([["name", "thrown"]], [], ["--columns", "2"]),
            ([["Sample Number", *WORDS[:turns]]], [], []),
        ]
    )
    lines = csv_lines(rng, top + rows, rng.choice(",;\t|"))
    return encoded(rng, lines), options, scores_of(top_games + games)


def test_an_ordinary_layout_gives_the_reference_scores(score):
    rng = random.Random(17825)
    for _ in range(FILES_PER_TEST):
        content, options, expected = ordinary_file(rng)
        assert score(content, options) == (0, expected), (content, options)


def test_an_ambiguous_layout_gives_the_reference_scores_or_is_rejected(score):
    rng = random.Random(17825)
    for _ in range(FILES_PER_TEST):
        content, options, expected = ambiguous_file(rng)
        assert score(content, options) in [(0, expected), (2, [])], (content, options)
