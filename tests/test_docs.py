"""Every example in the README, the docs, the tour and the docstrings runs."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path
from typing import ParamSpec

import nbformat
import pytest
from nbclient import NotebookClient

import diceyut
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_session(text, names, title):
    session = doctest.DocTestParser().get_doctest(text, names, title, title, 0)
    outcome = doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False)
    assert (outcome.failed, outcome.attempted > 0) == (0, True), title
    return session.globs


def run_console(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        done = subprocess.run(
            ["sh", "-c", f"{{ {command}; }} 2>&1"],
            capture_output=True,
            text=True,
            env=os.environ | {"PATH": path},
        )
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), (
            f"{command}\n{done.stdout}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    """A page's blocks run in order, in one folder.

    CI itself runs the `sh` blocks; `console` needs a POSIX shell.
    """
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sol.c").write_text((ROOT / "tests/programs/finished_piece_moves.c").read_text())
    names, text = {}, page.read_text("utf-8")
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S):
        assert kind in ("pycon", "console", "json", "sh", "text")
        if kind == "pycon":
            names = run_session(block, names, page.name)
        elif kind == "console" and sys.platform != "win32":
            run_console(block)
        elif kind == "json":
            (tmp_path / "board.json").write_text(block, "utf-8")
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link


def test_the_examples_in_docstrings():
    modules = [
        importlib.import_module(found.name)
        for found in pkgutil.walk_packages(diceyut.__path__, "diceyut.")
    ]
    classes = [diceyut.Board, diceyut.Game, diceyut.Pattern, diceyut.Solver]
    members = [
        getattr(owner, name) for owner in (diceyut, *modules, *classes) for name in dir(owner)
    ]
    ours = [
        member
        for member in (diceyut, *members)
        if "diceyut" in repr(getattr(member, "__module__", None) or member)
    ]
    examples = {
        member.__doc__
        for member in ours
        if isinstance(member.__doc__, str)
        and ">>>" in member.__doc__
        and not isinstance(member, ParamSpec)
    }
    assert len(examples) >= 15
    for example in examples:
        run_session(
            example,
            {name: getattr(diceyut, name) for name in diceyut.__all__} | vars(diceyut.textbook),
            example.partition("\n")[0],
        )


def words_shown(cell):
    """Every word of a cell's text, tables and boards.

    Spacing, plots and the libraries' notices vary with their versions, and are left out.
    """
    texts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "image/png" in data:
            continue
        if output.get("name") == "stdout":
            texts.append(output["text"])
        texts += [data.get(kind, "") for kind in ("text/plain", "text/markdown", "image/svg+xml")]
    return " ".join(texts).split()


def test_the_tour_runs_and_its_saved_text_tables_and_boards_are_current(tmp_path):
    tour = nbformat.read(ROOT / "docs/tour.ipynb", 4)
    saved = [words_shown(cell) for cell in tour.cells]
    NotebookClient(tour, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert any(saved)
    for cell, words in zip(tour.cells, saved, strict=True):
        assert words_shown(cell) == words, cell.source


def test_the_readme_picture_is_what_the_product_draws():
    assert (ROOT / "docs/game.svg").read_text("utf-8") == diceyut.solve("1234123412").svg()
