"""The full-text index, and what stored documents and waiting imports need to go on as new ones do."""

from collections import Counter
from typing import Any

from django.db import migrations

from digest.hashing import content_hash, short_hash

BATCH = 500
CREATE = {
    "postgresql": ["CREATE INDEX searchable_keys ON digest_searchable USING gin (keys)"],
    "sqlite": [
        """CREATE VIRTUAL TABLE digest_words USING fts5(
            keys, content=digest_searchable, content_rowid=document_id, columnsize=0, tokenize="ascii tokenchars '_'"
        )""",
        """CREATE TRIGGER searchable_added AFTER INSERT ON digest_searchable BEGIN
            INSERT INTO digest_words(rowid, keys) VALUES (new.document_id, new.keys);
        END""",
        """CREATE TRIGGER searchable_deleted AFTER DELETE ON digest_searchable BEGIN
            INSERT INTO digest_words(digest_words, rowid, keys) VALUES ('delete', old.document_id, old.keys);
        END""",
    ],
}
DROP = {
    "postgresql": ["DROP INDEX searchable_keys"],
    "sqlite": ["DROP TRIGGER searchable_added", "DROP TRIGGER searchable_deleted", "DROP TABLE digest_words"],
}


def run(statements: dict[str, list[str]]) -> Any:
    return lambda apps, editor: [editor.execute(statement) for statement in statements[editor.connection.vendor]]


def catch_up(apps: Any, editor: Any) -> None:
    Job, Document = apps.get_model("digest", "Job"), apps.get_model("digest", "Document")
    for job in Job.objects.filter(kind="import").exclude(file=""):
        job.uploads.create(name=job.arguments["file_name"], file=job.file.name)
    Job.objects.filter(kind="import").update(file="")
    for corpus in apps.get_model("digest", "Corpus").objects.filter(hidden=False):
        ids, turns = list(corpus.documents.order_by("id").values_list("id", flat=True)), Counter[int]()
        for start in range(0, len(ids), BATCH):
            documents = list(Document.objects.filter(pk__in=ids[start : start + BATCH]).order_by("id"))
            for document in documents:
                turns[content := content_hash(document)] += 1
                document.fingerprint = short_hash(content, turns[content])
            Document.objects.bulk_update(documents, ["fingerprint"])
        Job.objects.create(kind="index", series_id=corpus.series_id, corpus=corpus)


class Migration(migrations.Migration):
    dependencies = [("digest", "0005_collecting_and_publishing")]
    operations = [
        migrations.RunPython(run(CREATE), run(DROP)),
        migrations.RunPython(catch_up, migrations.RunPython.noop),
    ]
