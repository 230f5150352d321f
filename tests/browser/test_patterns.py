from playwright.sync_api import expect

from tests.browser.driving import download, make_digest, order, reload, titled
from tests.files import docx_text
from tests.notices import dividend, dividends
from tests.samples import DAY


def test_an_analyst_shapes_a_table(page, start_series):
    start_series(dividends(14, rubric="Markets") + DAY)
    make_digest(page)
    table = page.locator(".card:has(table)")
    expect(table.locator("tbody tr")).to_have_count(12)

    table.get_by_role("button", name="Name the columns").click()
    page.get_by_label("[1]").fill("Dividend")
    page.keyboard.press("Enter")
    expect(table.get_by_role("columnheader", name="Dividend")).to_be_visible()
    assert "Qtly div [Dividend] cts" in docx_text(download(page, "docx"))

    table.get_by_role("button", name="Show all rows").click()
    page.locator("dialog").get_by_role("button", name="Take out").last.click()
    expect(page.locator(".card:has(table) + .card h3")).to_have_text("Gum Shipping 13 sets payout")

    table.get_by_role("button", name="Unfold").click()
    expect(table).to_have_count(0)
    expect(titled(page, "Birch Paper 1 sets payout")).to_be_visible()
    shown = order(page)
    reload(page)
    assert order(page) == shown
    assert len(shown[0]) == 14


def test_the_patterns_page_lists_and_matches(page, start_series):
    start_series(dividends())
    page.get_by_role("link", name="Patterns").click()
    expect(page.get_by_text("7 messages")).to_be_visible()
    page.get_by_label("Paste a message").fill(dividend(67))
    page.get_by_role("button", name="Match").click()
    expect(page.locator("#match .examples .slot").first).to_have_text("77")
