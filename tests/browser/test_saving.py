"""When a change cannot be saved, or meets another's."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    add_analyst,
    card,
    drag,
    order,
    press,
    reload,
    wait_for_editor,
    wait_until_saved,
)

EDITS, NEWS = "**/edits/*", "**/state/*"


@pytest.fixture
def colleague(editor, window_of, series_name):
    """An analyst with the same draft open."""
    draft, name = editor.url, series_name.replace("day ", "analyst")
    add_analyst(editor, name, series_name)
    other = window_of(name)
    for page in (editor, other):
        page.goto(draft)
        wait_for_editor(page)
    return other


def test_a_move_that_cannot_be_saved_goes_back_and_says_why(editor):
    before = order(editor)
    editor.route(EDITS, lambda route: route.abort())
    for _ in range(3):
        card(editor, before[0][0]).press("Shift+ArrowDown")
    expect(editor.locator("#saving")).to_have_text("Not saved")
    expect(editor.get_by_role("alert")).to_contain_text("went back. The server does not answer")
    assert order(editor) == before

    editor.unroute(EDITS)
    editor.context.clear_cookies(name="svodka_session")
    drag(editor, card(editor, before[0][0]), card(editor, before[1][0]))
    expect(editor.get_by_role("alert")).to_contain_text("went back. You are signed out")
    assert order(editor) == before


def test_typed_text_outlives_failed_saves_and_a_reload(editor):
    story = card(editor, order(editor)[0][0])
    unsaved = editor.locator("#unsaved li")
    editor.route(EDITS, lambda route: route.abort())
    for text in ("Call the port.", "Ask the pilots."):
        story.press("n")
        editor.get_by_label("Note", exact=True).fill(text)
        editor.keyboard.press("Escape")
        expect(unsaved.filter(has_text=text)).to_be_visible()

    editor.unroute(EDITS)
    reload(editor)
    expect(unsaved).to_have_count(2)
    unsaved.filter(has_text="Call the port.").locator("[name=save]").click()
    expect(story.locator(".note")).to_have_text("Call the port.")
    unsaved.filter(has_text="Ask the pilots.").locator("[name=discard]").click()
    reload(editor)
    expect(unsaved).to_have_count(0)


def test_two_analysts_see_each_others_changes_and_overwrite_none(editor, colleague):
    (a, b, c, d), economy = order(editor)
    card(colleague, d).press("Shift+Home")
    card(editor, economy[0]).press("t")
    expect(editor.locator(".card").first).to_have_attribute("data-story", d)
    expect(card(colleague, economy[0])).to_contain_text("top story")

    for page in (editor, colleague):
        card(page, a).press("e")
        expect(page.get_by_label("Headline")).to_be_focused()
    for page, text in ((colleague, "Theirs"), (editor, "Mine")):
        page.get_by_label("Headline").fill(text)
        page.keyboard.press("Enter")
        expect(card(colleague, a).locator("h3")).to_have_text("Theirs")
    expect(editor.get_by_role("alert")).to_contain_text("has just changed this")
    expect(editor.locator("#unsaved")).to_contain_text("Mine")
    expect(card(editor, a).locator("h3")).to_have_text("Theirs")

    # The admin's window hears nothing more, so its next drop is between two cards that have been parted.
    editor.route(NEWS, lambda route: route.fulfill(json={"version": -1}))
    card(colleague, b).press("Shift+End")
    wait_until_saved(colleague)
    card(editor, d).press("Shift+ArrowDown")
    expect(editor.get_by_role("alert")).to_contain_text("changed in another window")
    editor.unroute(NEWS)
    expect(editor.locator("section").first.locator(".card").last).to_have_attribute("data-story", b)
    assert order(editor) == [[d, a, c, b], economy]

    press(colleague, "Publish…")
    press(colleague, "Publish")
    expect(editor.get_by_role("button", name="Make a correction")).to_be_visible()
