import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from digest import edit, export
from digest.models import Entry
from tests.drafts import draft_of, order_of, printed_texts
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

    assert (order_of(draft), export.render(draft, "html")) == before
    assert as_admin.get(f"/digests/{draft.pk}/").status_code == 200
    draft.series.extract_length, draft.text_mode = 100, "extracts"
    assert printed_texts(draft)["Storm closes port"] == STORM.partition(" Cranes")[0]
    edit.make_lead(Entry.objects.get(role="copy"), by=admin)
    assert printed_texts(draft)["Storm closes port - Ledger"] == STORM
