"""How `diceyut score` picks the columns that hold the dice."""

import re

import pandas as pd
import pytest

from score_samples import GAMES, HEADER, WIDE


@pytest.mark.parametrize(
    "columns", ["r1,r2,r3", "r1,3-4", "r1..r3", "2-4", "2,3,4", "dice", "DICE"]
)
def test_columns_pick_the_dice(score, columns):
    assert score(WIDE.encode("cp949"), "--columns", columns)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize(
    ("content", "columns", "output"),
    [
        *(
            (f"dice\n5{gap}5{gap}5\n5{gap}1{gap}2\n", name, "50\n42\n")
            for gap in " ;"
            for name in ("dice", "1")
        ),
        ("n,r1,r3,p,r2\nA,5,2,1,1\n", "r1..r3", "42\n"),
        ("p1_r1,p2_r1,p1_r2,p2_r2,p1_r3\n5,4,1,3,2\n", "p1_r1..p1_r3", "42\n"),
        ("n,r-1,r-2\nA,5,5\n", "r-1..r-2", "40\n"),
        ("r3,r2,r1\n2,1,5\n", "3,2,1", "42\n"),
        ("n,#1,#2\nA,5,5\n", "2-3", "40\n"),
        ("#ann,555\n#bob,512\n", "2", "50\n42\n"),
        ("# my games\n555\n", "1", "50\n"),
        (",0,1,2\n0,5,5,5\n", "2-4", "50\n"),
        ("game,1,2,3,4,5,6,note\n1,5,5,5,,,,ok\n", "1..6", "50\n"),
        ("game,1,2,3,4,5,6\nA,5,1,2,,,\n", "1-3", "42\n"),
        ("name,dice\nAnn,\nBob,555\n", "2", "\n50\n"),
        ("who,thrown,week,day\nAnn,,1,2\nBob,555,1,2\n", "2", "\n50\n"),
        ("Game 1,555\nGame 2,\nGame 3,\nGame 4,\n", "2", "50\n\n\n\n"),
        ("Ann,NA,NA,NA\nBob,5,5,5\n", "2-4", "\n50\n"),
        ("Dice games, March\nAnn,5,5,5\n", "2-4", "50\n"),
        ("Dice\nname,dice\nAnn,555\n", "dice", "50\n"),
        ("Dice, March\n\nid,dice\n1,555\n", "dice", "50\n"),
        ("Dice\nid\tdice\n1\t5 5 5\n", "dice", "50\n"),
        ("Our dice games\nid dice\n1 555\n", "2", "50\n"),
        ("Ann,5 1\nBob,1234123412\n", "2", "23\n190\n"),
        ("sep=,\nBob,555\n", "2", "50\n"),
    ],
)
def test_columns_never_lose_a_roll_or_a_row(score, content, columns, output):
    assert score(content, "--columns", columns)[:2] == (0, output)


def test_names_that_a_pivot_sorted_as_text_play_by_their_numbers(score):
    names = sorted(f"r{turn}" for turn in range(1, 11))
    frame = pd.DataFrame([["5123455324"[int(name[1:]) - 1] for name in names]], columns=names)
    assert score(frame.to_csv(index=False))[:2] == (0, "214\n")
    assert score(frame.to_csv(), "--columns", "2-11")[:2] == (0, "214\n")


def test_a_decimal_comma_is_accepted_only_in_a_whole_number(score):
    assert score("r1;r2;r3\n5;1;2,0\n5;5;\n")[:2] == (0, "42\n40\n")
    for number in "1,000", "2,5":
        assert score(f"r1;r2\n5;{number}\n")[:2] == (2, "")


def test_columns_work_with_spaces_one_name_and_korean_names(score):
    assert score("ann 5 5 5\nbob  5 1 2\n", "--columns", "2-4") == (0, "50\n42\n", "")
    assert score("who,dice\nann,555\n", "--columns", "dice")[:2] == (0, "50\n")
    korean = "번호,주사위\n1,555\n".encode("cp949")
    assert score(korean, "--encoding", "cp949", "--columns", "주사위")[:2] == (0, "50\n")
    assert "--encoding" in score(korean, "--columns", "주사위")[2]


def test_a_column_named_dice_beside_another_needs_columns(score):
    status, printed, error = score("round,dice\n1,5\n")
    assert (status, printed) == (2, "")
    assert re.search("'round'.*'dice'.*--columns", error)
    assert score("round,dice\n1,5\n", "--columns", "dice")[:2] == (0, "10\n")


@pytest.mark.parametrize("column", ["dice", "2"])
def test_a_game_that_overflows_its_column_is_not_truncated(score, column):
    status, printed, error = score("name,dice\nAnn,5,5,5\nBob,5,1,2\n", "--columns", column)
    assert (status, printed) == (2, "")
    assert "line 2: the row has 4 cells under a header of 2" in error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("name,dice,note\nAnn,5,5,5,ok\n", ["--columns", "2"]),
        ("dice,name\n5,5,5,Ann\n", ["--columns", "1"]),
        ("name,dice\nAnn,5,,5,5\n", ["--columns", "2"]),
        ("name,dice\nAnn,5.0,5.0,5.0\n", ["--columns", "2"]),
        ("name,dice\nAnn,12,345,123\n", ["--columns", "2"]),
        ("name,dice\nAnn,,5,5,5\n", ["--columns", "2"]),
        ("name,thrown\nAnn,5,5,5\n", ["--columns", "2", "--delimiter", ",", "--skip-lines", "1"]),
    ],
)
def test_an_overflowing_game_is_rejected_in_any_column(score, content, options):
    status, printed, error = score(content, *options)
    assert (status, printed) == (2, "")
    assert "cells under a header of" in error


@pytest.mark.parametrize(
    ("content", "column", "ending"),
    [
        (HEADER + GAMES, "r4", "'r3'; use those names, or positions from 1 to 3"),
        (GAMES, "4", "the rows end at column 3; use positions from 1 to 3"),
        ("Ann:555\n", "2", "if the file has several columns, name its --delimiter"),
        ("game:dice\n1:555\n", "dice", "name its --delimiter"),
        ("dice\n1:555\n", "2", "name its --delimiter"),
        ("my_dice\n555\n", "dcie", "the header has 'my_dice'; use that name, or position 1"),
    ],
)
def test_an_unknown_column_gets_a_hint_that_fits(score, content, column, ending):
    status, _, error = score(content, "--columns", column)
    assert status == 2
    assert error.endswith(ending + "\n")


def test_a_bad_first_game_of_several_cells_suggests_columns(score):
    assert "use --columns" in score("Ann,555\nBob,512\n")[2]
    assert "--columns" not in score("5x5\n512\n")[2]


def test_a_numbered_list_with_columns_and_numpy_floats_are_scored(score):
    assert score("1. 5 1 2\n2. 5 5 5\n", "--columns", "2-4") == (0, "42\n50\n", "")
    assert score("5. 1. 2.\n") == (0, "42\n", "")
