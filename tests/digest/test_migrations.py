import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from digest import export, search
from digest.edit import following
from digest.models import Entry, Series
from tests.drafts import add_batch, do, draft_of, order_of, printed_texts, run_all
from tests.samples import DAY, STORM


@pytest.mark.django_db(transaction=True)
def test_a_draft_from_the_first_schema_opens_whole(as_admin, admin):
    draft = draft_of(DAY)
    before = order_of(draft), export.render(draft, "html")
    MigrationExecutor(connection).migrate([("digest", "0001_initial")])
    with connection.cursor() as cursor:
        cursor.execute("update digest_entry set sentences = %s where role = 'copy'", [b""])  # as they were stored
        cursor.execute("select max(length(sentences)) from digest_entry")
        assert cursor.fetchone() == (3 * 18,)
    latest = MigrationExecutor(connection)
    latest.migrate(latest.loader.graph.leaf_nodes())
    following._slot.cache_clear()  # an upgrade starts new processes

    assert (order_of(draft), export.render(draft, "html")) == before
    assert as_admin.get(f"/digests/{draft.pk}/").status_code == 200
    run_all()
    assert len(search.search(draft.series, "storms").ids) == 3
    assert add_batch(draft.series, DAY) is None
    Series.objects.update(extract_length=100)
    do(draft, admin, "set_text_mode", mode="extracts")
    draft.series.refresh_from_db()
    assert printed_texts(draft)["Storm closes port"] == STORM.partition(" Cranes")[0]
    do(draft, admin, "make_lead", entry=Entry.objects.get(role="copy"))
    assert printed_texts(draft)["Storm closes port - Ledger"] == STORM
