"""Every example in the README, the docs and the docstrings runs, and every link leads somewhere."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import ModuleType
from typing import ParamSpec

import nbformat
import pytest
from nbclient import NotebookClient

import diceyut
from support import ROOT

README = ROOT / "README.md"
DOCS = ROOT / "docs"
TOUR = DOCS / "tour.ipynb"
MANUAL = sorted(DOCS.glob("*.md"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# The text that a package index shows.
DESCRIPTION = ROOT / PROJECT["readme"]
PAGES = [README, DESCRIPTION, *MANUAL]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

CODE_BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL)
# A line that starts with "$ ", and the lines up to the next command.
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)
# The ways in which Markdown names the target of a link or a picture.
INLINE_LINK = re.compile(r"\]\(([^)]*)\)")
LINK_DEFINITION = re.compile(r"^\[[^]]+\]: *(\S+)", re.MULTILINE)
HTML_LINK = re.compile(r"""\b(?:href|src)=["']([^"']*)""")
# A level-2 heading, and the text up to the next one.
SECTION = re.compile(r"^## ([^\n]*)\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)
# A table row that starts with `name`, `name(...)` or `Owner.name(...)`.
# The groups are the name and the other cells.
ENTRY = re.compile(r"^\| `(?:\w+\.)?(\w+)[(`][^|]*\|(.*)$", re.MULTILINE)


def run_session(text, names, title):
    """Runs a `>>>` session with `names` as its globals, and returns the globals afterwards."""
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
def test_the_examples_of_a_page_give_the_output_shown(page, tmp_path, monkeypatch):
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
    """A heading's anchor on GitHub: lowercase, without punctuation, with hyphens for spaces."""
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
def test_the_links_of_a_page_have_targets(page):
    broken = [link for link in relative_links_of(page) if not is_working_link(page, link)]
    assert broken == []


def test_the_description_has_no_link_that_would_break_on_a_package_index():
    assert relative_links_of(DESCRIPTION) == []


def test_the_readme_links_to_every_page_and_shows_the_board():
    targets = {ROOT / link.partition("#")[0] for link in relative_links_of(README)}
    assert {*MANUAL, TOUR, DOCS / "game.svg"} - targets == set()


def public_members(owner):
    """The public names that a class or module defines itself. Other objects have none."""
    if not isinstance(owner, type | ModuleType):
        return set()
    names = {*dir(owner), *getattr(owner, "__dataclass_fields__", [])}
    for base in tuple, Exception:
        if isinstance(owner, type) and issubclass(owner, base):
            names -= set(dir(base))
    return {name for name in names if not name.startswith("_")}


def names_without_an_entry(page):
    """The public names that have no entry in the Markdown `page`, such as "Game.score".

    An entry is a table row that starts with the name. A class or module may instead have a section
    of its own, which must then hold an entry for each member. A class with only a row must list its
    members in that row.
    """
    sections = {title: dict(ENTRY.findall(text)) for title, text in SECTION.findall(page)}
    top_level = {}
    for title, entries in sections.items():
        if title not in diceyut.__all__:
            top_level.update(entries)

    missing = set()
    for name in [*diceyut.__all__, "__version__"]:
        if name in sections:
            documented = set(sections[name])
        elif name in top_level:
            documented = set(re.findall(r"`(\w+)`", top_level[name]))
        else:
            missing.add(name)
            continue
        members = public_members(getattr(diceyut, name))
        missing.update(f"{name}.{member}" for member in members - documented)
    return missing


def test_the_api_page_has_an_entry_for_every_public_name():
    assert names_without_an_entry(prose_of(DOCS / "api.md")) == set()


@pytest.mark.parametrize(
    ("removed", "name"),
    [
        ("| `solve(dice)` | the best line,", "solve"),
        ("| `solve(dice)` | [the best line]", "Solver.solve"),
        ("| `score` |", "Game.score"),
        ("| `svg()` |", "Game.svg"),
        ("| `count` |", "Pattern.count"),
        ("| `backtrack(dice)` |", "textbook.backtrack"),
        ("| `LimitError` |", "LimitError"),
        ("`next`, ", "Square.next"),
    ],
)
def test_a_name_that_is_only_mentioned_has_no_entry(removed, name):
    page = prose_of(DOCS / "api.md")
    assert page.count(removed) == 1
    damaged = page.replace(removed, "") + f"\nSee also {removed}\n"
    assert names_without_an_entry(damaged) == {name}


def is_ours(member):
    """Whether diceyut defines `member`. Modules and native methods show that only in their repr."""
    origin = getattr(member, "__module__", None) or member
    # A ParamSpec has the `__module__` that created it, but the docstring of its class.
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


def test_the_examples_in_docstrings_give_the_output_shown():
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


def test_the_saved_picture_is_what_the_product_draws():
    assert (DOCS / "game.svg").read_text("utf-8") == diceyut.solve("1234123412").svg()
