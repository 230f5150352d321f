import csv
import json
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest import build, export, tasks
from digest.errors import Refusal
from digest.models import Entry, Pattern, Story
from digest.spreadsheet import csv_lines
from tests.drafts import add_batch, cards_in, corpus_of, do, draft_of, entries_in, run_queued, titles_in
from tests.files import docx_text, pdf_text
from tests.notices import COMPANIES, codes, dividend, dividends, flights, purchases
from tests.samples import DAY, STORM
from tests.server import run_svodka

pytestmark = pytest.mark.django_db


def tables_in(draft):
    return [card for card in cards_in(draft) if card["table"]]


def untitled(texts):
    return [{"text": text} for text in texts]


def surveyed(client, url):
    client.get(url)
    run_queued()
    return client.get(url)


def test_five_notices_become_a_table_of_the_values_that_vary():
    (card,) = tables_in(draft_of(DAY + dividends(5)))
    assert card["table"]["wording"] == "Qtly div [1] cts vs [2] cts prior Pay [3] Record March 31"
    assert card["table"]["rows"] == [[f"{10 + n}", f"{9 + n}", f"April {1 + n}"] for n in range(5)]
    assert [(row["title"], row["outlet"]) for row in card["entries"]] == [
        (row["title"], "Wire") for row in dividends(5)
    ]


def test_four_notices_and_notices_in_different_rubrics_stay_stories():
    assert not tables_in(draft_of(dividends(4)))
    assert not tables_in(draft_of(dividends(4, rubric="A") + dividends(4, start=4, rubric="B")))


HEADLINES = ["Storm shuts the northern port", "Why bees dance in the dark", "Old maps found under a floor"]
HEADLINES += ["A faster way to sort files", "Mayor resigns after long inquiry", "Ten years of growing tomatoes indoors"]


@pytest.mark.parametrize(
    "rows",
    [
        [{"title": f"Port {name}", "text": f"{name} reports: {STORM} {STORM}"} for name in COMPANIES],
        [{"title": title, "text": "Read more on our site."} for title in HEADLINES],
        [{"title": t, "text": f"Link: https://a.example/{n} Points: {n} Comments: 3"} for n, t in enumerate(HEADLINES)],
        [{"title": f"Report {n}", "text": f"{STORM * 9} {dividend(n)} {STORM}"} for n in range(6)],
        [
            {"title": t, "text": f"The post {t} appeared first on the Herald. Subscribe to read it all."}
            for t in HEADLINES
        ],
        [{"title": t[:12], "text": f"Link: https://a.example/{n} Points: {n}"} for n, t in enumerate(HEADLINES)],
    ],
    ids=["bylines", "placeholder", "form under headlines", "long", "form around headlines", "short headlines"],
)
def test_ordinary_articles_are_never_a_table(rows):
    assert not tables_in(draft_of(rows))


@pytest.mark.parametrize("mode", ["full", "extracts", "headlines"])
def test_every_export_has_the_wording_once_and_every_value(mode):
    draft = draft_of(dividends(6) + untitled(purchases(6)), mode)
    read = {"pdf": pdf_text, "docx": docx_text, "html": bytes.decode}
    for name, as_text in read.items():
        text = " ".join(as_text(export.render(draft, name)).split())
        assert text.count("prior Pay [3] Record March 31") == 1
        for wanted in ("Fir Tools 5 sets payout", "April 6", "Wire", "105,50", "Кофе у моста", "8995"):
            assert wanted in text, name
    assert " ".join(dividend(5).split()) in [
        row["text"] for row in entries_in(json.loads(export.render(draft, "json")))
    ]


def test_a_wide_table_with_markup_prints_every_value():
    def reading(n):
        return " ".join(f"{name} {n}{at}.{at}" for at, name in enumerate("abcdefghijklmnopqrt"))

    draft = draft_of([{"title": f"<b>#panic()</b> & {n}", "text": reading(n)} for n in range(1, 7)])
    for text in (pdf_text(export.render(draft, "pdf")), docx_text(export.render(draft, "docx"))):
        assert "<b>#panic()</b>" in text
        assert {f"{n}{at}.{at}" for n in range(1, 7) for at in range(19)} <= set(text.split())
    assert b"<b>" not in export.render(draft, "html")


def test_column_names_show_everywhere_and_carry_over(as_admin, admin):
    draft = draft_of(dividends())
    url = f"/stories/{Story.objects.get().pk}/columns/"
    assert "prior Pay [3]" in as_admin.get(url).text
    do(draft, admin, "name_columns", story=Story.objects.get(), names={"0": "Now <i>", "2": "Paid on"})
    assert "Now &lt;i&gt;" in as_admin.get(f"/digests/{draft.pk}/").text

    later = build.start_digest(add_batch(draft.series, dividends(start=10)), "Later")
    tasks.run_inline(build.build_jobs(later))
    (card,) = tables_in(later)
    assert card["table"]["wording"].startswith("Qtly div [Now <i>] cts vs [2] cts prior Pay [Paid on]")
    assert Pattern.objects.count() == 1


def test_a_row_taken_out_is_a_story_after_its_table(admin):
    draft = draft_of(dividends(), "extracts")
    row = Entry.objects.get(document__title="Cedar Rail 2 sets payout")
    do(draft, admin, "split", entries=[row])
    table, story = cards_in(draft)
    assert (len(table["entries"]), story["title"], story["table"]) == (6, "Cedar Rail 2 sets payout", None)
    assert "12 cts" in story["entries"][0]["text"]


def test_unfolding_keeps_the_order_even_in_a_used_up_gap(admin):
    draft = draft_of(dividends() + untitled(codes(5)))
    first, second = Story.objects.all()
    Story.objects.filter(pk=second.pk).update(position=first.position + 1)
    before = [row["id"] for row in entries_in(export.compose(draft))]
    do(draft, admin, "split_all", stories=[first])
    assert [row["id"] for row in entries_in(export.compose(draft))] == before
    assert len(tables_in(draft)) == 1
    assert len(cards_in(draft)) == 13 - len(tables_in(draft)[0]["entries"])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 7)), max_size=12))
def test_no_edit_of_a_table_loses_a_message(admin, steps):
    rows = dividends(6)
    draft = draft_of([*rows, rows[0] | {"outlet": "Echo"}, rows[1] | {"outlet": "Echo"}])
    titles, ids = titles_in(export.compose(draft)), list(draft.entries.order_by("id").values_list("id", flat=True))
    actions = ["split", "exclude", "bring_back", "make_lead", "unfold"]
    for action, at in steps:
        entry = Entry.objects.get(pk=ids[at])
        try:
            if action < len(actions):
                do(draft, admin, actions[action], **({"entries": [entry]} if action < 3 else {"entry": entry}))
            elif entry.story:
                do(draft, admin, "split_all", stories=[entry.story])
        except Refusal:
            pass
    for entry in draft.entries.filter(tray="excluded"):
        do(draft, admin, "bring_back", entries=[entry])
    assert titles_in(export.compose(draft)) == titles
    for story in Story.objects.filter(section__digest=draft):
        roles = list(story.entries.order_by("position").values_list("role", flat=True))
        assert roles == (["pattern row"] * len(roles) if story.pattern else ["lead"] + ["follow-up"] * (len(roles) - 1))


def test_the_page_marks_only_what_the_last_batch_brought(as_admin):
    first = corpus_of(untitled(codes(6)))
    second = add_batch(first.series, untitled(codes(14)[6:] + flights(7)))
    for url in (f"/corpora/{second.pk}/patterns/", f"/series/{first.series_id}/patterns/"):
        listed = surveyed(as_admin, url).context["listing"].listed
        assert [(each.pattern.wording[:4], each.is_new) for each in listed] == [("Dear", True), ("Your", False)]
    assert [each.messages for each in listed] == [7, 14]
    assert not surveyed(as_admin, f"/corpora/{first.pk}/patterns/").context["listing"].new


def test_a_wording_that_trickles_in_is_found_across_batches(as_admin):
    series = corpus_of(untitled(codes(6)[:3])).series
    add_batch(series, untitled(codes(6)[3:]))
    assert surveyed(as_admin, f"/series/{series.pk}/patterns/").context["listing"].matched == 6


def test_a_narrow_first_batch_does_not_split_later_tables():
    first = draft_of(untitled(purchases(36)[::6]))
    for start in (36, 60):
        later = build.start_digest(add_batch(first.series, untitled(purchases(start + 7)[start:])), "Later")
        tasks.run_inline(build.build_jobs(later))
        assert [len(card["entries"]) for card in cards_in(later)] == [7]
    assert Pattern.objects.count() == 2


def test_amounts_before_a_long_warning_make_a_table():
    warning = f"was debited from your account. If you did not make this payment, tell us. {STORM}"
    assert tables_in(draft_of([{"text": f"USD {n}.50 {warning}"} for n in range(6)]))


def test_a_pasted_message_shows_its_values_as_text(as_admin):
    url = f"/series/{corpus_of(untitled(flights(9))).series_id}/patterns/"
    surveyed(as_admin, url)
    answer = as_admin.post(f"{url}match/", {"message": "Dear <i>, your flight to Bern departs at 9:15."}).text
    assert '<span class="slot">&lt;i&gt;</span>' in answer
    assert "fits none" in as_admin.post(f"{url}match/", {"message": "Lunch?"}).text


def test_values_download_as_csv(as_admin):
    corpus = corpus_of(dividends(title="=1+1"))
    surveyed(as_admin, f"/corpora/{corpus.pk}/patterns/")
    content = as_admin.get(f"/corpora/{corpus.pk}/patterns/{Pattern.objects.get().pk}/csv/").getvalue()
    header, first, *others = csv.reader(StringIO(content.decode("utf-8-sig")))
    assert header[4:8] == ["Qtly div [1]", "cts vs [2]", "prior Pay [3]", "Record [4]"]
    assert (first, len(others)) == (["'=1+1", "Wire", "", "", "10", "9", "April 1", "March 31", dividend(0)], 6)


def test_no_cell_can_start_a_formula():
    cells = ["=A1", " @SUM(1)", "+1+cmd", "-2+3", "a;=1", "\t=1", "-2.5", "a-b"]
    assert next(csv.reader(list(csv_lines([cells]))[1:])) == [
        *("'=A1", "' @SUM(1)", "'+1+cmd", "'-2+3", "a;'=1", "\t'=1", "-2.5", "a-b")
    ]


def test_gold_classes_bring_the_papers_scores(as_admin):
    corpus = corpus_of(dividends(12, label="div") + [{"text": text, "label": "code"} for text in codes(12)])
    methods, rankings = surveyed(as_admin, f"/corpora/{corpus.pk}/patterns/").context["tables"]
    assert (len(methods.rows), len(rankings.rows)) == (8, 5)
    assert [str(cell) for cell in methods.rows[0][1][:3]] == ["1.000"] * 3


def test_the_command_lists_learns_on_matches_and_prints_csv(tmp_path):
    (tmp_path / "a.txt").write_bytes("\r\n\r\n".join(purchases(6)).encode("cp1251"))
    (tmp_path / "b.log").write_text("\n".join(codes(3) + purchases(2)), encoding="utf-8")
    assert "#1 (6)  Покупка <*> руб. <*>." in run_svodka("patterns", "a.txt", "--store", "m.json", cwd=tmp_path).stdout
    later = run_svodka("patterns", "b.log", "--store", "m.json", cwd=tmp_path).stdout
    assert "#2 (3, new)  Your code is <*>." in later
    assert "#1 (2)  Покупка" in later
    assert (
        "is ‹7›." in run_svodka("patterns", "b.log", "--match", codes(1)[0].replace("52000", "7"), cwd=tmp_path).stdout
    )
    assert ",52037\n" in run_svodka("patterns", "b.log", "--csv", cwd=tmp_path).stdout
    refused = run_svodka("patterns", "b.log", "--store", "a.txt", cwd=tmp_path)
    assert (refused.returncode, "a.txt: not a stored" in refused.stderr) == (1, True)
    assert not (tmp_path / "data").exists()
