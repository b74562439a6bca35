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

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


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
    options = ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}", "--no-browser"]
    # Otherwise JupyterLab asks the internet for news, updates and extensions.
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    environment = os.environ | {name: str(tmp_path / f".{name}") for name in folders}
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path, env=environment) as server:
        try:
            for _ in range(1200):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/doc/tree/demo.ipynb?token={token}"
        finally:
            server.terminate()


def assert_drawn(picture):
    expect(picture).to_be_visible(timeout=60_000)
    assert picture.evaluate("async image => { await image.decode(); return image.naturalWidth }") > 400


def test_the_board_shows_and_a_click_scores(chromium, lab, tmp_path):
    saved = nbformat.v4.new_output("display_data", diceyut.solve("1234123412")._repr_mimebundle_())
    cells = [
        nbformat.v4.new_code_cell("import diceyut; diceyut.Board()"),
        nbformat.v4.new_code_cell("diceyut.explore('5 1 2')"),
        nbformat.v4.new_code_cell("diceyut.solve('1234123412')", outputs=[saved]),
    ]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "demo.ipynb")

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page(
            viewport={"width": 1300, "height": 2600}
        )
        page.set_default_timeout(90_000)
        page.goto(lab)
        # Nobody signed this notebook, so its saved picture is shown as untrusted.
        assert_drawn(page.get_by_alt_text("Dice Yut game: score 190"))
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        assert_drawn(page.get_by_alt_text("Dice Yut board"))
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_text("Score 0 of a possible 42")).to_be_visible(timeout=60_000)
        page.get_by_role("button", name="A: start → o10").click()
        expect(page.get_by_text("Score 10 of a possible 42")).to_be_visible(timeout=60_000)
        assert_drawn(page.get_by_alt_text("Dice Yut game: score 10"))
        page.screenshot(path=tmp_path / "page.png")
