from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import make_digest, press, titled
from tests.notices import dividends
from tests.samples import DAY

AXE = Axe()


def findings(page, schemes=("light", "dark")):
    found = []
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        found += [
            f"{page.url}, {scheme}: {fault['id']}: {node['html'][:200]}"
            for fault in AXE.run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
    return found


def test_the_editor_has_no_serious_finding(page, start_series):
    start_series(dividends(rubric="Markets") + DAY)
    make_digest(page)
    titled(page, "New buses").press("Delete")
    expect(titled(page, "New buses")).to_have_count(0)
    storm = titled(page, "Storm closes port")
    for key in ("t", "Space", "n"):
        storm.press(key)
    page.get_by_label("Note", exact=True).fill("Ask the pilots.")
    titled(page, "Fish prices jump").get_by_label("Select").check()
    expect(storm.locator(".note")).to_be_visible()
    expect(page.locator(".sentences").first).to_be_visible()
    found = findings(page)

    page.set_viewport_size({"width": 820, "height": 1100})
    press(page, "Excluded: 1")
    expect(page.locator(".tray")).to_be_visible()
    found += findings(page, ["light"])
    press(page.locator("#reader"), "Close")
    for name in ("Keys", "Move to…", "Order or shorten…", "Publish…"):
        page.get_by_role("button", name=name).first.click()
        expect(page.locator("#dialog")).to_be_visible()
        found += findings(page, ["dark"])
        page.keyboard.press("Escape")
    assert found == []


def test_the_main_pages_have_no_serious_finding(editor, server, series_name, window_of):
    found = findings(window_of())
    press(editor, "Publish…")
    press(editor, "Publish")
    expect(editor.locator("#file-pdf")).to_be_visible()
    expect(editor.locator("progress")).to_have_count(0)
    found += findings(editor)
    path = (series_name, "Rubrics", "Feeds", "Search", "Settings", "Upload", "Administration", "Corpora", "Jobs")
    for name in (*path, "admin", "Svodka"):
        address = editor.get_by_role("link", name=name, exact=True).first.get_attribute("href")
        editor.goto(server.url + address)
        found += findings(editor, ["light"])
    assert found == []
