"""A whole game played by clicks in Notebook 7 and marimo, if they are installed."""

import secrets
from contextlib import suppress
from importlib.util import find_spec

import pytest

pytest.importorskip("playwright")

import nbformat
from playwright.sync_api import expect

from browser import jupyter, open_page, serving

WINDOW = {"width": 1280, "height": 800}
MARIMO_NOTEBOOK = """
import marimo

app = marimo.App()


@app.cell
def _():
    import diceyut

    diceyut.explore("1234123412")
    return
"""


def play_a_game(page, screenshot):
    explorer = page.get_by_role("application", name="Dice Yut explorer")
    status = explorer.get_by_role("status")
    expect(status).to_contain_text("Best still possible: 190.")
    expect(explorer.locator(".dy-coming")).to_have_text("then 2 3 4 1 2 3 4 1 2")
    explorer.get_by_role("button", name="A: start → o2").click()
    expect(status).to_contain_text("Turn 2: the roll is 2.")
    explorer.locator("[data-token=A]").click()
    expect(status).to_contain_text("lost 2. B was better")
    page.screenshot(path=screenshot)
    page.keyboard.press("Backspace")
    expect(status).to_contain_text("Turn 2: the roll is 2.")
    for turn, piece in enumerate("BBBABAABA", 2):
        expect(status).to_contain_text(f"Turn {turn}: the roll")
        explorer.get_by_role("button", name=f"{piece}:").first.click()
    expect(status).to_contain_text("Score 190 of a possible 190.")


def run_the_cell(page):
    """Notebook ignores a request to run until its kernel is ready, which it can show too soon."""
    prompt = page.locator(".jp-Cell .jp-InputPrompt")
    for _ in range(60):
        page.locator(".jp-Cell .cm-content").click()
        page.keyboard.press("Control+Enter")
        with suppress(AssertionError):
            expect(prompt).not_to_have_text("[ ]:", timeout=2000)
            return
    pytest.fail("the cell never ran")


@pytest.mark.skipif(not find_spec("notebook"), reason="Notebook is not installed")
def test_notebook_7(tmp_path):
    cell = nbformat.v4.new_code_cell("import diceyut; diceyut.explore('1234123412')")
    kernel = {"name": "python3", "display_name": "Python 3"}
    document = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(document, tmp_path / "demo.ipynb")
    with (
        jupyter("notebook", tmp_path) as (address, token),
        open_page(f"{address}/notebooks/demo.ipynb?token={token}", WINDOW) as page,
    ):
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
        run_the_cell(page)
        play_a_game(page, tmp_path / "page.png")


@pytest.mark.skipif(not find_spec("marimo"), reason="marimo is not installed")
def test_marimo(tmp_path):
    (tmp_path / "demo.py").write_text(MARIMO_NOTEBOOK)
    token = secrets.token_hex()
    command = ["marimo", "run", "demo.py", "--headless", "--host=127.0.0.1"]
    command += ["--token", f"--token-password={token}"]
    environment = dict.fromkeys(
        ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"], str(tmp_path)
    )
    environment["MARIMO_SKIP_UPDATE_CHECK"] = "1"
    with (
        serving(command, tmp_path, environment) as address,
        open_page(f"{address}/?access_token={token}", WINDOW) as page,
    ):
        play_a_game(page, tmp_path / "page.png")
