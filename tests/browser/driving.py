"""What a user does in the browser."""

import os
import shutil

from playwright.sync_api import expect

PASSWORD = "morning-digest-8"
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)

expect.set_options(timeout=60_000)


def create_admin(page, server):
    page.goto(server.setup_link)
    fill_in_user(page, "admin")
    page.get_by_role("button", name="Create the admin").click()
    expect(page.get_by_text("No digests yet")).to_be_visible()


def fill_in_user(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)


def upload(page, name, content):
    page.get_by_role("link", name="Upload", exact=True).click()
    page.get_by_label("File").first.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    page.get_by_role("button", name="Import").click()


def make_digest(page):
    page.get_by_role("button", name="Make a digest").first.click()
    page.wait_for_selector(".card[tabindex='0']")


def order(page):
    """Story ids by section."""
    return page.eval_on_selector_all(
        "section", "all => all.map(section => [...section.querySelectorAll('.card')].map(card => card.dataset.story))"
    )


def card(page, story):
    return page.locator(f"[data-story='{story}']")


def pick_up(page, element):
    # By the headline, measured from the card: a refresh may replace what is inside it at any moment.
    box = element.bounding_box()
    page.mouse.move(box["x"] + 64, box["y"] + 22)
    page.mouse.down()


def drag(page, element, onto, height=0.9):
    pick_up(page, element)
    box = onto.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + height * box["height"], steps=6)
    page.mouse.up()


def wait_until_saved(page):
    expect(page.locator("#saving")).to_have_text("All changes saved")


def download(page, file_format):
    with page.expect_download() as started:
        page.get_by_role("button", name=f"Export {file_format.upper()}").click()
    return started.value.path().read_bytes()
