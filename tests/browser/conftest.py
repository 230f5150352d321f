from contextlib import ExitStack, contextmanager
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import CHROMIUM, create_admin, follow, make_digest, press, sign_in, upload
from tests.samples import DAY, jsonl
from tests.server import Server

NUMBERS = count(1)


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed, so the browser tests did not run. Set CHROMIUM if it is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def window(browser, **options):
    """A script error or a breach of the content security policy fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 1400}, locale="en", has_touch=True, **options) as own:
        errors = []
        own.set_default_timeout(60_000)
        own.on("weberror", lambda failure: errors.append(failure.error))
        own.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield own.new_page()
    assert errors == []


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """Shared, since a start takes seconds. Each test works in a series of its own."""
    with Server(tmp_path_factory.mktemp("server")) as started:
        yield started
    assert "Traceback" not in started.log


@pytest.fixture(scope="package")
def admin_cookies(browser, server):
    with window(browser) as page:
        create_admin(page, server)
        return page.context.storage_state()


@pytest.fixture
def page(browser, server, admin_cookies):
    """The admin, on the home page."""
    with window(browser, storage_state=admin_cookies) as page:
        page.goto(server.url)
        yield page


@pytest.fixture
def new_install(browser, tmp_path):
    """A server with no data, and its admin's page."""
    with Server(tmp_path) as started, window(browser) as page:
        create_admin(page, started)
        yield started, page
    assert "Traceback" not in started.log


@pytest.fixture
def window_of(browser, server):
    """Signs a user in, in a browser of their own. With no name, nobody is signed in."""

    def opened(name=None):
        page = stack.enter_context(window(browser))
        page.goto(server.url)
        if name:
            sign_in(page, name)
        return page

    with ExitStack() as stack:
        yield opened


@pytest.fixture
def series_name():
    return f"day {next(NUMBERS)}"


@pytest.fixture
def start_series(page, series_name):
    """Uploads rows into a new series. Given none, a file that was uploaded before would go to its old one."""

    def start(rows):
        follow(page, "New series")
        page.fill("[name=name]", series_name)
        press(page, "Save")
        expect(page.get_by_role("heading", name=series_name)).to_be_visible()
        upload(page, f"{series_name}.jsonl", jsonl(rows), series_name)

    return start


@pytest.fixture
def editor(page, start_series):
    start_series(DAY)
    make_digest(page)
    return page
