"""What a user does in the browser."""

import os
import shutil

from playwright.sync_api import expect

PASSWORD = "morning-digest-8"
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)

expect.set_options(timeout=60_000)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def create_admin(page, server):
    page.goto(server.setup_link)
    page.fill("[name=username]", "admin")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    press(page, "Create the admin")
    expect(page.get_by_text("No digests yet")).to_be_visible()


def add_analyst(page, name, series):
    follow(page, "Administration")
    follow(page, "New user")
    page.fill("[name=username]", name)
    page.fill("[name=new_password]", PASSWORD)
    page.select_option("[name=role]", "analyst")
    page.get_by_label(series, exact=True).check()
    press(page, "Save")
    expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()


def sign_in(page, name):
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def upload(page, name, content, series=None):
    follow(page, "Upload")
    if series:
        page.select_option("[name=series]", label=series)
    page.get_by_label("Files").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    press(page, "Import")


def make_digest(page):
    page.get_by_role("button", name="Make a digest").first.click()
    wait_for_editor(page)


def wait_for_editor(page):
    page.wait_for_selector(".card[tabindex='0']")


def reload(page):
    page.reload()
    wait_for_editor(page)


def order(page):
    """Story ids by section."""
    return page.eval_on_selector_all(
        "section", "all => all.map(section => [...section.querySelectorAll('.card')].map(card => card.dataset.story))"
    )


def saved_order(page):
    wait_until_saved(page)
    shown = order(page)
    reload(page)
    assert order(page) == shown
    return shown


def card(page, story):
    return page.locator(f"[data-story='{story}']")


def titled(page, headline):
    return page.locator(f".card:has(h3:text-is('{headline}'))")


def outline_row(page, name):
    return page.locator("#outline a", has_text=name)


def pick_up(page, element):
    # By the headline, measured from the card: a refresh may replace what is inside it at any moment.
    box = element.bounding_box()
    page.mouse.move(box["x"] + min(64, box["width"] / 2), box["y"] + min(22, box["height"] / 2))
    page.mouse.down()


def drag(page, element, onto, height=0.9):
    # The estimate comes a moment after the page, and may push the outline down by a line.
    expect(page.locator("#pages")).not_to_be_empty()
    pick_up(page, element)
    box = onto.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + height * box["height"], steps=6)
    page.mouse.up()


def wait_until_saved(page):
    expect(page.locator("#saving")).to_have_text("All changes saved")


def download(page, file_format):
    with page.expect_download() as started:
        press(page, f"Export {file_format.upper()}")
    return started.value.path().read_bytes()
