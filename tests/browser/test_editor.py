from playwright.sync_api import expect

from tests.browser.driving import (
    card,
    make_digest,
    order,
    press,
    reload,
    saved_order,
    titled,
    wait_until_saved,
)
from tests.samples import DEMO


def test_the_keyboard_moves_within_and_between_rubrics(editor):
    (a, b, c, d), (e, f) = order(editor)
    for key in ("ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown", "ArrowUp", "Shift+End", "Shift+ArrowDown"):
        editor.keyboard.press(key)
    expect(editor.locator("#announcement")).to_have_text("Moved to place 1 of 3 in Economy.")
    assert saved_order(editor) == [[b, a, d], [c, e, f]]
    card(editor, f).focus()
    for key in ("Shift+ArrowLeft", "Shift+ArrowUp", "ArrowUp", "Shift+Home", "ArrowDown", "Shift+ArrowRight"):
        editor.keyboard.press(key)
    assert saved_order(editor) == [[a, f, d], [b, c, e]]


def test_a_move_and_a_merge_are_undone_and_redone_after_a_reload(editor):
    (a, b, c, d), economy = order(editor)
    card(editor, d).press("Shift+Home")
    for story in (b, c):
        card(editor, story).press("Space")
    press(editor, "Merge")
    expect(card(editor, b).locator(".follow-up")).to_have_count(1)
    assert saved_order(editor) == [[d, a, b], economy]

    press(editor, "Undo")
    assert saved_order(editor) == [[d, a, b, c], economy]
    editor.keyboard.press("Control+z")
    assert saved_order(editor) == [[a, b, c, d], economy]
    expect(editor.get_by_role("button", name="Undo")).to_be_disabled()
    editor.keyboard.press("Control+Shift+z")
    assert saved_order(editor) == [[d, a, b, c], economy]


def test_the_reader_edits_a_headline_a_note_and_an_extract(editor):
    story = card(editor, titled(editor, "Storm closes port").get_attribute("data-story"))
    story.press("e")
    editor.get_by_label("Headline").fill("<b>Port</b> shut")
    editor.get_by_label("Note", exact=True).fill("Ask the pilots.")
    editor.locator(".sentences label", has_text="Cranes were locked").click()
    expect(story).not_to_contain_text("Cranes were locked")
    reload(editor)
    expect(story.locator("h3")).to_have_text("<b>Port</b> shut")
    expect(story.locator(".note")).to_have_text("Ask the pilots.")


def test_the_filter_narrows_the_draft_and_the_selection(editor):
    shown = editor.locator(".card:visible h3")
    titled(editor, "New buses").press("Space")
    editor.keyboard.press("/")
    editor.keyboard.type("harbour mas")
    expect(shown).to_have_text(["Storm closes port", "Fish prices jump"])
    expect(editor.locator(".card.selected")).to_have_count(0)
    editor.get_by_label("Filter the draft").fill("ЕЛКИ")
    expect(shown).to_have_text(["Ёлки подорожали"])
    editor.keyboard.press("Enter")
    editor.keyboard.press("Delete")
    wait_until_saved(editor)
    editor.get_by_label("Filter the draft").clear()
    expect(shown).to_have_count(5)


def test_every_command_stays_in_sight_on_a_tablet_and_in_russian(editor):
    for language in ("Русский", "English"):
        press(editor, language)
        expect(editor.get_by_role("button", name=language)).to_have_count(0)
        reload(editor)
        for story in order(editor)[0][:2]:
            card(editor, story).press("Space")
        for width in (768, 820, 1180, 1440):
            editor.set_viewport_size({"width": width, "height": 900})
            bar = editor.locator("#toolbar").bounding_box()
            for control in editor.locator("#toolbar :is(button, input):visible").all():
                box = control.bounding_box()
                assert box["x"] + box["width"] <= bar["x"] + bar["width"]
                assert box["y"] + box["height"] <= bar["y"] + bar["height"]


def test_cards_fill_as_they_come_into_view_and_the_place_is_kept(page, server, start_series):
    page.set_viewport_size({"width": 1280, "height": 700})
    start_series(DEMO)
    make_digest(page)
    first = page.locator("section").last.locator(".card").first
    expect(page.locator(".card").last.locator(".source")).to_have_count(0)

    def stands_under_its_heading():
        expect(first.locator(".source").first).to_be_visible()
        heading = page.locator("section header").last.bounding_box()
        return 0 <= first.bounding_box()["y"] - heading["y"] - heading["height"] < 100 and heading["y"] < 200

    page.locator("#outline > li > a").last.click()
    assert stands_under_its_heading()
    page.goto(server.url)
    page.go_back()
    assert stands_under_its_heading()
    last = page.locator(".card:not(:has(table))").last
    last.scroll_into_view_if_needed()
    expect(last.locator("p[lang]").first).to_be_visible()
    page.get_by_label("Show").select_option("headlines")
    expect(last.locator("p[lang]")).to_have_count(0)
