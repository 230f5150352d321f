from playwright.sync_api import expect

from tests.browser.driving import make_digest
from tests.samples import DEMO


def test_an_admin_compares_methods_and_gives_one_to_a_rubric(page, server, series_name, start_series):
    start_series(DEMO)
    make_digest(page)
    page.goto(server.url)
    page.get_by_role("row", name=series_name).get_by_role("link", name="Compare methods").click()
    page.get_by_label("Draws").fill("2")
    page.get_by_role("button", name="Compare").click()

    expect(page.get_by_role("rowheader", name="Chance")).to_have_count(2)
    expect(page.locator("figure")).to_have_count(40)
    figure = page.locator("figure", has_text="HIER · KGRAMM")
    figure.scroll_into_view_if_needed()
    expect(figure.locator("img")).to_have_js_property("naturalWidth", 108)
    with page.expect_download() as started:
        page.get_by_role("link", name="Download CSV").click()
    assert len(started.value.path().read_text().splitlines()) == 42

    figure.get_by_role("link", name="Use this method for a rubric").click()
    page.get_by_role("button", name="Use this method").click()
    expect(page.get_by_role("status")).to_contain_text("is ordered by HIER · KGRAMM")
    assert server.query("select similarity from digest_rubric where method = 'hier'") == [("kgramm",)]
