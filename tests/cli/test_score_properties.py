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
WORDS = ["alpha", "beta", "gamma", "delta", "epsilon", "zeta"]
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


def random_games(chance, turns):
    """Some are short or missing. The first is whole, and does not count 1, 2, 3."""
    lengths = [chance.choice([turns, turns, turns, 2, 0]) for _ in range(chance.randint(1, 4))]
    games = [chance.choices(range(1, 6), k=length) for length in [turns, *lengths]]
    games[0][0] = chance.randint(2, 5)
    return games


def scores_of(games):
    return [str(solve(tuple(game))[0]) if game else "" for game in games]


def written(chance, rows, delimiter):
    """Each row as a line."""
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue().splitlines()


def encoded(chance, lines):
    end = chance.choice(LINE_ENDS)
    return "".join(line + end for line in lines).encode(chance.choice(ENCODINGS))


def ordinary_table(chance, games, turns, delimiter):
    """The header, which may be empty, the rows, and the options that pick the dice."""
    is_padded = delimiter != " " and chance.random() < 0.5
    if chance.random() < 0.3:
        gap = chance.choice(["", " "])
        rows = [[gap.join(map(str, game))] for game in games]
        names = [chance.choice(["dice", "Rolls"])]
        wanted = [names[0], "2"]
    else:
        rows = [game + [""] * (turns - len(game)) * is_padded for game in games]
        pattern = chance.choice(NUMBERED)
        numbered = [pattern.format(turn + 1) for turn in range(turns)]
        names = chance.choice([numbered, numbered, WORDS[:turns]])
        wanted = [",".join(names), f"{names[0]}..{names[-1]}", f"2-{turns + 1}"]

    has_header = chance.random() < 0.7
    if chance.random() < 0.5:
        return names * has_header, rows, []
    labelled = [[chance.choice(PLAYERS), *row] if row else [] for row in rows]
    columns = chance.choice(wanted) if has_header else wanted[-1]
    return ["name", *names] * has_header, labelled, ["--columns", columns]


def ordinary_file(chance):
    turns = chance.randint(3, 6)
    games = random_games(chance, turns)
    delimiter = chance.choice(",;\t| ")
    header, rows, options = ordinary_table(chance, games, turns, delimiter)
    lines = written(chance, [header] * bool(header) + rows, delimiter)

    above = chance.sample(COMMENTS, chance.randint(0, 2))
    if header and chance.random() < 0.5:
        padding = [""] * (len(header) - 1) * (delimiter != " ") * chance.randint(0, 1)
        above += written(chance, [[chance.choice(TITLES), *padding]], delimiter)
    if above and chance.random() < 0.5:
        above.append("")
    if chance.random() < 0.1:
        above.insert(0, f"sep={delimiter}")
    return encoded(chance, above + lines), options, scores_of(games)


def ambiguous_file(chance):
    """A table of labelled games, under lines that could as well be read another way."""
    turns = chance.randint(2, 4)
    games = random_games(chance, turns)
    rows = [[chance.choice(PLAYERS), *game, *[""] * (turns - len(game))] for game in games]
    numbers = list(range(1, turns + 1))
    blanks = [""] * turns
    options = ["--columns", f"2-{turns + 1}"]
    coerce = ["--errors", "coerce"]
    # The top rows, the games that they truly are, and the options.
    top, top_games, options = chance.choice(
        [
            ([["game", *numbers]], [], options),
            ([["Ann", *numbers]], [numbers], options),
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
    lines = written(chance, top + rows, chance.choice(",;\t|"))
    return encoded(chance, lines), options, scores_of(top_games + games)


def test_an_ordinary_layout_gives_the_reference_scores(score):
    chance = random.Random(17825)
    for _ in range(FILES_PER_TEST):
        content, options, expected = ordinary_file(chance)
        assert score(content, options) == (0, expected), (content, options)


def test_an_ambiguous_layout_gives_them_or_is_refused(score):
    chance = random.Random(17825)
    for _ in range(FILES_PER_TEST):
        content, options, expected = ambiguous_file(chance)
        assert score(content, options) in [(0, expected), (2, [])], (content, options)
