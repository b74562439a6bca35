"""How `diceyut score` tells titles, comments and the header from the games."""

import re

import pandas as pd
import pytest

from score_samples import GAMES, HEADER


@pytest.mark.parametrize(
    ("content", "skipped"),
    [
        (HEADER + GAMES, [1]),
        ("Week 3 games,,\n\n" + HEADER + GAMES, [1, 3]),
        ("Dice, as thrown in 2024\nroll 1;roll 2;roll 3\n" + GAMES.replace(",", ";"), [1, 2]),
        ("sep=;\n" + GAMES.replace(",", ";"), []),
        ("Week 3 of our games\n5 5 5\n5 1 2\n", [1]),
        ("Dice, March\n555\n512\n", [1]),
        ('Dice, March\n"[5, 5, 5]"\n512\n', [1]),
        ("#1,#2,#3\n" + GAMES, [1]),
        ("0,1,2\n" + GAMES, [1]),
        ("1,2,3,4,5,6\n" + GAMES, [1]),
        ("# seed: 12345\n" + HEADER + GAMES, [1, 2]),
        ("#seed: 12345\n\n555\n512\n", [1]),
        ("# r1,r2,r3, as thrown\n" + HEADER + GAMES, [1, 2]),
        ("Report,,\n,,\n" + GAMES, [1]),
        ("my dice games\n5 5 5\n5 1 2\n", [1]),
        ("dice\n555\n512\n", [1]),
        ("1 회,2 회,3 회\n" + GAMES, [1]),
        ("# r1,r2,r3\n" + GAMES, [1]),
        ("Exported,2025-12-25 14:35\n" + HEADER + GAMES, [1, 2]),
        ("r1 r2 r3\n5 5 5\n5 1 2\n", [1]),
        (("윷놀이 기록\n첫째,둘째,셋째\n" + GAMES).encode("cp949"), [1, 2]),
    ],
)
def test_each_skipped_heading_gets_a_note(score, content, skipped):
    status, output, error = score(content)
    assert (status, output) == (0, "50\n42\n")
    assert re.findall(r"skipped the heading on line (\d+)", error) == list(map(str, skipped))


def test_a_first_line_that_is_a_game_is_never_a_heading(score):
    assert score("1,2,3\n5,5,5\n") == (0, "20\n50\n", "")
    assert score("1\n2\n") == (0, "2\n4\n", "")


def test_games_of_two_rolls_in_brackets_are_not_headings(score):
    for content in 'dice\n"[5, 5]"\n"[5, 1]"\n', "[5 5]\n[5 1]\n", "(5, 5)\n(5, 1)\n":
        assert score(content)[:2] == (0, "40\n23\n")


@pytest.mark.parametrize(
    ("top", "options", "as_games"),
    [
        ("Ann,,,", [], "\n"),
        ("Ann,,,,absent", [], "\n"),
        ("Ann,absent,,", ["--errors", "coerce"], "\n"),
        ("Ann,x,x,x", ["--errors", "coerce"], "\n"),
        ("game,1,2,3", [], "20\n"),
        (",1,2,3", [], "20\n"),
        ("#,1,2,3", [], "20\n"),
        ("0,1,2,3", [], "20\n"),
        ("#ann,,,", [], "\n"),
        ("#ann,5,1,7", ["--errors", "coerce"], "\n"),
    ],
)
def test_a_row_that_could_be_a_heading_or_a_game_needs_skip_lines(score, top, options, as_games):
    given = f"{top}\nBob,5,1,2\n", "--columns", "2-4", *options
    status, printed, error = score(*given)
    assert (status, printed) == (2, "")
    assert re.search(f"line 1, '{top}', could be .*--skip-lines 1 .*--skip-lines 0", error)
    assert score(*given, "--skip-lines", "0")[:2] == (0, as_games + "42\n")


@pytest.mark.parametrize(
    "header", ["Player,Rolls,,\n,1,2,3\n", ",roll,roll,roll\nturn,1,2,3\ngame,,,\n"]
)
def test_a_header_of_several_lines_is_not_scored(score, header):
    given = header + "Ann,5,1,2\n", "--columns", "2-4"
    status, printed, error = score(*given)
    assert (status, printed) == (2, "")
    count = str(header.count("\n"))
    assert f"use --skip-lines {count} to skip" in error
    assert score(*given, "--skip-lines", count)[:2] == (0, "42\n")


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (pd.DataFrame([["Ann", "512"]]).to_csv(index=False), "2"),
        ("game,1,2,3\nAnn,5,5,1\n", "3-4"),
        ("game,1,2,3\nAnn,2,1,5\n", "4,3,2"),
    ],
    ids=["pandas", "some", "reversed"],
)
def test_the_columns_numbers_are_not_scored_whichever_are_picked(score, content, columns):
    status, printed, error = score(content, "--columns", columns)
    assert (status, printed) == (2, "")
    assert "could be the columns' numbers" in error


@pytest.mark.parametrize("column", ["2", "dice"])
def test_games_above_a_wider_header_are_not_taken_for_titles(score, column):
    content = "Ann,512\nBob,555\nname,dice,note\nCy,111,late\n"
    status, printed, error = score(content, "--columns", column)
    assert (status, printed) == (2, "")
    assert "line 1, 'Ann,512', could be a title or a game above the header" in error


def test_a_repeated_header_hides_no_row_above_it(score):
    assert score("dice\n517\n\ndice\n555\n", "--errors", "coerce")[:2] == (0, "\n\n\n50\n")


def test_a_title_in_a_space_separated_file_is_not_scored(score):
    status, printed, error = score("Week 3 games\nAnn 555\nBob 512\n", "--columns", "2")
    assert (status, printed) == (2, "")
    assert "use --skip-lines 1" in error


@pytest.mark.parametrize(
    ("heading", "output"),
    [("Report", ""), ("Report,,", ""), ("# note", ""), ("a,b,c", "\n"), ("dice", "\n")],
)
def test_blank_rows_are_spacing_only_under_a_title(score, heading, output):
    assert score(f"{heading}\n\n{GAMES}")[:2] == (0, output + "50\n42\n")


def test_a_blank_row_under_a_space_separated_header_is_a_missing_game(score):
    assert score("a b c\n\n5 1 2\n")[:2] == (0, "\n42\n")
    assert score("Week 3 games\n\n5 1 2\n")[:2] == (0, "42\n")


def test_a_note_quotes_the_skipped_line(score):
    assert score("Week 3\x1b\n" + HEADER + GAMES)[2].splitlines() == [
        r"diceyut: skipped the heading on line 1: 'Week 3\x1b'",
        "diceyut: skipped the heading on line 2: 'r1,r2,r3'",
    ]


@pytest.mark.parametrize(
    ("content", "options", "above"),
    [
        ("Ann,absent\nBob,555\n", ["--columns", "2"], 0),
        ("Ann,absent\nBob,5,5,5\n", ["--columns", "2-4"], 0),
        ("Results\n\nAnn,absent\nBob,555\n", ["--columns", "2"], 2),
        ("absent\n555\n", [], 0),
        ("x,x,x\n5,5,5\n", [], 0),
        ("0\n555\n", [], 0),
    ],
)
def test_a_heading_that_could_be_a_bad_game_says_how_to_keep_it(score, content, options, above):
    status, printed, notes = score(content, *options)
    assert (status, printed) == (0, "50\n")
    assert notes.endswith(f"; if it is a game, use --skip-lines {above}\n")
    kept = score(content, *options, "--skip-lines", str(above), "--errors", "coerce")
    assert kept[:2] == (0, "\n50\n")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("name,dice\nBob,555\n", ["--columns", "2"]),
        ("who,thrown\nBob,555\n", ["--columns", "thrown"]),
        ("roll 1,roll 2,roll 3\n5,5,5\n", []),
        ("r1 r2 r3\n5 5 5\n", []),
        ("sep=;\n5;5;5\n", []),
    ],
)
def test_a_clear_header_needs_no_hint(score, content, options):
    status, printed, notes = score(content, *options)
    assert (status, printed) == (0, "50\n")
    assert "--skip-lines" not in notes


@pytest.mark.parametrize("columns", [[], ["--columns", "1-3"], ["--columns", "r1..r3"]])
def test_a_title_may_hold_a_number_however_the_columns_are_picked(score, columns):
    assert score("Week 3 games\n" + HEADER + GAMES, *columns)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize("mark", ["-", "?", "--", "#", "...", "\u2014", "2025-05-01"])
def test_a_cell_with_no_letter_is_never_a_heading(score, mark):
    content = f"dice\n{mark}\n512\n{mark}\n555\n"
    assert score(content, "--errors", "coerce")[:2] == (0, "\n42\n\n50\n")
    status, printed, error = score(content)
    assert (status, printed) == (2, "")
    assert f"line 2, roll 1: '{mark}' is not a roll" in error


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        *((f"Ann,{bad}\nBob,555\n", ["--columns", "2"]) for bad in ("5x5", "x555", "-", "?")),
        ("Ann,1x34123412\nBob,555\n", ["--columns", "2"]),
        ("Ann,-,-,-\nBob,5,5,5\n", ["--columns", "2-4"]),
        ("Ann,x,-,\nBob,5,5,5\n", ["--columns", "2-4"]),
        ("Ann,-\nBob,5,5,5\n", ["--columns", "2-4"]),
        ("x,-,-\n5,5,5\n", []),
        ("5x5\n555\n", []),
        ("dice\nabsent\n5 5 5\n", []),
        (HEADER + "0,1,2\n5,5,5\n", []),
        ("r1 r2 r3\nabsent\n5 5 5\n", []),
        (HEADER + "x,x,x,\n5,5,5,\n", []),
        ("name,dice,\nAnn,absent,\nBob,555,\n", ["--columns", "2"]),
    ],
)
def test_a_bad_first_game_is_not_skipped_as_a_heading(score, content, columns):
    assert score(content, *columns)[:2] == (2, "")
    assert score(content, *columns, "--errors", "coerce")[:2] == (0, "\n50\n")


@pytest.mark.parametrize("above", ["Results\n-----\n", "Dice\n2025-05-01\n\n", "#\n# notes\n"])
@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("dice\n555\n512\n", []),
        ("r1 r2 r3\n5 5 5\n5 1 2\n", []),
        ("first,second,third\n" + GAMES, []),
        (HEADER + GAMES, ["--columns", "r1..r3"]),
        ("who,thrown\nAnn,555\nBob,512\n", ["--columns", "2"]),
    ],
)
def test_dashes_or_a_date_above_the_header_are_not_a_game(score, above, table, options):
    assert score(above + table, *options)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("dice\n-\nabsent\n555\n", []),
        ("dice\n-\n0\n555\n", []),
        ("-,-,-\nx,x,x\n5,5,5\n", []),
    ],
)
def test_a_dash_above_a_bad_game_is_a_bad_game_too(score, content, options):
    assert score(content, *options, "--errors", "coerce")[:2] == (0, "\n\n50\n")


@pytest.mark.parametrize("header", ["dice", "Rolls"])
def test_a_title_may_precede_a_one_word_header(score, header):
    assert score(f"Results\n{header}\n555\n")[:2] == (0, "50\n")


@pytest.mark.parametrize("bad", ["absent", "lost,sorry", "0"])
def test_a_row_that_could_be_a_header_or_a_bad_game_needs_skip_lines(score, bad):
    content = f"thrown\n{bad}\n5 5 5\n"
    status, printed, error = score(content, "--errors", "coerce")
    assert (status, printed) == (2, "")
    assert re.search(f"'{bad}'.*--skip-lines 2.*--skip-lines 1", error)
    assert score(content, "--skip-lines", "2") == (0, "50\n", "")
    assert score(content, "--skip-lines", "1", "--errors", "coerce")[:2] == (0, "\n50\n")


@pytest.mark.parametrize(
    ("above", "options"),
    [
        ("1,2,3\n", []),
        ("1,2\n5,1\n", []),
        ("Week,3\n", []),
        ('"An open quote\n-----\n\n', []),
        ("Week,3\n" + HEADER, ["--columns", "r1..r3"]),
        ("filler\n" * 500 + HEADER + "\n", ["--columns", "r1..r3"]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_skip_lines_says_where_the_games_start(score, above, options):
    count = str(above.count("\n"))
    assert score(above + GAMES, "--skip-lines", count, *options) == (0, "50\n42\n", "")


def test_skip_lines_turns_off_the_detection_of_headings(score):
    status, _, error = score("Title\n" + HEADER + GAMES, "--skip-lines", "1")
    assert status == 2
    assert "line 2, roll 1: 'r1'" in error
    assert score("dice\n555\n", "--skip-lines", "0", "--errors", "coerce")[:2] == (0, "\n50\n")
    assert "'id' names the rows" in score("id,r1,r2\n1,5,5\n", "--skip-lines", "1")[2]
    too_few = score("Title\n" + HEADER + GAMES, "--skip-lines", "1", "--columns", "r1..r3")
    assert "use --skip-lines 2" in too_few[2]
    assert "use --skip-lines 2" in score("Title\n-----\n" + GAMES)[2]


@pytest.mark.parametrize("skip", [[], ["--skip-lines", "1"]], ids=len)
def test_a_title_that_reads_as_a_header_can_be_made_a_comment(score, skip):
    content = "Dice, March\n555,2025,Ann,ok\n5,2025,Bob,ok\n"
    assert "put '# ' before" in score(content, "--columns", "1", *skip)[2]
    assert score("# " + content, "--columns", "1", *skip)[:2] == (0, "50\n10\n")


def test_a_header_with_no_games_below_it_may_be_skipped(score):
    assert score("name,r1,r2\n", "--skip-lines", "1", "--columns", "r1..r2") == (0, "", "")


def test_titles_above_space_separated_games(score):
    games = "5 1 2\n5 5 5\n"
    assert score("   March results\n1 2 3 4 1 2 3 4 1 2\n")[:2] == (0, "190\n")
    for title in "Our game results\n", "Game night results\n":
        assert score(title + games)[:2] == (2, "")
        assert score(title + games, "--skip-lines", "1") == (0, "42\n50\n", "")
    assert score("  a b c\n1 5 1 2\n2 5 5 5\n")[:2] == (2, "")
    assert score(games + "1. 5 points to Ann\n", "--errors", "coerce")[:2] == (0, "42\n50\n\n")
    assert score("a b id\n" + games, "--columns", "1-2")[:2] == (0, "23\n40\n")


def test_a_bad_first_game_whose_label_starts_with_a_hash_is_ambiguous(score):
    status, printed, error = score("#ann,absent\nBob,512\n", "--columns", "2", "--errors", "coerce")
    assert (status, printed) == (2, "")
    assert "--skip-lines 0" in error
    commented = score("## March\nBob,512\n", "--columns", "2", "--errors", "coerce")
    assert commented[:2] == (0, "42\n")


@pytest.mark.parametrize("coerce", [[], ["--errors", "coerce"]], ids=len)
@pytest.mark.parametrize(
    "above",
    [
        "Week,3\n",
        "Week,3,,\n",
        "Week,3\nClass,2\n",
        "Week,3\nname,thrown\n",
        "Week,12\n\nname,thrown\n",
        "Exported,2025-05-01\nWeek,3\n",
    ],
)
def test_a_title_with_a_number_in_the_dice_column_is_not_scored(score, above, coerce):
    status, printed, error = score(above + "Ann,555\n", "--columns", "2", *coerce)
    assert (status, printed) == (2, "")
    assert re.search("'Week.* could be a title or a game", error)


@pytest.mark.parametrize("above", ["my games\n", "my games\n\n", "Results\nmy games\n"])
def test_coerce_does_not_skip_a_bad_game_under_a_heading_of_several_words(score, above):
    status, printed, error = score(above + "absent\n555\n", "--errors", "coerce")
    assert (status, printed) == (2, "")
    assert "could be a heading or a bad game" in error


TEN_ROLLS = "5123455324"


@pytest.mark.parametrize("options", ["2-11", "1..10", "2-11 --skip-lines 1"])
def test_a_header_of_numbers_sorted_as_text_plays_by_its_numbers(score, options):
    turns = sorted(range(1, 11), key=str)
    frame = pd.DataFrame([[TEN_ROLLS[turn - 1] for turn in turns]], columns=turns)
    assert score(frame.to_csv(), "--columns", *options.split())[:2] == (0, "214\n")


@pytest.mark.parametrize("turn_type", [int, str])
@pytest.mark.parametrize(("rolls", "best"), [("512", 42), (TEN_ROLLS, 214)])
def test_the_advice_for_an_unstacked_log_gives_its_scores(score, rolls, best, turn_type):
    turns = [turn_type(turn + 1) for turn in range(len(rolls))]
    log = pd.DataFrame({"game": "a", "turn": turns, "roll": list(rolls)})
    given = log.pivot(index="game", columns="turn").to_csv(), "--columns", f"2-{len(rolls) + 1}"
    status, printed, error = score(*given)
    assert (status, printed) == (2, "")
    assert "use --skip-lines 3 to skip" in error
    assert score(*given, "--skip-lines", "3")[:2] == (0, f"{best}\n")


def test_the_advice_for_a_padded_title_skips_its_spacing(score):
    error = score("Class list,,,\n,,,\nAnn,5,1,2\n", "--columns", "2-4")[2]
    assert "use --skip-lines 2 to skip it, or --skip-lines 0" in error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("My games\n\n5 1 2\n", ""),
        ("# dice\n\n512\n", ""),
        ('# a\n#\n\n# {"seed": 1, "n": 10}\n5,1,2\n', ""),
        ("# r1,r2,r3\nAnn,5,1,2\n", "--columns 2-4"),
        ("## Results, March\n\nAnn,512\n", "--columns 2"),
        ('Report\n""\n5,1,2\n', ""),
        ("# seed=1,n=10\n\nAnn,512\n", "--columns 2"),
        ("# Ann,Bob\n512\n", ""),
        ("date,game\n########,512\n", "--columns 2"),
        ("# v1,v2\n5,1,2\n", ""),
        ("dice,level\n5 1 2,3\n", "--columns 1"),
        ("r1,r2,r3\n" + "5,5,5\n" * 500 + "5,1,2\n", "--columns r1..r3 --skip-lines 501"),
        ("Results\nMarch 2025\n5,1,2\n", ""),
        ('# {"seed": 1, "n": 10}\n# "open\n5,1,2\n', ""),
        ('# model "fair", seed 1\n5 1 2\n', ""),
        ('# "V1" "V2" "V3"\n"1" 5 1 2\n', "--columns 2-4"),
        ("id  r1  r2  r3\n--  --  --  --\n1   5   1   2\n", "--columns r1..r3 --skip-lines 2"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_headings_leave_only_the_score(score, content, options):
    assert score(content, *options.split())[:2] == (0, "42\n")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id dice\n1 5 1 2\n", "", "'id' is not a roll"),
        ("# turn,roll\n1,5\n", "", "look like a log"),
        ("turn roll\n1 5\n", "", "'turn' is not a roll"),
        ("id,r1,r2\nint,int,int\n1,5,1\n", "--skip-lines 2", "'id' names the rows"),
        ("Rolls,,,\nid,a,b,c\n1,5,1,2\n", "--skip-lines 2", "'id' names the rows"),
        ("# name,thrown\nAnn,5,5,5\n", "--columns 2", "4 cells under a header of 2"),
        ("# id,a,b,note\n1,5,1,\n", "", "'id' names the rows"),
        ("Seed,123\nAnn,1234123412\n", "--columns 2", "a title or a game"),
        ("Seed,12345\nAnn,1234123412\n", "--columns 2", "a title or a game"),
        ("Week,12\nAnn,512\n", "--columns 2", "a title or a game"),
        ("game, rolls\n1,5,1,2\n", "", "'game' is not a roll"),
        ("# name,dice\nAnn,5,5,5\n", "--columns 2", "4 cells under a header of 2"),
        ("dice\ndid not play\n5 1 2\n", "--errors coerce", "a heading or a bad game"),
        ("name,01,02,03\nAnn,5,1,2\n", "--columns 2-4", "the columns' numbers or a game"),
        ('"V1" "V2" "V3"\n"1" 5 1 2\n', "--columns 2-4", "header's 3 names; .* put '# '"),
    ],
)
def test_a_doubtful_heading_is_rejected(score, content, options, message):
    status, printed, error = score(content, *options.split())
    assert (status, printed) == (2, "")
    assert re.search(message, error), error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Dice rolls\n\n512\n", ""),
        ('Dice rolls\n""\n5 1 2\n', ""),
        ('thrown\n""\n5;1;2\n', ""),
        ("# a,b,c\n,,\n5,1,2\n", ""),
        ("game,0,1,2\nAnn,,,\nBob,5,1,2\n", "--columns 2-4"),
    ],
)
def test_a_missing_first_game_keeps_its_line(score, content, options):
    assert score(content, *options.split())[:2] == (0, "\n42\n")


def test_a_missing_game_does_not_turn_a_bad_one_into_a_heading(score):
    assert score("thrown\nNA\nabsent\n512\n")[:2] == (2, "\n")


def test_turns_tells_a_short_top_game_from_a_title(score):
    options = "--columns", "2", "--turns", "3", "--errors", "coerce"
    assert score("Ann,512\nBob,5555\n", *options)[:2] == (0, "42\n\n")
    assert score("Week,12\nAnn,512\n", *options)[:2] == (2, "")
