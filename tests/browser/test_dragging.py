from playwright.sync_api import expect

from tests.browser.driving import (
    card,
    drag,
    make_digest,
    order,
    outline_row,
    pick_up,
    saved_order,
    wait_until_saved,
)
from tests.samples import DEMO


def test_a_selection_is_dragged_together_and_dropped_on_the_outline(editor):
    (a, b, c, d), (e, f) = order(editor)
    card(editor, a).get_by_label("Select").check()
    card(editor, c).locator("h3").click(modifiers=["Control"])
    drag(editor, card(editor, c), card(editor, d))
    wait_until_saved(editor)
    assert order(editor) == [[b, d, a, c], [e, f]]
    drag(editor, card(editor, a), outline_row(editor, "Economy"), height=0.5)
    expect(outline_row(editor, "Economy")).to_have_text("Economy 4")
    assert saved_order(editor) == [[b, d], [e, f, a, c]]


def test_a_new_rubric_takes_drops_and_is_dragged_in_the_outline(editor):
    (a, b, c, d), economy = order(editor)
    editor.get_by_label("New rubric").fill("Главное")
    editor.keyboard.press("Enter")
    drag(editor, card(editor, a), outline_row(editor, "Главное"), height=0.5)
    expect(outline_row(editor, "Главное")).to_have_text("Главное 1")
    drag(editor, card(editor, b), card(editor, a))
    wait_until_saved(editor)
    drag(editor, outline_row(editor, "Главное"), outline_row(editor, "Transport"), height=0.1)
    assert saved_order(editor) == [[a, b], [c, d], economy]


def test_a_theme_is_dragged_whole_by_its_heading_or_its_row(page, start_series):
    start_series(DEMO)
    make_digest(page)
    first, second, *others = order(page)
    page.locator("#outline summary").nth(1).click()
    row = page.locator("#outline > li").nth(1).locator("li").first
    start, size = second.index(row.get_attribute("data-first")), int(row.locator("a > :last-child").inner_text())
    theme = second[start : start + size]
    assert size > 1

    heading = card(page, theme[0]).locator(".theme")
    row.locator("a").click()
    expect(card(page, theme[-1]).locator(".source").first).to_be_visible()
    rubrics = page.locator("#outline > li > a")
    drag(page, heading, rubrics.first, height=0.5)
    rest = [story for story in second if story not in theme]
    assert saved_order(page) == [first + theme, rest, *others]

    page.locator("#outline summary").first.click()
    (moved := page.locator(f"#outline [data-first='{theme[0]}'] a")).hover()
    drag(page, moved, rubrics.nth(1), height=0.5)
    assert saved_order(page) == [first, rest + theme, *others]


def test_a_finger_drags_by_the_grip_only(editor):
    (a, b, c, d), economy = order(editor)
    screen = editor.context.new_cdp_session(editor)

    def swipe(story, onto, inset):
        start, end = card(editor, story).bounding_box(), card(editor, onto).bounding_box()
        for kind, y in (("Start", start["y"] + 20), ("Move", end["y"]), ("Move", end["y"] + end["height"])):
            points = [{"x": start["x"] + inset, "y": y}]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(a, b, inset=15)
    wait_until_saved(editor)
    swipe(c, d, inset=200)
    assert saved_order(editor) == [[b, a, c, d], economy]


def test_a_drag_scrolls_at_the_edge_and_escape_cancels_it(editor):
    editor.set_viewport_size({"width": 1280, "height": 500})
    before = order(editor)
    pick_up(editor, editor.locator(".card").first)
    editor.mouse.move(700, 495, steps=4)
    expect(editor.locator(".card").last).to_be_in_viewport()
    editor.keyboard.press("Escape")
    editor.mouse.up()
    assert order(editor) == before
