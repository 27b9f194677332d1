"""Serves the board, and opens it in a real browser. `.ci/browser` runs the tests."""

import os
import subprocess

import pytest
from board import DESKTOP
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if "FIREFOX" in os.environ:
            yield playwright.firefox.launch(
                executable_path=os.environ["FIREFOX"], channel="moz-firefox"
            )
        else:
            yield playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])


@pytest.fixture
def open_board(browser, tmp_path):
    """Serves a board with some flags, and opens it. The page may ask no other server, and raise nothing."""
    servers, pages, faults = [], [], []

    def start(*flags, device=DESKTOP):
        if "FIREFOX" in os.environ:
            device = {"viewport": device["viewport"]}
        command = [
            os.environ["PARDAL"],
            "play",
            "--web",
            "--no-open",
            "--seed",
            "1",
            *flags,
        ]
        environment = os.environ | {"PARDAL_CACHE": str(tmp_path)}
        servers.append(
            subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, env=environment
            )
        )
        address = servers[-1].stdout.readline().strip()
        page = browser.new_page(**device)
        pages.append(page)
        page.on(
            "request",
            lambda request: (
                request.url.startswith(address) or faults.append(request.url)
            ),
        )
        # Firefox also reports the failures that the page handles.
        page.on(
            "pageerror", lambda error: "FIREFOX" in os.environ or faults.append(error)
        )
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.goto(address)
        expect(page.locator("#status")).not_to_be_empty()
        return page

    yield start
    errors = [page.text_content("#error") for page in pages]
    for page in pages:
        page.close()
    for server in servers:
        server.kill()
        server.communicate()
    assert faults == []
    assert not any(errors)
