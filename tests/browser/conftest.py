"""Real JupyterLab, started by `coastguard lab`, in a real Chromium at projector size."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import PATIENCE, Lab
from tests.browser.lite import NO_NETWORK
from tests.support import lacking

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    program = os.environ.get("COASTGUARD_BROWSER") or next(filter(None, found), None)
    if not program:
        lacking("no Chromium on PATH or in COASTGUARD_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET + NO_NETWORK)


@contextmanager
def serving(command, token_option, home):
    """Run a Jupyter server on loopback, and give its address and its token."""
    token = secrets.token_hex(8)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", f"{token_option}={token}"]
    path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    with open(home / "log", "w") as log:
        process = subprocess.Popen(
            [*command, *options],
            env={**os.environ, "JUPYTER_CONFIG_DIR": str(home), "PATH": path},
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(PATIENCE * 10):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, (home / "log").read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token
    finally:
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
        process.kill()
        process.wait()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    command = [
        *(sys.executable, "-m", "coastguard", "lab", home / "course"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with serving(command, "--IdentityProvider.token", home) as (url, token):
        yield url, token, home / "course"


@pytest.fixture(scope="package")
def shared_lab(browser, server):
    """Loading JupyterLab and starting a kernel take longer than most tests, so do it once."""
    lab = Lab(browser.new_page(), *server)
    lab.open()
    yield lab
    lab.shut_down()
    lab.page.close()


@pytest.fixture
def lab(shared_lab, request):
    shared_lab.name, failed_before = request.node.name, request.session.testsfailed
    yield shared_lab
    if request.session.testsfailed > failed_before:  # the kernel or the page may be stuck
        shared_lab.restart()
    else:
        shared_lab.clear()
