"""Bad input gets a message and status 2. A bug in diceyut keeps its traceback."""

import codecs
import sys

import pytest

from diceyut._cli import commands, main
from support import cli


@pytest.mark.parametrize(
    ("bug", "kind"),
    [
        (int, ValueError),
        (abs, TypeError),
        (lambda _: b"\xff".decode(), UnicodeDecodeError),
    ],
)
def test_a_bug_is_not_reported_as_bad_input(monkeypatch, capsys, bug, kind):
    monkeypatch.setattr(commands, "move_rows", lambda _game: bug("text"))
    with pytest.raises(kind):
        main(["solve", "512", "--json"])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"555", "--encoding locale", "--encoding locale is not a text encoding"),
        (b"555", "--encoding hex", "--encoding hex is not a text encoding"),
        (b"555", "--encoding \udcff", r"--encoding \udcff is not a text encoding"),
        (b"555", "--encoding idna", "the input is not valid idna"),
        (b"\x1b$B\xff,555\n", "--encoding iso2022_jp", "the input is not valid iso2022_jp"),
        (b"555", "--append --encoding ascii --delimiter ·", "cannot write '·' in ascii"),
        (codecs.BOM_UTF32_LE + b"\xff" * 4, "--append", r"cannot write '\udcff' in utf-32-le"),
        # Python counts this control character as white space, and Rust does not.
        (b"\x1c\n555\n", "", "line 1"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_file_or_encoding_is_bad_input(tmp_path, capsysbinary, content, options, message):
    (tmp_path / "games").write_bytes(content)
    assert main(["score", str(tmp_path / "games"), *options.split()]) == 2
    assert message in capsysbinary.readouterr().err.decode()


def test_an_undecodable_delimiter_is_bad_input(tmp_path, capsys):
    (tmp_path / "games").write_bytes(b"555")
    with pytest.raises(SystemExit, match="2"):
        main(["score", str(tmp_path / "games"), "--delimiter", "\udcff"])
    assert "cannot separate cells" in capsys.readouterr().err


def test_the_judge_form_rejects_invalid_utf_16():
    status, output, error = cli(stdin="555".encode("utf-16")[:-1])
    assert (status, output) == (2, "")
    assert f"the input is not valid utf-16-{sys.byteorder[0]}e (truncated data)" in error
