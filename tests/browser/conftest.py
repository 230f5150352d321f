import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, create_admin, make_digest, upload
from tests.samples import DAY, jsonl
from tests.server import Server


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed, so the browser tests did not run. Set CHROMIUM if it is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path) as started:
        yield started
    assert "Traceback" not in started.log


@pytest.fixture
def page(browser, server):
    """The admin, just signed in. A script error or a breach of the content security policy fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 1400}, locale="en", has_touch=True) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        create_admin(page, server)
        yield page
    assert errors == []


@pytest.fixture
def editor(page):
    upload(page, "day.jsonl", jsonl(DAY))
    make_digest(page)
    return page
