"""Every example in the README, the docs and the docstrings runs, and every link leads somewhere."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import ParamSpec

import nbformat
import pytest
from nbclient import NotebookClient

import diceyut
from support import ROOT

README = ROOT / "README.md"
DOCS = ROOT / "docs"
TOUR = DOCS / "tour.ipynb"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

CODE_BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL)
# A line that starts with "$ ", and the lines up to the next such one.
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)
# The ways in which Markdown names the target of a link or a picture.
INLINE_LINK = re.compile(r"\]\(([^)]*)\)")
LINK_DEFINITION = re.compile(r"^\[[^]]+\]: *(\S+)", re.MULTILINE)
HTML_LINK = re.compile(r"""\b(?:href|src)=["']([^"']*)""")


def run_session(text, names, title):
    """Runs a `>>>` session that starts with these names, and returns the names that it leaves."""
    session = doctest.DocTestParser().get_doctest(text, names, title, title, 0)
    outcome = doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False)
    assert outcome.attempted > 0, title
    assert outcome.failed == 0, title
    return session.globs


def run_console(text):
    assert text.startswith("$ "), text
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in COMMAND_AND_OUTPUT.findall(text):
        done = subprocess.run(
            ["sh", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"PATH": path},
        )
        is_as_shown = doctest.OutputChecker().check_output(expected, done.stdout, FLAGS)
        assert is_as_shown, f"{command}\n{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    """A page's blocks run in order, in one folder that holds a wrong solution as sol.c."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/programs/finished_piece_moves.c", "sol.c")
    text = page.read_text("utf-8")
    assert "```" not in CODE_BLOCK.sub("", text), "an indented or unclosed block would not run"
    names = {}
    for language, code in CODE_BLOCK.findall(text):
        if language == "pycon":
            names = run_session(code, names, page.name)
        elif language == "console":
            # These need a POSIX shell.
            if sys.platform != "win32":
                run_console(code)
        elif language == "json":
            Path("board.json").write_text(code, "utf-8")
        elif language == "sh":
            assert page == README, ".ci/run runs the sh block of the README, and no other"
        else:
            assert language == "text", f"nothing runs a block of {language!r}"
            assert ">>>" not in code, "mark a Python session as pycon, so that it runs"


def prose_of(page):
    """The Markdown of a page or a notebook, without its code."""
    if page.suffix == ".ipynb":
        cells = nbformat.read(page, 4).cells
        return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def links_of(page):
    prose = prose_of(page)
    return INLINE_LINK.findall(prose) + LINK_DEFINITION.findall(prose) + HTML_LINK.findall(prose)


def anchor_of(heading):
    """As GitHub makes it: lower case, without punctuation, and with hyphens for spaces."""
    words = re.sub(r"[^\w -]", "", heading.lower())
    return words.replace(" ", "-")


def is_working_link(page, link):
    path, _, anchor = link.partition("#")
    target = page
    if path:
        target = page.parent / path
    if not target.exists():
        return False
    if not anchor:
        return True
    headings = HEADING.findall(prose_of(target))
    return anchor in map(anchor_of, headings)


def relative_links_of(page):
    return [link for link in links_of(page) if not link.startswith("https://")]


@pytest.mark.parametrize("page", [*PAGES, TOUR], ids=lambda page: page.name)
def test_the_links_of_a_page(page):
    broken = [link for link in relative_links_of(page) if not is_working_link(page, link)]
    assert broken == []


def test_the_readme_has_no_link_that_would_break_on_a_package_index():
    assert relative_links_of(README) == []


def test_the_readme_names_every_page_and_no_other():
    named = set(re.findall(r"`docs/([^`]+)`", prose_of(README)))
    pages = {page.name for page in [*PAGES, TOUR] if page != README}
    assert named == pages


def test_the_api_page_has_every_public_name():
    code_spans = re.findall(r"`([^`]+)`", prose_of(DOCS / "api.md"))
    documented = set(re.findall(r"\w+", " ".join(code_spans)))
    public = set(diceyut.__all__)
    for owner in diceyut.Board, diceyut.Game, diceyut.Pattern, diceyut.Solver:
        public.update(name for name in dir(owner) if not name.startswith("_"))
    assert public - documented == set()


def is_ours(member):
    """Whether diceyut defines it. A module or a native method has its origin only in its repr."""
    origin = getattr(member, "__module__", None) or member
    # A ParamSpec claims the module that made it, but has the docstring of its class.
    return "diceyut" in repr(origin) and not isinstance(member, ParamSpec)


def docstrings_with_examples():
    owners = [diceyut, diceyut.Board, diceyut.Game, diceyut.Pattern, diceyut.Solver]
    for found in pkgutil.walk_packages(diceyut.__path__, "diceyut."):
        owners.append(importlib.import_module(found.name))
    members = [diceyut]
    for owner in owners:
        members += [getattr(owner, name) for name in dir(owner)]
    docstrings = [member.__doc__ for member in members if is_ours(member)]
    return {text for text in docstrings if isinstance(text, str) and ">>>" in text}


def test_the_examples_in_docstrings():
    docstrings = docstrings_with_examples()
    assert len(docstrings) >= 15
    public = {name: getattr(diceyut, name) for name in diceyut.__all__}
    for docstring in docstrings:
        first_line = docstring.splitlines()[0]
        run_session(docstring, public | vars(diceyut.textbook), first_line)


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
    tour = nbformat.read(TOUR, 4)
    saved = [words_shown(cell) for cell in tour.cells]
    NotebookClient(tour, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert any(saved)
    for cell, words in zip(tour.cells, saved, strict=True):
        assert words_shown(cell) == words, cell.source


def test_the_picture_of_the_rules_is_what_the_product_draws():
    assert (DOCS / "game.svg").read_text("utf-8") == diceyut.solve("1234123412").svg()
