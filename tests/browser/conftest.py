"""Real JupyterLab, started by `coastguard lab`, in a real Chromium at projector size."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import lacking

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    program = os.environ.get("COASTGUARD_BROWSER") or next(filter(None, found), None)
    if not program:
        lacking("no Chromium on PATH or in COASTGUARD_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex(8)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [
        *("--no-browser", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with open(home / "log", "w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "coastguard", "lab", home / "course", *options],
            env={**os.environ, "JUPYTER_CONFIG_DIR": str(home)},
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, (home / "log").read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token, home / "course"
    finally:
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
        process.kill()
        process.wait()


class Lab:
    def __init__(self, page, server, name):
        self.page, self.name = page, name
        self.url, self.token, self.folder = server
        self.picture = page.locator("img.coastguard-picture")

    def run(self, code):
        """Open a new notebook with one cell, run it, and wait for its picture."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cell = nbformat.v4.new_code_cell(f"import coastguard as cg\n{code}")
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=kernel)
        nbformat.write(notebook, self.folder / f"{self.name}.ipynb")
        self.open(f"{self.name}.ipynb")
        self.command("notebook:run-all-cells")
        expect(self.picture).to_be_visible()
        self.page.locator(".jp-OutputArea-output").last.evaluate("e => e.scrollIntoView()")

    def open(self, name):
        self.page.goto(f"{self.url}/lab/tree/{name}?reset&token={self.token}")
        expect(self.page.get_by_text("| Idle")).to_be_visible()

    def command(self, name, arguments=None):
        script = "([n, a]) => window.jupyterapp.commands.execute(n, a).then(() => null)"
        self.page.evaluate(script, [name, arguments or {}])

    def sees(self, text):
        expect(self.page.locator(".jp-OutputArea").get_by_text(text).first).to_be_visible()

    def screenshot(self, suffix=""):
        """Kept only when COASTGUARD_SCREENSHOTS names a folder."""
        if folder := os.environ.get("COASTGUARD_SCREENSHOTS"):
            self.page.wait_for_timeout(500)
            self.page.screenshot(path=f"{folder}/{self.name}{suffix}.png")


@pytest.fixture
def lab(browser, server, request):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    yield Lab(page, server, request.node.name)
    page.close()
