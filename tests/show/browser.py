"""Notebook servers on loopback, and headless Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        if os.environ.get("CI"):
            pytest.fail("Chromium is not on PATH")
        pytest.skip("Chromium is not on PATH")
    return path


@contextmanager
def open_page(address, window):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        page = browser.new_page(viewport=window)
        page.set_default_timeout(90_000)
        expect.set_options(timeout=60_000)
        page.goto(address)
        yield page


@contextmanager
def serving(arguments, folder, environment):
    """Run `python -m` with `arguments` on a free port, and yield its address once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *arguments, f"--port={port}"]
    with subprocess.Popen(command, cwd=folder, env=os.environ | environment) as server:
        try:
            for _ in range(1200):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@contextmanager
def jupyter(module, folder):
    """Run JupyterLab or Notebook with isolated settings, and yield its address and token."""
    token = secrets.token_hex()
    options = ["--ip=127.0.0.1", f"--IdentityProvider.token={token}", "--no-browser"]
    # Otherwise JupyterLab asks the internet for news, updates and extensions.
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    environment = {name: str(folder / f".{name}") for name in folders}
    # Otherwise a question about news covers a corner of the page.
    settings = folder / ".JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with serving([module, *options], folder, environment) as address:
        yield address, token
