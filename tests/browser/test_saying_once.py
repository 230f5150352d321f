from playwright.sync_api import expect


def test_a_copy_is_compared_with_its_lead_and_takes_its_place(editor):
    editor.get_by_role("link", name="Ledger").click()
    expect(editor.locator("#dialog h2 ins")).to_have_text("- Ledger")
    editor.get_by_role("button", name="Show this copy instead").click()
    expect(editor.locator("#dialog")).to_be_hidden()
    expect(editor.locator(".card h3", has_text="Storm closes port - Ledger")).to_be_visible()

    editor.locator(".copies a").click()
    editor.get_by_role("button", name="Unfold").click()
    expect(editor.locator("#summary")).to_contain_text("2 follow-ups")
    expect(editor.locator(".copies")).to_have_count(0)


def test_a_cut_passage_leads_to_its_source_and_is_restored(editor):
    fish = editor.locator(".card", has_text="Fish prices jump")
    fish.get_by_role("link", name="said in").click()
    expect(editor.locator(".card:focus h3")).to_have_text("Storm closes port")
    fish.get_by_role("button", name="Restore").click()
    expect(fish.locator("del")).to_have_count(0)
    fish.get_by_role("button", name="Cut again").click()
    expect(fish.locator("del")).to_have_count(1)


def test_an_excluded_card_goes_and_is_brought_back(editor):
    buses = editor.locator(".card", has_text="New buses")
    buses.locator("h3").click()
    editor.locator("#commands").get_by_role("button", name="Exclude").click()
    expect(buses).to_have_count(0)
    expect(editor.locator(".card:focus")).to_have_count(1)
    editor.get_by_role("button", name="Excluded: 1").click()
    editor.get_by_role("listitem").get_by_role("button", name="Bring back").click()
    expect(buses).to_have_count(1)
