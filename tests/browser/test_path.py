import gzip

from playwright.sync_api import expect

from tests.browser.driving import (
    add_analyst,
    card,
    download,
    drag,
    make_digest,
    order,
    press,
    reload,
    upload,
    wait_until_saved,
)
from tests.files import TEXT_OF, in_order
from tests.samples import DAY, DEMO, jsonl
from tests.server import wait_for


def test_from_an_upload_to_an_edited_and_exported_digest(page, window_of):
    upload(page, "people.csv", b"name,age\nx,1\n")
    page.get_by_label("name").select_option("")
    press(page, "Import")
    expect(page.get_by_text("Choose the column that holds the text or the title.")).to_be_visible()
    page.get_by_label("name").select_option("title")
    press(page, "Import")
    expect(page.get_by_role("link", name="x", exact=True)).to_be_visible()

    upload(page, "day.jsonl.gz", gzip.compress(jsonl(DAY) + b"not json\n"))
    expect(page.locator(".figures dd")).to_contain_text(["9", "8", "1"])
    add_analyst(page, "analyst", "day")
    page = window_of("analyst")
    make_digest(page)

    transport, economy = order(page)
    drag(page, card(page, transport[0]), card(page, transport[2]))
    wait_until_saved(page)
    transport.insert(2, transport.pop(0))
    assert order(page) == [transport, economy]

    scores, strip = page.locator(".measures").first, page.locator(".strip path")
    expect(scores).to_contain_text("4 of 6 scored")
    fish = page.locator(".card:has(h3:text-is('Fish prices jump'))")
    expect(fish.locator("del")).to_contain_text("harbour master")
    drag(page, fish, card(page, transport[0]), height=0.1)
    expect(scores).to_contain_text("5 of 7 scored")
    expect(strip).to_have_count(4)
    expect(fish.locator("del")).to_have_count(0)

    edited = order(page)
    assert edited[0] == [fish.get_attribute("data-story"), *transport]
    reload(page)
    assert order(page) == edited
    headlines = page.locator(".card h3, .card h4").all_inner_texts()
    for file_format, text_of in TEXT_OF.items():
        assert in_order(text_of(download(page, file_format)), [*headlines, "Цены на ёлки выросли"])


def test_the_demo_opens_and_a_build_finishes_after_the_server_is_killed(new_install):
    server, page = new_install
    press(page, "Try the demo")
    expect(page.locator("#summary")).to_contain_text("120 documents")

    rows = [row | {"id": f"{row['id']}-{n}", "text": f"Part {n}. {row['text']}"} for n in range(30) for row in DEMO]
    upload(page, "large.jsonl", jsonl(rows))
    page.get_by_role("button", name="Make a digest").click()
    expect(page.locator("#build")).to_be_visible()
    wait_for(lambda: server.query("select 1 from digest_job where kind = 'arrange' and state = 'running'"))
    server.kill()
    assert server.query("select state from digest_digest order by id") == [("draft",), ("building",)]
    expect(page.get_by_role("alert")).to_contain_text("does not answer")

    server.start()
    expect(page.locator("#summary")).to_contain_text(f"{len(rows)} documents")
    assert server.query("select count(*), max(tray) from digest_entry") == [(len(DEMO) + len(rows), "")]
    assert server.query("select max(attempts) from digest_job") == [(2,)]
    assert "/setup/" not in server.log
