"""Real JupyterLab on loopback, in headless Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import diceyut

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    return path


@pytest.fixture
def lab(chromium, tmp_path):
    """The address of tmp_path/demo.ipynb."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    options = [
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--no-browser",
    ]
    # Otherwise JupyterLab asks the internet for news, updates and extensions.
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    environment = os.environ | {name: str(tmp_path / f".{name}") for name in folders}
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path, env=environment
    ) as server:
        try:
            for _ in range(1200):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/doc/tree/demo.ipynb?token={token}"
        finally:
            server.terminate()


NAME = "<i>$x$</i>"
CELLS = [
    "import diceyut; diceyut.Board()",
    "widget = diceyut.explore('1234123412'); widget",
    "print('order', widget.game.order)",
    f"""board = diceyut.Board(
    {{"start": {{"next": "{NAME}"}}, "{NAME}": {{"next": "finish"}}, "finish": {{}}}}
)
diceyut.explore("1", diceyut.Solver(board), foresight=False)""",
]


def assert_drawn(picture):
    expect(picture).to_be_visible()
    natural = picture.evaluate("async image => { await image.decode(); return image.naturalWidth }")
    assert picture.bounding_box()["width"] >= 0.9 * natural > 400


def run(page, index):
    cell = page.locator(".jp-Cell").nth(index)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell


def play_by_clicks_and_keys(page, explorer):
    status, keys = explorer.get_by_role("status"), page.keyboard
    expect(status).to_contain_text("Score 0. Best still possible: 190.")
    size = explorer.bounding_box()
    # The pause lets Python answer between the two clicks.
    explorer.get_by_role("button", name="A: start → o2").dblclick(delay=200)
    expect(status).to_contain_text("Turn 2: the roll is 2.")
    explorer.locator("[data-token=A]").click()
    expect(status).to_contain_text("lost 2. B was better")
    expect(status).to_contain_text("Best still possible: 188")
    keys.type("1dd")
    expect(status).to_contain_text("D cannot end on o6: A is there")
    keys.press("ArrowLeft")
    keys.press("?")
    expect(explorer.get_by_text("A loses 2")).to_be_visible()
    expect(explorer.get_by_label("Show losses")).to_be_checked()
    explorer.locator("[data-landing=B]").click()
    expect(status).to_contain_text("Score 6. Best still possible: 190.")
    keys.type("a       ")
    expect(status).to_contain_text("Points were lost on turn 3")
    explorer.get_by_role("row", name="start → o4").first.click()
    expect(status).to_contain_text("Turn 3: the roll is 3.")
    explorer.get_by_role("button", name="AA: 8").click()
    expect(status).to_contain_text("Score 8.")
    keys.press("Home")
    expect(status).to_contain_text("Score 0.")
    for name, score in ("Best move", 2), ("Best move", 6), ("Undo", 2), ("Restart", 0):
        explorer.get_by_role("button", name=name).click()
        expect(status).to_contain_text(f"Score {score}.")
    keys.press("Shift+Tab")
    keys.press("Shift+Tab")
    keys.press("Enter")
    expect(status).to_contain_text("Score 2.")
    expect(explorer.get_by_role("button", name="Best move")).to_be_focused()
    keys.press("Backspace")
    keys.type("cb")
    expect(status).to_contain_text("Score 6.")
    assert [explorer.bounding_box()[side] for side in ("width", "height")] == [
        size["width"],
        size["height"],
    ]


def test_pictures_show_and_the_explorer_plays(chromium, lab, tmp_path):
    saved, _ = diceyut.explore(diceyut.solve("1234123412"))._repr_mimebundle_()
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    cells.append(
        nbformat.v4.new_code_cell("", outputs=[nbformat.v4.new_output("display_data", saved)])
    )
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}),
        tmp_path / "demo.ipynb",
    )

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page(
            viewport={"width": 800, "height": 3600}
        )
        page.set_default_timeout(90_000)
        expect.set_options(timeout=60_000)
        page.goto(lab)
        # Nobody signed this notebook, so its saved explorer cannot run. The picture is too wide,
        # and must not shrink.
        assert_drawn(page.get_by_alt_text("Dice Yut game: score 190"))
        page.set_viewport_size({"width": 1100, "height": 3600})
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        assert_drawn(run(page, 0).get_by_alt_text("Dice Yut board"))

        play_by_clicks_and_keys(page, run(page, 1).get_by_role("application"))
        # The notebook heard none of the keys, which would add, change and delete cells.
        expect(page.locator(".jp-Cell")).to_have_count(len(cells))
        expect(run(page, 2)).to_contain_text("order CB")

        explorer = run(page, 3).get_by_role("application")
        explorer.locator("[data-landing]").click()
        expect(explorer.get_by_role("status")).to_contain_text(
            "Score 0 = 0.00 expected + 0.00 luck"
        )
        expect(explorer.get_by_role("status")).to_contain_text(f"start → {NAME}")
        expect(explorer.locator("i, mjx-container")).to_have_count(0)
        page.screenshot(path=tmp_path / "page.png")
