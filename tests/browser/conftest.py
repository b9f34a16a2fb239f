"""One server and one Chromium for the whole run. A console error or an outside request fails the test that made it."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
expect.set_options(timeout=30_000)


@contextmanager
def running_app(*options, environment=()):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, str(ROOT / "app.py"), "--port", str(port), *map(str, options)]
    with subprocess.Popen(command, env=os.environ | dict(environment), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("The studio is at" in line for line in process.stdout), "the app did not start"
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def start_app(tmp_path_factory):
    """`with start_app("--data", folder) as url:` runs an app of its own, which sees no default corpus."""
    environment = {"XDG_DATA_HOME": str(tmp_path_factory.mktemp("data"))}
    return lambda *options: running_app(*options, environment=environment)


@pytest.fixture(scope="session")
def server(start_app):
    with start_app() as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no chromium on PATH; set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def shared_context(browser):
    """Its cache spares each test Gradio's scripts. Pages share no state in it, as the app's is kept by page."""
    return browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")


@pytest.fixture
def open_page(server, browser, shared_context):
    """`open_page("#tab=learn")` or `open_page(url)`; keywords such as `color_scheme` make a context of its own.

    Motion is reduced unless `reduced_motion="no-preference"`, so layouts appear finished.
    """
    problems, opened = [], []

    def open_(address="", **options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options) if options else shared_context
        page = context.new_page()
        opened.append(context if options else page)
        inside = ("http://127.0.0.1:", "data:", "blob:", "file:")
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", lambda request: request.url.startswith(inside) or problems.append(request.url))
        page.goto(address if "://" in address else server + address)
        if not address.startswith("file:"):
            page.locator(".sg-tab:visible").wait_for()
        return page

    yield open_
    for each in opened:
        each.close()
    assert not problems
