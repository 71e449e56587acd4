"""A real browser. Without one these tests skip, unless THRICE_TEST_BROWSER=1 insists on them."""

import os
import shutil

import pytest

from thrice.render.html import render

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    give_up = pytest.fail if os.environ.get("THRICE_TEST_BROWSER") == "1" else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("The browser tests need the Python package playwright.")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up("The browser tests need chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report from a file. Any request, dialog, script error or breach of the page's policy fails the test."""
    contexts, trouble = [], []

    def visit(report, fragment="", **options):
        path = tmp_path / f"report-{len(contexts)}.html"
        path.write_text(render(report), encoding="ascii")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.set_default_timeout(10_000)
        page.goto(path.as_uri() + fragment)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []
