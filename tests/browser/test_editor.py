from playwright.sync_api import expect

from tests.browser.driving import card, drag, order, pick_up, wait_until_saved


def saved_order(page):
    wait_until_saved(page)
    shown = order(page)
    page.reload()
    assert order(page) == shown
    return shown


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


def test_a_new_rubric_takes_drops_on_the_outline_and_in_the_draft(editor):
    (a, b, c, d), economy = order(editor)
    editor.get_by_label("New rubric").fill("Главное")
    editor.keyboard.press("Enter")
    drag(editor, card(editor, a), editor.locator("#outline a", has_text="Главное"), height=0.5)
    expect(editor.locator("#outline a").last).to_have_text("Главное 1")
    drag(editor, card(editor, b), card(editor, a))
    assert saved_order(editor) == [[c, d], economy, [a, b]]


def test_a_finger_drags_by_the_grip(editor):
    (a, b, c, d), economy = order(editor)
    grip, target = card(editor, a).locator(".grip").bounding_box(), card(editor, b).bounding_box()
    screen = editor.context.new_cdp_session(editor)
    for kind, y in (("Start", grip["y"] + 20), ("Move", target["y"]), ("Move", target["y"] + target["height"])):
        screen.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": grip["x"] + 15, "y": y}]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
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


def test_a_move_that_cannot_be_saved_goes_back_and_says_why(editor, server):
    before = order(editor)
    editor.context.clear_cookies(name="svodka_session")
    drag(editor, card(editor, before[0][0]), card(editor, before[1][0]))
    expect(editor.get_by_role("alert")).to_contain_text("You are signed out")
    assert order(editor) == before

    server.kill()
    for _ in range(3):
        card(editor, before[0][0]).press("Shift+ArrowDown")
    expect(editor.get_by_role("alert")).to_contain_text("went back. The server does not answer")
    assert order(editor) == before


def test_a_move_to_a_place_changed_in_another_window_is_refused(editor):
    (a, b, c, d), economy = order(editor)
    other = editor.context.new_page()
    other.goto(editor.url)
    card(other, b).press("Shift+End")
    wait_until_saved(other)
    card(editor, a).press("Shift+ArrowDown")
    expect(editor.get_by_role("alert")).to_contain_text("changed in another window")
    editor.reload()
    assert order(editor) == [[a, c, d, b], economy]


def test_the_place_is_kept_while_cards_fill_and_after_going_back(page, server):
    page.set_viewport_size({"width": 1280, "height": 700})
    page.get_by_role("button", name="Try the demo").click()
    page.wait_for_selector(".card[tabindex='0']")
    page.locator("#outline a").last.click()
    assert 50 < top_of_last_rubric(page) < 200
    page.goto(server.url)
    page.go_back()
    assert 50 < top_of_last_rubric(page) < 200


def top_of_last_rubric(page):
    first = page.locator("section").last.locator(".card").first
    expect(first.locator(".source").first).to_be_visible()
    return first.bounding_box()["y"]
